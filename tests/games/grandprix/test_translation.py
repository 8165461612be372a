"""In the pseudo-language, nothing that a player is told has a plain word left."""

import pytest

from pacenote.analysis.training.lines import set_up
from pacenote.core.errors import BadInput
from pacenote.core.language import speaking
from pacenote.games.grandprix.drawing import track_svg
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.state import Choosing
from tests.games.grandprix.table import NAMES, new_match, random_race, track
from tests.languages import french, plain_words, pseudo

TRACK = track(14, 9, {4: "check-2", 6: "wear", 9: "stop"})


def left_in(lines, layout=TRACK):
    return plain_words(" ".join(lines), [*NAMES, *(hazard.name for hazard in layout.hazards)])


def test_every_event_is_told():
    for seed in range(40):
        *_, match = random_race(seed, resigning=0.01)
        with speaking(pseudo()):
            told = [line for step in match.steps for line in match.narrate(step)]
        assert left_in(told, match.rules.setup.track) == []


def test_the_co_driver_gives_its_reasons_and_a_choice_its_faults():
    told = []
    for seed in range(12):
        match = new_match(TRACK, seed=seed, bots=("novice", "novice"))
        list(match.run())
        states = map(match.state_at, range(len(match.steps)))
        for state in (each for each in states if isinstance(each.phase, Choosing)):
            view, words = match.rules.view(state, state.driver), GAME.commentary(match)
            (best, _), (other, _) = match.coach.rank(view)
            with speaking(pseudo()):
                told += [advice.reason for advice in match.coach.advise(view, 2)]
                told += [*words.faults(view, other, best), words.move(view, best)]
    assert len(told) > 100
    assert left_in(told) == []


@pytest.mark.parametrize("code", ["dice=3-3", "space1=out,space2=out", "order=1+1", "turn=3"])
def test_a_position_is_refused(code):
    with speaking(pseudo()), pytest.raises(BadInput) as refusal:
        set_up(new_match(TRACK), code)
    assert left_in([refusal.value.problem, refusal.value.cure]) == []


def test_each_language_has_its_own_board():
    assert "FINISH" in track_svg(TRACK)
    with french():
        assert "ARRIVÉE" in track_svg(TRACK)
    assert "FINISH" in track_svg(TRACK)
