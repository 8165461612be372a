"""How long one person among 24 pilots waits between turns, in Chromium.

    python benchmarks/cirque_wait.py [--turns N] [--races N]

Each race is played twice with the same dice: as the table shows it, and with every bot's move
shown in turn, as in a small field. A wait runs from the person's last press in one activation until
their next is on the screen, so it includes their own move, the bots' thinking and all redrawing.
"""

import argparse
import os
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from unittest.mock import patch

import uvicorn
from playwright.sync_api import Page, sync_playwright

import pacenote
from pacenote.core.match import Dice, Match, Seat
from pacenote.games.cirque.gallery import PILOTS
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.ui.web import crowds
from pacenote.hosting.host import Host
from pacenote.store.database import open_database
from pacenote.store.store import Store
from pacenote.web.app import create_app

BOTS = 24
MOST_SECONDS = 5


@contextmanager
def serving() -> Iterator[tuple[Host, str]]:
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = Host(Store(open_database(Path(folder, "tables.db"))))
        server = uvicorn.Server(uvicorn.Config(create_app(host), log_level="warning"))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield host, f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
            host.close()


def new_race(seed: int) -> Match:
    """It has been run up to the person's first card, which also compiles the bots' kernels."""
    seats = [Seat("Ann"), *(Seat(name, "club") for name in PILOTS[:BOTS])]
    match = Match(pacenote.load_course("emerald-hell"), GAME.options({}), seats, Dice.seeded(seed))
    match.play_text("seat 1: enter steam")
    list(match.run())
    return match


def idle(page: Page) -> None:
    page.wait_for_selector('#table[aria-busy="false"]:not([data-working])', timeout=300_000)


def waits(page: Page, host: Host, table_id: str, turns: int) -> Iterator[float]:
    """The person drives as `club` would, and presses a button with that move on it."""
    page.goto(f"/tables/{table_id}")
    idle(page)
    while turns:
        with host.table(table_id) as table:
            match = table.snapshot()
        if match.finished or not match.state.pilots[0].racing:
            return
        move = match.rules.write_move(match.bot_decision(0, "club").move)
        started = time.perf_counter()
        page.locator("#panel [data-move]").first.evaluate(
            "(button, move) => { button.dataset.move = move; button.click() }", move
        )
        idle(page)
        if page.locator("#panel .action-rows, #facing").count():
            turns -= 1
            yield time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=20, help="at most, in each race")
    parser.add_argument("--races", type=int, default=1)
    arguments = parser.parse_args()
    chromium = os.environ.get("PACENOTE_CHROMIUM") or shutil.which("chromium")
    ways = {"One by one": BOTS + 1, "Far-off moves together": crowds.CROWD}
    seconds: dict[str, list[float]] = {way: [] for way in ways}
    with serving() as (host, address), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=address, viewport={"width": 1366, "height": 768})
        page.request.post("/operator", data={"secret": host.store.operator.link()})
        for seed in range(1, arguments.races + 1):
            for way, crowd in ways.items():
                with patch.object(crowds, "CROWD", crowd):
                    seconds[way] += waits(page, host, host.create(new_race(seed)), arguments.turns)
    for way, each in seconds.items():
        listed = " ".join(f"{wait:.1f}" for wait in each)
        print(f"{way}: median {median(each):.1f} s, longest {max(each):.1f} s ({listed})")
    before, after = map(median, seconds.values())
    print(f"The usual wait is {after / before:.2f} of what it would be (under {MOST_SECONDS} s)")


if __name__ == "__main__":
    main()
