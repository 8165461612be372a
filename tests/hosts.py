"""Races and servers for the tests of tables, pages and browsers."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import parse_course
from pacenote.hosting.host import Host
from pacenote.store.database import open_database
from pacenote.store.store import Store

LANE = """
  { straight = 4, damage = [0, 1] },
  { corner = "left", inside = 2, slide = 3, shortcut = 3, damage = [1, 2] },
  { straight = 3, checkpoint = true },
  { bump = 3 },
  { straight = 5 },
"""
SNOWY = LANE + "{ straight = 1, snow = true }"
"""Only where snow lies does the browser ask for tyres."""
NO_HAZARDS = {"gear_hazards": [0] * 5, "gas_hazards": 0}
HOSTILE = "<img src=x onerror=alert(1)>\"'&{{7*7}}"


def course_text(road=LANE, name="Lane", stages=1):
    stage = f"[[stages]]\nname = '''{name}'''\nassistance = false\nroad = [{road}]\n"
    return f"format = 1\ngame = 'rallyman'\nname = '''{name}'''\n" + stage * stages


def new_match(seats=("Ann",), road=LANE, name="Lane", stages=1, seed=1, **options):
    """A seat named `bot:club` is that bot's."""
    course = parse_course(course_text(road, name, stages).encode())
    drivers = [
        Seat(f"Bot {number}", seat[4:]) if seat.startswith("bot:") else Seat(seat)
        for number, seat in enumerate(seats, 1)
    ]
    return Match(
        course, course.definition.options(options), drivers, Dice.seeded(seed), "2026-01-02"
    )


def bob_match(names):
    """Bobsleigh on two corners, for what needs sealed orders or late entries."""
    corners = ", ".join(f"{{ name = '{name}', kind = 'easy' }}" for name in "AB")
    text = f"format = 1\ngame = 'bobsleigh'\nname = 'Chute'\ncorners = [{corners}]"
    course, seats = parse_course(text.encode()), [Seat(name) for name in names]
    return Match(course, course.definition.options({}), seats, Dice.seeded(1), entries_follow=True)


def finished_match(**settings):
    match = new_match(("bot:club", "bot:novice"), **settings)
    list(match.run())
    return match


def open_host(path, bots=None):
    return Host(Store(open_database(path)), bots)


def as_operator(client):
    """Open the operator's link, so as to play any table that is for one screen."""
    secret = client.app.state.host.store.operator.link()
    client.post("/operator", json={"secret": secret}).raise_for_status()
    return client


def eventually(condition):
    """Bots drive in the background. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def settle(host, table_id):
    def settled():
        with host.table(table_id) as table:
            return not table.waits_for_program()

    eventually(settled)


@contextmanager
def served(*arguments, command=(sys.executable, "-m", "pacenote"), cwd=None, env=None):
    """A real `pacenote serve` on a free loopback port: gives its process and its address."""
    line = [*map(str, command), "serve", "--port", "0", *map(str, arguments)]
    environment = {**os.environ, **(env or {})}
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, text=True, cwd=cwd, env=environment
    ) as server:
        try:
            yield server, re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
        finally:
            server.terminate()
