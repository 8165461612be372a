"""Whole competitions, from model-written letters with model-labelled readings."""

import json
from math import inf

import pytest

from pacenote.games.bobsleigh.desk import inbox
from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.bobsleigh.desk.papers import Guess, read_papers
from pacenote.games.bobsleigh.notation import read_orders, write_orders
from pacenote.games.bobsleigh.orders import bob_label
from tests.games.bobsleigh.desk.desks import CASES, competition, read, stored


def by_run(runs):
    return {
        (label, int(run)): write_orders(read_orders(orders))
        for run, sets in runs.items()
        for label, orders in sets.items()
        if orders
    }


def standing(match):
    """Return the orders for the next run, and those sent ahead."""
    run = match.state.run + 1
    ahead = [each for each in read_papers(match.papers).filed if each.run > run]
    return by_run({run: stored(match)}) | {
        (bob_label(each.player, each.bob), each.run): each.orders for each in ahead
    }


def settle(match, query, lacking):
    """Deal with a waiting letter as a game master who reads it rightly."""
    player, sheets = "", []
    for (label, run), orders in lacking.items():
        player, _, bob = label.partition("/")
        sheets.append(Guess(int(bob or 1), run, read_orders(orders)))
    if sheets:
        inbox.accept(match, query.id, player, sheets, remember=True)
    else:
        inbox.set_aside(match, query.id, aside=True)


def deliver(match, path, reading):
    """Return whether the letter went straight through."""
    meant = by_run({match.state.run + 1: reading["orders"], **reading["ahead"]})
    before = standing(match)
    inbox.receive(match, [read(match, path.read_bytes(), path.name)])
    assert standing(match).items() - before.items() <= meant.items(), path
    shown = " ".join(match.papers.replace("\\n", " ").split())
    hidden = [line for line in reading["must_show"] if " ".join(line.split()) not in shown]
    # Words that were read as orders are shown as those orders.
    assert hidden in ([], ["Second bob same as last time"]), path
    waiting = read_papers(match.papers).waiting
    for query in waiting:
        settle(match, query, dict(meant.items() - standing(match).items()))
    assert meant.items() <= standing(match).items(), path
    return not waiting


@pytest.mark.parametrize("name", ["first", "second"])
def test_nothing_wrong_is_stored_and_nothing_is_lost(name):
    heap = CASES / "heaps" / name
    readings = json.loads((heap / "readings.json").read_bytes())
    match, through = competition(readings["players"], crash="penalty"), []
    for number, run in enumerate(readings["runs"], 1):
        for reading in run["letters"]:
            file = f"run{number}/{reading['file']}"
            if deliver(match, heap / file, reading):
                through.append(file)
        assert by_run({number: stored(match)}) == by_run({number: run["final"]})
        adjudicate(match, force=True, shown=inf)
    assert match.finished
    assert through == json.loads((heap / "through.json").read_bytes())
