"""The inbox shows each waiting letter as a card, whose order sheets come back as a form."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from pacenote.core.match import Match
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.competition import entry_list, setup_of
from pacenote.games.bobsleigh.desk.papers import Guess, Query
from pacenote.games.bobsleigh.notation import read_orders, write_orders, write_push
from pacenote.games.bobsleigh.orders import NUMBERS, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import push
from pacenote.kit.web.forms import whole_number

MOST_SHOWN = 25


def refusal(query: Query) -> str:
    """Return what to tell the sender of a letter that is not taken."""
    problems = dict.fromkeys(problem for _, problem in query.doubts)
    reasons = [f"- {problem[:1].upper()}{problem[1:]}." for problem in problems]
    quotation = (f"> {text}" for _, text in query.text[:60] if text.strip())
    return "\n".join(["No orders were stored from your letter:", *reasons, "", *quotation])


def card(match: Match, query: Query) -> dict[str, Any]:
    setup, state, entries = setup_of(match), match.state, entry_list(match)
    seat, blank = entries.find(query.player), (Take(()),) * len(setup.track.corners)
    fixed = {} if seat is None else {bob.number: bob.fixed for bob in state.teams[seat].bobs}
    sheets: list[dict[str, Any]] = []
    for guess in [*query.guesses, Guess(1 + bool(query.guesses), query.run, None)]:
        orders, slot = guess.orders or Orders(Push(), ()), f"{guess.bob} {guess.run}"
        spare = len(sheets) == len(query.guesses)
        sheets.append(
            {
                "guess": guess,
                "fixed": fixed.get(guess.bob),
                "slot": "spare" if spare else slot,
                "used": not spare and all(each["slot"] != slot for each in sheets),
                "text": write_orders(orders),
                "push": write_push(orders.push),
                "takes": (*orders.corners, *blank)[: len(blank)],
            }
        )
    pushes = push.affordable(setup.options.points, push.MOST_EASE)
    places = (re.findall(r"(?:line|row) ([0-9]+)", " ".join(doubt)) for doubt in query.doubts)
    date = f"{datetime.fromtimestamp(query.sent, UTC):%d %b %Y, %H:%M} UTC" if query.sent else ""
    on_file = (seat is not None and state.sealed[seat]) or Sheet()
    return {
        "query": query,
        "player": entries.player(query.player),
        "date": date,
        "marked": {int(line) for lines in places for line in lines},
        "sheets": sheets,
        "pushes": [write_push(each) for each in pushes if each.hundredths],
        "on_file": [(number, write_orders(orders)) for number, orders in on_file.bobs],
    }


def read_sheets(fields: Mapping[str, str], track: Track) -> list[Guess]:
    sheets = []
    for n in [key.removeprefix("use-") for key in fields if key.startswith("use-")]:
        takes = []
        for at in range(len(track.corners)):
            numbers = tuple(number for number in NUMBERS if f"pick-{n}-{at}-{number}" in fields)
            takes.append(Take(numbers, f"tight-{n}-{at}" in fields))
        orders = Orders(read_orders(fields.get(f"push-{n}", "")).push, tuple(takes))
        bob, run = whole_number(fields, f"bob-{n}"), whole_number(fields, f"run-{n}")
        sheets.append(Guess(bob, run, orders))
    return sheets
