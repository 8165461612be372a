import re
from importlib.resources import files
from random import Random

import pytest

from pacenote.core.protocol import Decide, Decision
from pacenote.games.cirque import events
from pacenote.games.cirque.drawing import seat_colour, seat_ink
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.ui.browser import BROWSER
from pacenote.games.cirque.ui.web.choosing import likely_inches
from tests.games.cirque.refereeing import cirque_referee
from tests.games.cirque.rules.paddock import ANN, BO, CY, Paddock
from tests.games.cirque.ui.web.ring import scene, sprint, values, words


def test_2_1_the_gallery_offers_every_conveyance_and_suggests_an_easy_one():
    match = sprint(entered="")
    panel = BROWSER.table.scene(match, match.view(0), ()).panel
    suggested, *offered = (match.rules.read_move(text) for text in values(panel, "data-move"))
    assert {move.conveyance for move in offered} == set(match.options.pack.gallery)
    assert (suggested.conveyance.size, suggested.conveyance.category) == ("medium", "steam")


def test_2_3_each_action_shows_its_cost_dice_inches_and_risk_or_else_why_not():
    table = Paddock().mark(ANN, energy=4, stressed_on=0).card(ANN)
    panel = scene(table).panel
    assert "Strain stress −3 EP, 5 dice, likely 14–21″ 42.1% risk of a Bad Thing" in words(panel)
    assert values(panel, "data-move") == ["Stoke", "Steam ahead", "Strain"]
    assert values(panel, "data-why") == ["Redline costs 5 EP, with only 4 in hand."]
    assert "mend" in values(scene(table.mark(ANN, damaged=True)).panel, "data-move")


@pytest.mark.parametrize("dice", range(1, 13))
def test_most_rolls_fall_within_the_likely_inches(dice):
    chance, (least, most) = Random(dice), likely_inches(dice)
    rolls = [sum(chance.randint(1, 6) for _ in range(dice)) for _ in range(600)]
    assert 0.6 < sum(least <= roll <= most for roll in rolls) / len(rolls) < 0.85


def test_2_1_the_sheet_holds_every_box():
    marks = {"energy": 9, "gained": 2, "wounds": 1, "cad_marks": 2, "wear": 3, "reserve": 1}
    panel = scene(Paddock("small clockwork").mark(ANN, **marks).card(ANN)).panel
    assert panel.count('class="spent"') == 21 - 9
    assert re.search("Energy 9 of 21 .* Gained 2 Wounds Cad marks Wear 3 Spring", words(panel))
    assert {"1 of 4", "2 of 3", "1 of 3", "Card: ace of spades"} <= {*values(panel, "aria-label")}


def test_a_pilot_who_is_nose_to_tail_is_told_to_manhandle():
    assert "Manhandle instead" not in scene(Paddock().card(ANN)).panel
    assert "Manhandle instead" in scene(Paddock().put(BO, 34.1, 10).card(ANN)).panel


def test_8_1_rivals_in_reach_are_targets_on_the_board_with_odds_and_a_warning():
    table = Paddock(*["medium steam"] * 3).put(BO, 40, 12.5).put(CY, 40, 7.2).drive()
    assert values(scene(table).overlay, "data-plan") == ["attack 2 wheels", "attack 3 wheels"]
    panel = scene(table, "attack 3 wheels").panel
    parts = ("wheels", "engine", "steering", "pilot")
    assert values(panel, "data-move") == ["pass", *(f"attack 3 {part}" for part in parts)]
    assert "to hit 3–4 easy check, 5 hard check, 6 crash" in words(panel)
    assert words(panel).count("for a Cad mark") == 1


def test_the_standings_give_the_card_the_deck_the_wind_and_the_order():
    standings = scene(Paddock().put(BO, 60, 22).card(ANN)).standings
    assert re.search("Turn 1 1 card left 2 Bo .* 21 EP 1 Ann", words(standings))
    labels = values(standings, "aria-label")
    assert {"Card turned up: ace of spades", "The wind blows toward the north-east"} <= {*labels}


def test_a_move_is_animated_through_its_turn():
    table = Paddock().drive("right 30 at 4")
    (beat,) = BROWSER.table.beats(table.match, table.match.steps[-1], table.last(events.Drove))
    assert (beat.kind, beat.piece) == ("steer", "model-0")
    assert beat.poses[:2] == [(660, 260, 90), (740, 260, 120)]


def test_bots_are_hurried_the_more_the_bigger_the_field_but_a_person_is_not():
    def haste(pilots, seat):
        match = sprint("Ann", *["bot:random"] * (pilots - 1), entered="")
        for number in range(pilots):
            match.play_text(f"seat {number + 1}: enter steam")
        match.routine()
        return BROWSER.table.haste(match, match.steps[-1], events.Mended(seat))

    assert haste(24, 1) / 3 > haste(4, 1) > haste(4, 0) == haste(24, 0)


def test_each_seats_badge_has_its_models_colours():
    css = files("pacenote.games.cirque.ui").joinpath("static/game.css").read_text()
    for seat in range(GAME.seats[-1]):
        colours = f"--livery: {seat_colour(seat)}; --livery-ink: {seat_ink(seat)};"
        assert f".seat-{seat} {{ {colours} }}" in css


@pytest.mark.parametrize("seed", range(3))
def test_every_step_of_a_refereed_race_is_shown_and_every_move_offered_is_legal(seed):
    settings = {"lightning": True, "jokers": 2, "turn_limit": 7}
    match, chance = sprint("Ann", "Bo", "Cy", entered="", seed=seed, **settings), Random(seed)
    while not match.finished:
        seat = match.pending.seats[0] if isinstance(match.pending, Decide) else None
        shown = BROWSER.table.scene(match, match.view(seat), ["open"])
        offered = values(shown.panel, "data-move")
        assert bool(offered) == (seat is not None and not match.state.real)
        for text in offered:
            match.rules.check(match.state, seat, match.rules.read_move(text))
        if given := cirque_referee(match, seed, chance, meddling=0.1):
            step = match.play(given)
        elif seat is None:
            step = match.routine()
        else:
            step = match.play(Decision(seat, chance.choice(match.rules.choices(match.view(seat)))))
        for event in step.events:
            assert BROWSER.table.haste(match, step, event) > 0
            for beat in BROWSER.table.beats(match, step, event):
                assert beat.html or beat.text or beat.poses
    assert sorted(BROWSER.table.sheet(match)["order"]) == list(range(len(match.seats)))


def test_the_start_a_burst_a_spill_and_the_finish_have_their_sounds():
    match = sprint()
    steam = match.options.pack.steam

    def sounds(event):
        return [beat.sound for beat in BROWSER.table.in_full(match, match.steps[-1], event)]

    def rolled(action):
        return events.MoveRolled(0, (3, 4), events.Acted(0, action, action.energy, rolls=True))

    assert sounds(events.TurnOpened(1)) == ["horn"]
    assert sounds(events.TurnOpened(2)) == [""]
    assert sounds(rolled(steam.basic)) == ["", ""]
    assert sounds(rolled(steam.actions[-1])) == ["", "gear"]
    assert sounds(events.Crashed(0, tipped=True)) == ["spin"]
    assert sounds(events.Displaced(0, (1, 2), "left", 2)) == ["", "spin"]
    assert sounds(events.Left(0, "finished", 1)) == ["", "horn"]
