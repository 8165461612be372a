"""A driver can check every stage time against its cards and markers."""

import pytest
from fastapi.testclient import TestClient

from pacenote.games.rallyman.ui.web.piles import piles
from pacenote.web.app import create_app
from tests.consulting import raced, words
from tests.distance import move
from tests.hosts import NO_HAZARDS, new_match


def test_the_cards_less_the_markers_are_the_clock_in_every_race():
    kinds, paid = set(), 0
    for seed in range(40):
        deck = {"clean": 1, "dirt": 1, "flat": 4}
        seats = ("bot:random", "bot:random", "bot:novice")
        match = raced(new_match(seats, stages=3, seed=seed, shortcut_cards=deck))
        for stage, by_seat in piles(match).items():
            for seat, pile in by_seat.items():
                car = match.state.cars[seat]
                clock = car.times[stage].seconds if car.times[stage:] else car.clock
                assert pile.chrono - pile.markers == clock
                kinds |= {card.kind for card in pile.cards}
                paid += pile.paid
    assert (kinds, paid > 0) == ({"gear", "loss", "spare"}, True)


@pytest.mark.parametrize("page", ["sheet", "results"])
def test_a_stage_time_is_shown_as_its_cards_and_markers(host, page):
    table_id = host.create(new_match(road="{ straight = 6 }", **NO_HAZARDS))
    client = TestClient(create_app(host), base_url="http://127.0.0.1")

    def shown():
        return words(client.get(f"/tables/{table_id}/{page}").text)

    move(host, table_id, 0, "tyres asphalt", "attack 1 2 3", "1", "2", "3")
    assert "Gear 3 30 s 1 card 0:30 Markers − 3 s So far 0:27" in shown()
    move(host, table_id, 0, "4 secured", "5", "gas", "gas")
    assert (
        "Gear 3 30 s Gear 5 10 s 2 cards 0:40 "
        "Markers 3 taken, 1 paid to secure − 2 s Stage time 0:38"
    ) in shown()
