"""In the pseudo-language, nothing that a player is told has a plain word left."""

import re

import pytest

from pacenote.analysis.training.lines import set_up
from pacenote.core.errors import BadInput
from pacenote.core.language import ENGLISH, language, speaking
from pacenote.games.bobsleigh.desk import adjudication
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.referee import GameMaster
from tests.games.bobsleigh.ice import Ice
from tests.languages import french, plain_words, pseudo


def left_in(lines):
    return plain_words(re.sub(r"Bend|Ann|Bot", "", " ".join(lines)))


@pytest.mark.parametrize("bobs", [2, 12])
def test_every_event_is_told(bobs):
    ice = Ice("standard combination slingshot", ["bot:random"] * bobs, runs=2)
    list(ice.run())
    postal = Ice(postal=True).rule("deadline 3.4.").race("3", None)
    postal.rule("amend run 1 seat 1 to 4T").rule("amend run 1 lines to 4")
    with speaking(pseudo()):
        assert left_in([*ice.told(), *postal.told()]) == []


def test_the_co_driver_gives_its_reasons_and_orders_their_faults():
    match = set_up(Ice("easy low combination"), "run=4,points=9")
    view, words = match.view(0), GAME.commentary(match)
    sheets = ["nmr", "P1! 1T 1T 6T", "E1 34S 12S 25T", "P2 25T 3S 245S", "2345S 1S 1S"]
    sheets = [*map(match.rules.read_move, sheets), match.coach.best(view)]
    with speaking(pseudo()):
        told = [advice.reason for advice in match.coach.advise(view, 5)]
        for best in sheets[1:]:
            told += [fault for played in sheets for fault in words.faults(view, played, best)]
        told += [words.move(view, sheet) for sheet in sheets]
    assert left_in(told) == []


@pytest.mark.parametrize("orders", ["3S 3S", "-S", "P5 3S", "E21 3S", "bob 4 3S"])
def test_orders_are_refused(orders):
    ice = Ice()
    with speaking(pseudo()), pytest.raises(BadInput) as refusal:
        ice.send(orders)
    assert left_in([refusal.value.problem, refusal.value.cure]) == []


def test_times_have_a_french_comma_and_the_record_stays_as_it_is():
    with french():
        ice = Ice(runs=1).race("3", "P1 3T")
        assert ice.told()[-1] == "Ann gagne, en 9,97 s."
        assert ice.text(ice.steps[0]) == "seat 1: P1 3T"


def test_a_run_that_closes_during_a_french_visit_writes_its_papers_in_english(monkeypatch):
    spoken = []
    monkeypatch.setattr(adjudication, "race", lambda _match: spoken.append(language()))
    with french():
        GameMaster().close_round(Ice(postal=True))
    assert spoken == [ENGLISH]
