import pytest

from pacenote.games.rallyman.ui.browser import BROWSER
from tests.hosts import LANE, NO_HAZARDS, SNOWY, new_match


@pytest.mark.parametrize(
    ("road", "weather", "move"),
    [(LANE, "fixed", "tyres asphalt"), (SNOWY, "fixed", ""), (SNOWY, "dry", "tyres asphalt")],
)
def test_tyres_are_foregone_only_without_snow(road, weather, move):
    match = new_match(road=road, weather=weather)
    assert BROWSER.table.foregone(match, match.view(0)) == move
    match.play_text("seat 1: tyres asphalt")
    assert BROWSER.table.foregone(match, match.view(0)) == ""


@pytest.mark.parametrize(("stages", "move"), [(1, "tyres asphalt"), (2, "")])
def test_tyres_are_asked_for_if_they_must_last_into_unknown_weather(stages, move):
    match = new_match(stages=stages, weather="variable")
    match.play_text("roll weather: clear")
    assert BROWSER.table.foregone(match, match.view(0)) == move


def test_a_horn_sounds_at_both_lines_and_a_change_of_gear_is_heard():
    match = new_match(road="{ straight = 3 }", **NO_HAZARDS)
    match.play_text("seat 1: tyres asphalt")
    for die, name in ("1", "die 1"), ("gas", "gas"), ("2", "die 2"), ("3", "die 3"):
        match.play_text(f"seat 1: {die}")
        match.play_text(f"roll {name}: clear")
    beats = BROWSER.table.live_beats(match, match.steps)
    assert [beat.sound for beat in beats if beat.kind == "drive"] == ["horn", "", "gear", "horn"]
