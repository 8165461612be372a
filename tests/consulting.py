"""Races and requests for the tests of the co-driver's pages."""

import html
import re
import time
from random import Random

from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.files.courses import shipped_course
from pacenote.kit.registry import find_game
from tests.hosts import eventually, settle

JSON = {"accept": "application/json"}


def quick_match(name, seats, seed=1, **options):
    """On a game's quick course. A seat named `bot:club` is that bot's."""
    game = find_game(name)
    drivers = [
        Seat(f"Bot {number}", seat[4:]) if seat.startswith("bot:") else Seat(seat)
        for number, seat in enumerate(seats, 1)
    ]
    course = shipped_course(game.ui.table.quick_course)
    return Match(course, game.options(options), drivers, Dice.seeded(seed), "2026-01-02")


def raced(match, style="novice", steps=None):
    """People drive as that bot would."""
    bot, chance = match.game.bots[style](match.rules), Random(1)
    while True:
        list(match.run())
        if match.finished or (steps and len(match.steps) >= steps):
            return match
        seat = match.pending.seats[0]
        match.play(Decision(seat, bot.choose(match.view(seat), chance)))


def race_on(host, table_id, style="novice"):
    with host.table(table_id) as table:
        table.change(lambda: raced(table.match, style))


def prepared(host, table_id):
    """Wait for the table's coach, and for its bots."""
    with host.table(table_id) as table:
        job = table.coaching.prepare()
    eventually(job.over.is_set)
    settle(host, table_id)
    return table_id


def waited(client, path):
    """The page, once its job is done."""
    while (answer := client.get(path)).status_code == 202:
        time.sleep(0.02)  # Or the asking would take the interpreter from the job's thread.
    return answer


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def steps_of(host, table_id):
    with host.table(table_id) as table:
        return [table.match.text(step) for step in table.match.steps]
