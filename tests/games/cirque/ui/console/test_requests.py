"""Each thing that the console resolves, with the dice typed so that the outcome is known."""

import pytest

from pacenote.games.cirque.state import JOKER
from tests.games.cirque.ui.console.refereeing import words


@pytest.fixture
def ann(race):
    """Ann's Medium steamer has rolled 12 inches, and is on its way."""
    referee = race()
    referee.until("Ann")
    referee.real_dice()
    referee.tap("Steam ahead")
    referee.dice("4" * len(referee.match.pending.dice))
    return referee


def test_4_1_an_activation_is_two_taps(race):
    referee = race()
    referee.tap("First card")
    for to_come in (2, 1, 0):
        assert (referee.phase, len(referee.state.deck)) == ("Acting", to_come)
        pilot = referee.state.pilots[referee.state.phase.seat]
        referee.tap(referee.match.rules.setup.sheet(pilot).basic.name)
        assert f"{referee.state.phase.inches} inches" in referee.outcome
        referee.tap("Moved")
    assert (referee.phase, referee.state.turn) == ("Pausing", 2)


def test_2_3_a_sail_is_trimmed_in_the_same_tap_and_undone_with_it(race):
    referee = race("Ann, wind\nBo")
    referee.until("Ann")
    before = referee.state
    referee.tap("Sail upwind")
    assert len(referee.match.steps[-1].given.faces) == referee.match.options.pack.wind.wind.upwind
    referee.tap("Undo Ann: Sail")
    assert referee.state == before


def test_2_3_an_action_that_cannot_be_paid_for_says_why(race):
    referee = race()
    referee.until("Ann")
    referee.open("Ann")
    referee.tap("Amend")
    referee.tap("Write Energy", value="0")
    referee.close()
    assert not any("Redline" in label for label in referee.labels)
    assert "with only 0 in hand" in referee.page


def test_2_3_a_flyer_is_told_to_drift_before_the_next_card(race):
    referee = race("Ann, flying\nBo")
    referee.until("Ann")
    referee.tap("Cruise")
    referee.real_dice()
    referee.tap("Moved: drift")
    referee.dice("6")
    assert (
        f"Move the model {6 - referee.match.options.pack.flying.drift_less} inch" in referee.outcome
    )
    assert referee.phase == "Pausing"


def test_3_1_a_saving_throw_waits_to_be_seen(race):
    referee = race()
    referee.until("Ann")
    referee.tap("Redline")
    referee.real_dice()
    referee.tap("Moved: saving throw")
    referee.dice("1 2 3", "1,1")
    assert "saving throw Failed" in referee.outcome
    assert "2 on Bad Things" in referee.outcome
    assert referee.phase == "Pausing"


def test_3_2_a_lost_die_is_mended(race):
    referee = race()
    referee.until("Ann")
    assert not any("Mend" in label for label in referee.labels)
    referee.tap("Redline")
    referee.real_dice()
    referee.tap("Moved")
    referee.dice("111", "45")
    referee.real_dice(False)
    referee.until("Ann")
    assert "needs mending" in referee.projected()
    referee.tap("Mend")
    assert not referee.pilot("Ann").damaged


def test_5_6_manhandling_is_free(race):
    referee = race()
    referee.until("Ann")
    before = referee.pilot("Ann").energy
    referee.tap("Manhandle")
    assert "Carry the model" in referee.outcome
    assert (referee.phase, referee.pilot("Ann").energy) == ("Pausing", before)


def test_5_3_braking_costs_a_point(ann):
    before = ann.pilot("Ann").energy
    ann.tap("Braked")
    assert ann.pilot("Ann").energy == before - 1


def test_6_2_a_failed_check_lays_the_model_down_until_it_is_righted(ann):
    ann.tap("Sharp turn easy check")
    ann.dice("145")
    assert "Tips over Lay the model on its side." in ann.outcome
    ann.until("Ann")
    ann.tap("Right it")
    assert "Stand the model up" in ann.outcome
    assert not ann.pilot("Ann").crashed


def test_6_3_a_large_conveyance_is_told_how_to_swing(ann):
    ann.open("Bo")
    ann.tap("Squeeze hard check")
    ann.dice("245")
    assert "1 for the side, then 1 for the inches" in ann.page
    ann.dice("53")
    assert "Swing the rear 3 inches to the right" in ann.outcome
    assert "Swing the rear 3 inches to the right" in ann.projected()
    assert ann.phase == "Moving"


def test_11_4_a_check_that_waits_can_be_changed_or_waived(ann):
    ann.tap("Easy check", "Make it hard")
    assert ann.match.pending.what == "hard check"
    ann.tap("Waive it")
    assert "Waived" in ann.outcome
    assert "On with the move: 12 inches in all" in ann.projected()
    assert ann.phase == "Moving"


def test_7_2_a_deliberate_ram_goes_through_and_is_seen(ann):
    ann.tap("Ram", "Cy")
    assert "3 for the rammer, then 1 for the target" in ann.page
    ann.dice("611 5", "4")
    ann.tap("Behind")
    ann.dice("4")
    for told in ("Ann rams Cy, and stops It goes through", "a quarter turn", "Seen! Cad mark 1"):
        assert told in ann.outcome
    assert ann.phase == "Pausing"


def test_9_1_a_forced_ram_brings_no_cad_check(ann):
    ann.tap("Ram")
    ann.tap("Cy", forced="yes")
    ann.dice("1111")
    assert "Fended off" in ann.outcome
    assert ann.phase == "Pausing"


def test_11_1_a_lightning_turn_offers_no_ram_or_attack(race):
    referee = race()
    referee.tap("Lightning")
    referee.until(phase="Asking")
    referee.tap("Answered")
    referee.open("Ann")
    assert "Easy check E" in referee.labels
    assert not any(label.startswith(("Ram", "Attack")) for label in referee.labels)


def test_11_4_a_latecomer_is_let_in_while_another_has_yet_to_roll_for_energy(ann):
    for name in ("Di", "Ed"):
        ann.tap("Latecomer")
        ann.tap("Deal a card", name=name)
    ann.dice("11", "66")
    assert (ann.phase, ann.state.deck[-2:]) in (("Moving", (3, 4)), ("Moving", (4, 3)))


def test_no_request_is_opened_for_a_pilot_who_is_not_racing(race):
    referee = race()
    referee.tap("Latecomer")
    referee.tap("Deal a card", name="Di")
    referee.tap("Undo")
    page = referee.client.get(f"{referee.path}?ask=attack&seat=3")
    assert (page.status_code, 'id="ask"' in page.text) == (200, False)


def test_8_2_an_attack_on_a_component(ann):
    ann.tap("Attack")
    ann.tap("Bo", part="steering", parried="no")
    ann.dice("661", "6")
    assert "Ann attacks Bo’s steering Hit" in ann.outcome
    ann.until("Bo")
    ann.tap("Steady current", "Roll for me")
    assert "No turning" in ann.page


def test_9_1_the_attack_that_is_offered_first_is_on_the_pilot_and_brings_a_cad_check(ann):
    ann.tap("Attack", "Bo")
    ann.dice("6611", "6")
    assert "Ann attacks Bo Hit" in ann.outcome
    assert (ann.pilot("Bo").wounds, ann.phase) == (2, "Sighting")


def test_1_6_the_hall_is_told_that_a_finish_makes_this_turn_the_last(ann):
    assert "the last" not in ann.projected()
    ann.tap("Finishes!")
    assert "Turn 1, the last" in ann.projected()


def test_9_3_three_cad_marks_take_the_model_off(ann):
    ann.tap("Cad check", "Out of sight")
    assert "No referee has a view" in ann.outcome
    for _ in range(3):
        ann.tap("Cad check", "Ahead")
        ann.dice("6")
    assert "Is disqualified as a Cad Take the model off the table." in ann.outcome


def test_10_1_a_joker_offers_each_spoiler_its_own_targets(race):
    referee = race("Ann, iron duchess\nBo, voltaic unicycle")
    referee.until(phase="Aiming")
    assert referee.state.card == JOKER
    referee.tap("Professor Mothwick")
    assert "1 Ann" not in referee.labels
    referee.real_dice()
    referee.tap("2 Bo")
    referee.dice("6")
    assert "Light wound" in referee.outcome
    referee.real_dice(False)
    referee.until(phase="Aiming", turn=2)
    assert "Professor Mothwick" not in referee.labels


def test_11_4_a_spoiler_a_gift_and_an_amendment_on_request(ann):
    ann.tap("Spoiler", "Old Gummy", "Cy")
    ann.dice("2")
    assert "A spectacular miss" in ann.outcome
    ann.open("Bo")
    ann.tap("Give 3 EP")
    ann.open("Bo")
    ann.tap("Amend", "Wear: one more", "Wear: one more", "Gained: one less")
    assert (ann.pilot("Bo").wear, ann.pilot("Bo").gained) == (2, 2)
    assert "Give 0 to" in ann.refused("Write Energy", value="99")


def test_11_1_lightning_is_called_asked_and_moved_together(race):
    referee = race("Ann, steam\nBo, wind\nCy, flying")
    referee.tap("Lightning")
    referee.until(phase="Asking")
    question = referee.match.options.pack.questions[referee.state.phase.question]
    assert question.answer in words(referee.page)
    assert question.ask in referee.projected()
    assert question.answer not in referee.projected()
    referee.tap("Nobody knows")
    assert (referee.phase, referee.state.lightning) == ("Pausing", False)
    referee.tap("Undo the answer", "Answered!", "Downwind")
    for name in referee.match.names:
        assert referee.pilot(name).dash
        assert f"{referee.pilot(name).dash} ″" in referee.projected()
    referee.tap("End the turn")
    assert (referee.state.turn, referee.state.lightning) == (3, False)


def test_11_3_an_omen_for_a_whole_field_lists_only_the_models_to_move(race):
    field = "\n".join(f"P{number}, small steam" for number in range(8))
    referee = race(field, typed_dice="on", **{"option-fortune": "true"})
    referee.dice(*["33"] * 8, "1", "111")
    referee.dice("123", *["666"] * 6, "123")
    assert "The monsoon arrives" in referee.outcome
    assert "P0 and P7 Tips over Lay the model on its side." in referee.outcome
    assert "P3" not in referee.outcome


def test_11_3_fortune_asks_who_is_last(race):
    referee = race(typed_dice="on", **{"option-fortune": "true"})
    referee.dice("33", "33", "33", "1", "555")
    referee.tap("3 Cy")
    assert referee.pilot("Cy").gained == referee.match.rules.setup.circuit.fortune[4].gift


def test_11_4_a_latecomer_joins_the_deck_and_can_choose_again(race):
    referee = race()
    referee.tap("First card", "Latecomer")
    assert "no conveyance" in referee.refused("Deal a card", name="Di", conveyance="submarine")
    assert "named 'ann'" in referee.refused("Deal a card", name="ann")
    assert len(referee.match.names) == 3
    referee.tap("Deal a card", name="Di", conveyance="The Tin Hare")
    assert 3 in referee.state.deck
    assert "Di, a latecomer Holds the" in referee.outcome
    referee.tap("Undo Di’s conveyance")
    assert not any("Undo" in label for label in referee.labels)
    referee.tap("Enter", conveyance="The Sand Clipper")
    assert referee.pilot("Di").conveyance.name == "The Sand Clipper"


def test_1_6_the_finisher_wins_and_the_referee_ranks_the_rest(race):
    referee = race("Ann\nBo\nCy\nDi\nEd\nFlo")
    referee.until("Cy")
    referee.tap("Finishes!")
    referee.open("Flo")
    referee.tap("Withdraw")
    referee.until(phase="Ranking")
    assert "The stewards confer" in referee.projected()
    referee.tap("4 Di", "1 Ann", "Take one back", "2 Bo", "Declare the result")
    places = [
        (referee.match.names[each.seat], each.place) for each in referee.match.pending.standings
    ]
    assert places == [("Cy", 1), ("Di", 2), ("Bo", 3), ("Ann", 4), ("Ed", 4), ("Flo", 6)]
    assert "Cy wins!" in referee.projected()
    referee.tap("Undo the result")
    assert not referee.match.finished


def test_1_6_calling_time_ends_the_race_with_the_turn(race):
    referee = race()
    referee.tap("Call time")
    referee.until(phase="Ranking", turn=1)
    referee.tap("2 Bo", "Declare the result")
    assert referee.match.pending.standings[0].seat == 1


def test_a_gain_at_the_ceiling_is_told_in_words(race):
    referee = race()
    referee.until("Cy")
    referee.tap("Wind the spring")
    assert "No room for more EP" in referee.outcome
    assert "+0 EP" not in referee.projected()


def test_the_devices_page_offers_the_projector(client, race):
    assert "For the projector" in client.get(f"/tables/{race().id}/seats").text


@pytest.mark.parametrize("dialog", ["Ram…", "Attack…", "Spoiler…", "Amend…"])
def test_every_button_of_a_dialog_is_taken_with_the_choices_that_it_opens_with(ann, dialog):
    def buttons():
        ann.open("Ann") if dialog == "Amend…" else ann.close()
        ann.tap(dialog)
        # A box that holds nothing cannot be given less.
        return [each for each in ann.controls if each[2] and "one less" not in each[0]]

    before = ann.state
    assert buttons()
    for number in range(len(buttons())):
        button = buttons()[number]
        assert ann.use(button).status_code == 200, button
        ann.close()
        if ann.state != before:
            ann.tap("Undo")
        assert ann.state == before, button


def test_1_3_a_field_in_rows_is_told_of_its_rolling_start(race):
    referee = race("\n".join(f"P{number}, large steam" for number in range(24)))
    assert "Row 2" in words(referee.page)
    assert "rolling start" in referee.projected()
    referee.tap("First card", "Steam ahead")
    assert "from the starting line, through any rival" in words(referee.page)
    assert "from the starting line" in referee.projected()
    assert not any(label.startswith("Ram") for label in referee.labels)
