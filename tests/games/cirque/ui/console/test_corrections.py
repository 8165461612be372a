"""Amend, a corrected entry, and a latecomer in a Lightning turn."""

import pytest

from pacenote.core.record import write_record
from pacenote.files.records import parse_record
from pacenote.games.cirque.ui.console.entries import HOME_BUILT
from tests.games.cirque.ui.console.refereeing import words


@pytest.mark.parametrize(
    ("label", "mark"),
    [
        ("Crashed", "crashed"),
        ("Needs mending", "damaged"),
        ("Loses an activation", "stalled"),
        ("Cannot turn", "jammed"),
        ("Aloft", "aloft"),
    ],
)
def test_each_mark_is_ticked_and_rubbed_out(race, label, mark):
    referee = race("Ann, flying\nBo")
    before = referee.state
    referee.open("Ann")
    referee.tap("Amend", label)
    assert getattr(referee.pilot("Ann"), mark)
    referee.tap(label)
    assert referee.state == before


def test_no_box_of_wounds_cures_the_other_kind(race):
    referee = race()
    referee.open("Ann")
    referee.tap("Amend", "Serious wounds: one more", "Light wounds: one more")
    referee.tap("Light wounds: one less")
    assert "Give 0 to 1" in referee.refused("Light wounds: one less")
    referee.tap("Light wounds: one more")
    assert (referee.pilot("Ann").wounds, referee.pilot("Ann").serious_wounds) == (3, 1)


def test_a_pilot_who_was_finished_by_mistake_is_put_back(race):
    referee = race()
    referee.open("Ann")
    referee.tap("Finishes!")
    referee.open("Ann")
    referee.tap("Back in the race")
    referee.close()
    referee.until("Ann", turn=2)
    assert not referee.match.finished


def test_an_entry_is_corrected_after_the_deal_and_the_grid_stays_in_sight(race):
    referee = race()
    card = referee.pilot("Ann").card
    referee.open("Ann")
    referee.tap("Name, conveyance")
    assert (
        "two pilots are named" in referee.refused("Correct", name="bo", conveyance="wind").lower()
    )
    assert "no conveyance" in referee.refused("Correct", name="Anne", conveyance="punt")
    referee.tap("Correct", name="Anne", conveyance="small wind")
    assert (referee.pilot("Anne").conveyance.category, referee.pilot("Anne").card) == ("wind", card)
    assert "pole first" in words(referee.page)
    assert "Anne" in referee.projected()
    again = parse_record(write_record(referee.match).encode())
    assert (again.names, again.state) == (("Anne", "Bo", "Cy"), referee.match.state)
    referee.tap("Undo the change of Anne’s conveyance")
    assert referee.pilot("Anne").conveyance.category == "steam"


def test_undo_passes_over_a_renaming_and_takes_back_what_it_says(race):
    referee = race()
    before = referee.state
    referee.tap("First card")
    referee.open("Cy")
    referee.tap("Name, conveyance")
    referee.tap("Correct", name="Si")
    referee.tap("Undo turning this card")
    assert (referee.state, referee.match.names[2]) == (before, "Si")
    assert not any("Undo" in label for label in referee.labels)


def test_a_home_built_conveyance_is_offered_as_it_stands(race):
    built = {"name": "Di", "conveyance": HOME_BUILT, "called": "Old Smoky", "category": "wind"}
    built |= {"size": "large", "weapon": "sabre"}
    referee = race(**{f"{key}-1": value for key, value in built.items()})
    referee.open("Di")
    referee.tap("Name, conveyance")
    assert 'value="Old Smoky"' in referee.page
    for chosen in ('class="builds"', 'value="wind"', 'value="large"', 'value="sabre"'):
        assert f"{chosen} selected" in referee.page


@pytest.mark.parametrize("others_have_rolled", [True, False])
def test_a_latecomer_gets_dice_in_a_lightning_turn(race, others_have_rolled):
    referee = race("Ann, steam\nBo, steam")
    referee.tap("Lightning")
    referee.until(phase="Asking")
    referee.real_dice(not others_have_rolled)
    referee.tap("Answered", "Latecomer")
    referee.tap("Deal a card", name="Di", conveyance="steam")
    if not others_have_rolled:
        referee.dice("33", "111", "222", "456")
        assert [pilot.dash for pilot in referee.state.pilots] == [3, 6, 15]
    assert referee.phase == "Pausing"
    assert f"Di rolls {referee.pilot('Di').dash} inches" in referee.outcome
