"""The back row of a crowd, on the page."""

import pytest
from playwright.sync_api import expect

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.rules.start import DECK
from tests.browser.driving import PHONE, click, idle


def last_on_the_grid():
    """Ann has the first card of the race, and 23 people stand in front of her."""
    seats = [Seat("Ann"), *(Seat(name) for name in GAME.bot_names[:23])]
    options = GAME.options({})
    match = Match(shipped_course("emerald-hell"), options, seats, Dice.seeded(1))
    for seat in range(24):
        match.play_text(f"seat {seat + 1}: enter {options.pack.gallery[(seat + 1) % 21].name}")
    for card in DECK[23::-1]:
        match.play_text(f"roll deal: {card}")
    while not match.state.turn:
        match.routine()
    match.play_text(f"roll card: {DECK[23]}")
    return match


@pytest.mark.parametrize("size", [(1366, 768), PHONE])
def test_the_last_pilot_is_told_of_the_rolling_start_and_drives_over_the_line(
    open_page, host, size
):
    match = last_on_the_grid()
    run_up, table = match.state.pilots[0].run_up, host.create(match)
    page = open_page(f"/tables/{table}", size=size)
    idle(page)
    expect(page.locator(".guide")).to_contain_text(f"adds the {run_up}″ to the line")
    click(page, "#action-3")
    expect(page.locator(".guide")).to_contain_text("you pass through rivals")
    click(page, "#suggest")
    click(page, "#go")
    with host.table(table) as held:
        assert held.match.state.pilots[0].pose.x > 4500
