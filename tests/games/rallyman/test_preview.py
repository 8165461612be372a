from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.rules.dice import hazard_faces
from pacenote.games.rallyman.state import Driving
from tests.games.rallyman.generated import decisions
from tests.games.rallyman.table import bump, corner, start, straight

ROAD = straight(20)


def line(table, plan):
    return table.rules.preview(table.view, [table.rules.read_move(m) for m in plan.split(",")])


def test_a_line_says_where_it_ends_its_card_and_its_risk():
    table = start(ROAD, sisu=True)
    before = table.state
    found = line(table, "1, 2, 3")
    assert [landing.space for landing in found.landings] == [1, 2, 3]
    assert (found.seconds, found.end.car.gear, found.ends_turn) == (30, 3, False)
    assert (found.risk, found.risk_with_sisu) == (Fraction(1 * 1 * 2, 6**3), 0)
    assert table.state == before


def test_hazards_already_rolled_count_and_a_secured_die_is_safe():
    table = start(ROAD).put(markers=1).drive("1!, 2!")
    assert line(table, "3").risk == Fraction(1, 3)
    assert line(table, "3 secured").risk == 0


@pytest.mark.parametrize(("gear", "seconds"), [(3, 60), (4, 0)])
def test_a_line_that_is_too_fast_is_certain_to_lose_control(gear, seconds):
    found = line(start(straight(1), corner(1), ROAD, sisu=True).put(1, gear=gear), "gas")
    assert (found.risk, found.risk_with_sisu, found.ends_turn) == (1, 1, True)
    assert found.seconds == seconds


@pytest.mark.parametrize(
    ("plan", "reason"),
    [("1, 3", "next gear"), ("1, 2, 3, 4", "over by then"), ("1, stop, 2", "only dice")],
)
def test_a_plan_that_the_rules_would_refuse_says_why(plan, reason):
    with pytest.raises(IllegalMove, match=reason):
        line(start(straight(2)), plan)


def test_only_the_seat_to_move_has_a_preview():
    table = start(ROAD, seats=2)
    for seat in (1, None):
        with pytest.raises(IllegalMove, match="not this seat's move"):
            table.rules.preview(table.rules.view(table.state, seat), [])


def test_an_attack_is_played_in_its_safest_order_unless_the_plan_fixes_one():
    table = start(straight(2), bump(1), ROAD).put(1, gear=2)
    assert line(table, "attack 1 2").risk == 0
    assert line(table, "attack 1 2, 1, 2").risk == Fraction(1, 6)


def test_a_plan_made_before_the_roll_keeps_the_clear_gas_die_for_the_jump():
    table = start(straight(2), bump(1), ROAD).put(1, gear=2)
    assert line(table, "attack gas gas, gas, gas").risk == Fraction(1, 36)


def test_once_an_attack_is_rolled_its_risk_is_none_or_certain():
    table = start(straight(2), bump(1), ROAD).put(1, gear=2).attack("gas gas!")
    assert (line(table, "gas hazard, gas").risk, line(table, "gas, gas hazard").risk) == (0, 1)


def test_a_loss_counts_even_if_a_third_flat_retires_the_car_first():
    table = start(straight(2), corner(1, shortcut=3), ROAD).put(flats=2).drive("1!, 2!")
    assert line(table, "3 shortcut").risk == Fraction(1, 3)


def test_a_flat_that_takes_the_planned_gas_die_ends_the_line_safely():
    table = start(straight(2), corner(1, shortcut=3), ROAD).put(flats=1, markers=1)
    risk = line(table.drive("1!, 2!"), "3 shortcut secured, gas").risk
    assert risk == Fraction(8, 10) * Fraction(1, 6)


def test_the_sisu_question_has_a_preview_too():
    table = start(ROAD, sisu=True).drive("1!, 2!, 3!")
    assert (line(table, "sisu").risk, line(table, "keep sisu").risk) == (0, 1)


def random_plan(rules, view, chance):
    """Dice to play one by one, on the road, where no card can cut the line short."""
    plan = []
    while not (found := rules.preview(view, plan)).ends_turn:
        plays = [m for m in rules.choices(found.end) if isinstance(m, Play) and not m.shortcut]
        if not plays or chance.random() < 0.15:
            break
        plan.append(chance.choice(plays))
    return plan, found


def enumerated_risk(rules, view, plan, landings, sisu):
    options, road = rules.setup.options, rules.setup.roads[view.stage]
    sixths = [0 if p.secured or options.shakedown else hazard_faces(options, p.die) for p in plan]

    def loses(faces):
        count, card = view.phase.turn.hazards, sisu
        for hazard, landing in zip(faces, landings, strict=True):
            count += hazard
            slips = view.car.tyres == "asphalt" and road.snowy(landing.space, view.weather)
            if landing.too_fast:
                return True
            if hazard and (landing.trouble == "jump" or count >= (2 if slips else 3)):
                if not card:
                    return True
                count, card = 0, False
        return False

    ways = sum(
        prod(n if hazard else 6 - n for hazard, n in zip(faces, sixths, strict=True))
        for faces in product((False, True), repeat=len(plan))
        if loses(faces)
    )
    return Fraction(ways, 6 ** len(plan))


def test_the_risk_of_any_line_is_that_of_all_its_faces_enumerated():
    chance, risks = Random(1), set()
    for rules, view in decisions(range(100, 125)):
        if isinstance(view.phase, Driving):
            plan, found = random_plan(rules, view, chance)
            assert found.risk == enumerated_risk(rules, view, plan, found.landings, False)
            with_sisu = enumerated_risk(rules, view, plan, found.landings, view.car.sisu)
            assert found.risk_with_sisu == with_sisu
            risks.add(found.risk)
    assert len(risks) > 20
