"""The log goes back to the start, and a frame stays small."""

import re

import pytest

from pacenote.web import log
from pacenote.web.routes import tables
from tests.consulting import quick_match, raced, words
from tests.games.cirque.ui.console.refereeing import Referee
from tests.shipped import NAMES


def lines_of(markup):
    return [words(line) for line in re.findall(r'<li data-of="\d+">(.*?)</li>', markup, re.S)]


@pytest.mark.parametrize("game", NAMES)
def test_the_whole_log_is_fetched_a_piece_at_a_time(client, host, monkeypatch, game):
    monkeypatch.setattr(tables, "AT_A_CLICK", 20)
    longer = {"runs": 12, "crash": "penalty"} if game == "bobsleigh" else {}
    match = raced(quick_match(game, ("Ann", "Bo", "Cy", "Di"), **longer), "random", steps=300)
    told = [words(line) for step in match.open_steps() for line in match.narrate(step)][::-1]
    page = f"/tables/{host.create(match)}/page"
    piece = client.get(f"{page}/frame").json()["log"]
    lines = lines_of(piece)
    assert log.IN_A_FRAME <= len(lines) < min(len(told), log.IN_A_FRAME + 15)
    while gap := re.search(r'class="gap" data-of="(\d+)"', piece):
        piece = client.get(f"{page}/log", params={"before": int(gap[1]) + 1}).text
        lines += lines_of(piece)
    assert lines == told


def test_the_console_leads_to_the_whole_log(client, host):
    referee = Referee(client, host)
    referee.until(turn=6)
    match = referee.match
    told = [words(line) for step in match.steps for line in match.narrate(step)][::-1]
    path = re.search(r'href="([^"]+)">The whole log', referee.page)[1]
    assert len(told) > log.IN_A_FRAME
    assert lines_of(client.get(path).text) == told


def test_sealed_orders_are_not_in_the_earlier_lines(client, host):
    match = raced(quick_match("bobsleigh", ("Ann", "Bo")), steps=1)
    assert (len(match.steps), match.sealed_from()) == (1, 0)
    assert lines_of(client.get(f"/tables/{host.create(match)}/page/log?before=9").text) == []
