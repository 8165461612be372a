"""Rule 11.4: corrections to a sheet, and a latecomer in a Lightning turn."""

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Entry
from pacenote.games.cirque.events import Overruled
from pacenote.games.cirque.phases import Acting, Dashing, Pausing
from pacenote.games.cirque.rulings import Amend
from tests.games.cirque.rules.paddock import ANN, BO, CY, DI, Paddock


def hurt():
    return Paddock(real=True).mark(ANN, wounds=3, serious_wounds=1)


def test_light_wounds_go_and_come_back_without_curing_a_serious_one():
    race = hurt().rule("amend light wounds of seat 1 to 0")
    assert (race[ANN].wounds, race[ANN].serious_wounds) == (2, 1)
    assert race.rule("amend light wounds of seat 1 to 1")[ANN] == hurt()[ANN]


def test_a_serious_wound_takes_its_two_hit_points_with_it():
    race = hurt().rule("amend serious wounds of seat 1 to 0")
    assert (race[ANN].wounds, race[ANN].serious_wounds) == (1, 0)
    assert race.rule("amend serious wounds of seat 1 to 1")[ANN] == hurt()[ANN]


def test_the_released_amend_wounds_still_cures_a_serious_one_but_says_so():
    race = hurt().rule("amend wounds of seat 1 to 1")
    assert race.last(Overruled).ruling == Amend(ANN, "serious_wounds", 0)
    race.rule("amend wounds of seat 1 to 3")
    assert (race[ANN].wounds, race[ANN].serious_wounds) == (3, 0)


@pytest.mark.parametrize(
    ("ruling", "cure"),
    [
        ("light wounds of seat 1 to 2", "Give 0 to 1"),
        ("serious wounds of seat 1 to 2", "Give 0 to 1"),
        ("ceiling of seat 1 to 20", "Give 21 to 99"),
        ("crashed of seat 1 to 2", "Give 0 to 1"),
        ("aloft of seat 1 to 1", "Give 0 to 0"),
        ("racing of seat 3 to 1", "Name a pilot who is racing"),
    ],
)
def test_no_amendment_makes_a_sheet_that_cannot_be(ruling, cure):
    with pytest.raises(IllegalMove, match=cure):
        hurt().rule(f"amend {ruling}")


@pytest.mark.parametrize("ruling", ["amend crashed of seat 1 to 1", "seat 1 races large wind"])
def test_on_screen_no_correction_needs_a_model_placed(ruling):
    with pytest.raises(IllegalMove, match="on screen"):
        Paddock().rule(ruling)


def test_what_is_ticked_has_its_effect():
    race = Paddock(real=True).rule("amend stalled of seat 1 to 1").card(ANN)
    assert isinstance(race.phase, Pausing)
    assert race.rule("amend damaged of seat 2 to 1").act("steam ahead", seat=BO).due == ("move", 2)
    race.rule("amend crashed of seat 2 to 1")
    assert (race[BO].crashed, race.due) == (True, "pause")


@pytest.mark.parametrize("card_is_up", [False, True])
def test_stress_is_ticked_for_the_activation_before_the_next(card_is_up):
    race = Paddock(real=True)
    if card_is_up:
        race.card(ANN)
    race.rule("amend stressed of seat 1 to 1")
    if not card_is_up:
        race.card(ANN)
    assert race.move("strain").roll("11111").say("spent").due[0] == "saving throw"


def test_a_pilot_who_was_put_out_comes_back():
    race = Paddock(real=True).mark(ANN, cad_marks=3).move("resign", ANN)
    race.rule("amend racing of seat 1 to 1")
    assert (race[ANN].status, race[ANN].cad_marks, race.state.exits) == ("racing", 2, ())
    race.card(BO).move("manhandle").say("ready")
    assert (race.state.turn, race.state.deck) == (2, (ANN, BO))


def test_a_corrected_conveyance_keeps_the_roll_and_what_was_spent():
    right = Paddock("small clockwork", real=True)[ANN]
    race = Paddock(real=True).mark(ANN, energy=18, wear=1).card(ANN)
    race.rule('seat 1 races small clockwork, named "Ticker, the Second"')
    ann = race[ANN]
    assert (ann.ceiling, ann.energy, ann.reserve) == (right.ceiling, right.ceiling - 3, 3)
    assert (ann.conveyance.name, ann.wear, race.phase) == ("Ticker, the Second", 1, Acting(ANN))
    step = race.match.steps[-1]
    assert race.rules.read_ruling(race.match.text(step).partition(": ")[2]) == step.given.ruling


def test_a_sail_that_is_being_trimmed_cannot_be_taken_away():
    with pytest.raises(IllegalMove, match="being trimmed"):
        Paddock("medium wind", real=True).act("sail").rule("seat 1 races steam")


def test_on_screen_latecomers_plot_a_lightning_turn_after_the_others():
    race = Paddock().rule("Lightning next turn").idle().draw("1")
    race.move("pass", ANN).move("pass", BO).roll("6", "333", "333")
    for seat, name in (CY, "Cy"), (DI, "Di"):
        race.play(Entry(name)).rule(f"seat {seat + 1} joins the Lightning turn")
    race.move("straight", ANN).move("straight", BO)
    race.move("enter steam", CY).move("enter steam", DI).draw("QS").draw("JS").roll("34", "34")
    for _ in (CY, DI):
        seat = race.match.pending.seat
        x, _, _ = race.where(seat)
        assert race.roll("444").phase == Dashing((seat,))
        assert race.move("straight").where(seat)[0] >= x + 12
    assert (race.where(ANN)[0], race.state.turn, race.state.lightning) == (39, 3, False)
