from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

import pacenote
from pacenote.core.errors import BadInput
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import Leg, Route, Stage, Zone, stage_alone
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Deck, Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.solver import plan
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.solver.winning import tables
from pacenote.kit.solving.progress import watching
from tests.games.rallyman.table import (
    CASES,
    Table,
    corner,
    rally,
    read_rally,
    stage,
    start,
    straight,
)

FARM_LANE = read_rally(CASES / "farm-lane.toml")
TWO_VALLEYS = read_rally(CASES.parent / "games/rallyman/golden/two-valleys.toml")


def farm_lane(seats=1, **options):
    return Table(Rallyman(FARM_LANE, Options(**options), seats)).fit()


def best(table):
    return table.rules.write_move(GAME.bots["best"](table.rules).choose(table.view, Random(0)))


def value(table, seat=0):
    return RallyCoach(table.rules).value(table.state, seat)


def figures(rules, stage=None, tyres=None):
    return {
        each.key: each.value for each in RallyCoach(rules).ask(stage=stage, tyres=tyres).figures
    }


def test_it_fits_tyres_for_every_stage_up_to_the_next_assistance():
    snow = stage(straight(30, snow=True, damage=(2, 2)))
    hazards = {"gear_hazards": (3,) * 5, "gas_hazards": 3}
    assert best(rally(stage(straight(7)), snow, **hazards)) == "tyres asphalt"
    assert best(rally(stage(straight(7), assistance=False), snow, **hazards)) == "tyres snow"


def test_it_keeps_sisu_only_if_a_later_stage_has_more_use_for_it():
    def offered(*later):
        table = rally(stage(straight(12)), *later, sisu=True, loss_seconds=25).fit()
        return best(
            table.put(10, gear=2).drive("3!, 4!, 5!") if later else table.drive("1!, 2!, 3!")
        )

    assert offered() == "sisu"
    assert offered(stage(straight(20))) == "keep sisu"


def test_it_fits_the_spare_on_a_stage_only_if_that_pays():
    def with_a_flat(seconds):
        cut = corner(1, shortcut=3)
        return start(cut, straight(30), spare_seconds=seconds).put("1 shortcut", gear=1, flats=1)

    assert best(with_a_flat(1)) == "spare"
    assert best(with_a_flat(60)) != "spare"


def test_10_2_a_fifth_damage_at_the_finish_matters_only_without_assistance():
    def rolling_on(assistance):
        first = stage(straight(6, damage=(2, 2)), assistance=assistance)
        table = rally(first, stage(straight(3)), gear_hazards=(2,) * 5).fit()
        return best(table.put(4, gear=4, damage=4).drive("gas!, gas!"))

    assert rolling_on(True) == "5"
    assert rolling_on(False) == "stop"


def test_it_sees_that_a_rival_blocks_the_line():
    def before_a_corner(rival):
        table = start(straight(4), corner(2), straight(9), seats=2).put(3, gear=3)
        return table.put(rival, seat=1, gear=1)

    free, blocked = before_a_corner(13), before_a_corner("5 inside")
    assert value(blocked).amount > value(free).amount + 10
    assert value(blocked).estimate == "traffic"
    coach = RallyCoach(blocked.rules)
    assert coach.line(blocked.view, coach.best(blocked.view)).steps[-1].space <= 4


def test_it_brakes_for_dirt_beyond_this_turns_reach():
    table = start(straight(9), corner(4, shortcut=1), straight(9), seats=2, shakedown=True)
    table.put(2, gear=1).put(19, seat=1, gear=1)
    table.state = replace(table.state, dirt=(10, 10, 10))
    coach = RallyCoach(table.rules)
    last = coach.line(table.view, coach.best(table.view)).steps[-1]
    assert last.gear - (10 - last.space) <= 1


def test_an_estimate_says_why():
    assert value(farm_lane()).estimate == ""
    assert value(farm_lane(2)).estimate == "traffic"
    assert value(farm_lane(2, traffic=False)).estimate == "rivals' dirt"
    assert value(farm_lane(2).resign(1)).estimate == ""
    assert value(farm_lane(reshuffle=False)).estimate == "an unshuffled deck"


def test_weather_over_many_zones_is_an_estimate_until_it_is_rolled():
    zones = tuple(Zone(name, (Route("Road", (straight(3),)),)) for name in "ABCD")
    course = Stage("SS", via=tuple(Leg(zone.name, "Road") for zone in zones))
    table = rally(course, zones=zones, weather="variable")
    guess, coach = value(table), RallyCoach(table.rules)
    falls = [
        (coach.value(Table(table.rules).roll(*faces).state, 0), p)
        for faces, p in table.pending.outcomes()
    ]
    assert guess.estimate == "future weather"
    assert {known.estimate for known, _ in falls} == {""}
    assert guess.amount == pytest.approx(sum(known.amount * p for known, p in falls), rel=0.1)


def test_a_stage_too_big_for_memory_is_refused_and_then_estimated(monkeypatch):
    monkeypatch.setattr(plan, "MOST_BYTES", 1000)
    table = farm_lane(spare_seconds=61)
    with pytest.raises(BadInput, match="would not fit in memory"):
        figures(table.rules)
    assert value(table).estimate == "a cap on markers"
    assert value(table).amount == pytest.approx(44.2556, abs=0.001)  # As if there were no securing.
    assert best(table) in table.legal


def test_solving_tells_its_progress_and_leaves_every_coach_ready():
    rules, told = farm_lane(loss_seconds=59).rules, []
    assert not RallyCoach(rules).ready()
    with watching(lambda *news: told.append(news)):
        RallyCoach(rules).prepare()
    assert ("Solving stage 1 on asphalt tyres", 0) in told
    assert told[-1][1] == 1
    tables.compile_kernels()  # With rivals, that is all that a coach needs besides.
    assert RallyCoach(farm_lane(3, loss_seconds=59).rules).ready()


def test_solve_takes_the_better_tyres_unless_told():
    rules = farm_lane().rules
    free, told = figures(rules), figures(rules, 1, "snow")
    assert (free["tyres"], told["tyres"]) == ("asphalt", "snow")
    assert free["expected_seconds"] == pytest.approx(44.1383, abs=0.001)
    assert told["expected_seconds"] == pytest.approx(66.5698, abs=0.001)


def test_solve_takes_a_stage_alone_or_the_whole_rally():
    stages = stage(straight(9)), stage(straight(5), corner(2), straight(4))
    for sisu in (False, True):
        rules = rally(*stages, sisu=sisu).rules
        whole, *each = (figures(rules, number)["expected_seconds"] for number in (None, 1, 2))
        # One Sisu card has to do for both stages.
        assert whole > sum(each) + 0.01 if sisu else whole == pytest.approx(sum(each))


@pytest.mark.parametrize(
    ("number", "tyres", "words"),
    [(2, None, "no stage 2"), (0, None, "no stage 0"), (1, "wet", "wet")],
)
def test_solve_refuses_what_the_rally_lacks(number, tyres, words):
    with pytest.raises(BadInput, match=words):
        figures(farm_lane().rules, number, tyres)


def test_a_stage_alone_is_a_whole_course_with_the_same_road():
    alone = stage_alone(TWO_VALLEYS, 2)
    assert checked(alone, shipped.zones()) == alone
    assert [road.spaces for road in roads(alone)] == [roads(TWO_VALLEYS)[1].spaces]


def test_a_hint_names_the_line_its_risk_and_the_runner_up():
    table = start(straight(12), gear_hazards=(3,) * 5, gas_hazards=6).put(2, gear=3)
    coach = RallyCoach(table.rules)
    first, second = coach.advise(table.view, 2)
    gap = second.value.amount - first.value.amount
    assert first.reason.endswith(f"{gap:.1f} s quicker than the next best.")
    assert second.reason.endswith(f"{gap:.1f} s slower than the best.")
    reasons = {table.rules.write_move(a.move): a for a in coach.advise(table.view, 99)}
    assert reasons["attack 3 4 5"].risk == Fraction(1, 8)
    assert reasons["attack 3 4 5"].reason.startswith(
        "Time attack for 3 markers: 3, 4, 5, to space 5 in 5th; 12.5% to lose control; "
    )


def test_a_hint_warns_of_a_crash_and_of_a_last_flat():
    cuts = corner(1, shortcut=5), straight(1)
    table = start(*cuts, *cuts, *cuts, straight(3), shortcut_cards=Deck(1, 0, 1))
    table.put(4, gear=5, flats=2)
    hints = RallyCoach(table.rules).advise(table.view, 99)
    reasons = {table.rules.write_move(hint.move): hint.reason for hint in hints}
    assert "that retires the car" in reasons["5"]
    assert "50.0% to retire" in reasons["5 shortcut"]


def test_hints_merge_orders_that_come_to_the_same_thing():
    table = start(straight(12)).put(2, gear=3).attack("4 gas")
    coach = RallyCoach(table.rules)
    assert (len(coach.rank(table.view)), len(coach.advise(table.view, 3))) == (2, 1)


def test_the_ideal_line_can_be_driven_in_its_time():
    table = farm_lane()
    notes = RallyCoach(table.rules).pace_notes(1)
    for call in notes.line:
        assert table.car.space == call.start
        dice = [str(step.die or "gas") for step in call.steps]
        if call.attack:
            table.attack(" ".join(sorted(dice)))
        for die, step in zip(dice, call.steps, strict=True):
            table.drive(die + " shortcut" * step.shortcut + " secured" * step.secured)
            assert (table.car.space, table.car.gear) == (step.space, step.gear)
            if step.shortcut:
                table.roll("clean")
        if table.state.to_move and table.state.phase.turn.played:
            table.say("stop")
    assert table.standings[0].seconds == notes.ideal < notes.par


def test_the_spread_of_times_averages_par():
    notes = RallyCoach(farm_lane().rules).pace_notes(1, "snow")
    spread = notes.spread
    mean = sum(seconds * share for seconds, share in spread.times)
    variance = sum((seconds - mean) ** 2 * share for seconds, share in spread.times)
    assert sum(share for _, share in spread.times) + spread.retired == pytest.approx(1)
    assert mean == pytest.approx(notes.par, abs=4 * (variance / spread.drives) ** 0.5)
    assert spread.within(0.1) <= spread.within(0.5) < spread.within(0.99)


def test_the_spread_counts_retirements_and_where_control_goes():
    """Every second die loses control, which is so much cheaper than a card that it is risked."""
    table = start(
        straight(9, snow=True, damage=(2, 2)),
        gear_hazards=(6,) * 5,
        gas_hazards=6,
        loss_cards=((8, 1, 1),) * 5,
        card_seconds=(3600,) * 5,
        time_attack=False,
    )
    spread = RallyCoach(table.rules).pace_notes(1, "asphalt").spread
    assert 0 < spread.retired < 0.05
    assert spread.retired + sum(share for _, share in spread.times) == pytest.approx(1)
    assert (spread.within(0.5), spread.within(1)) == (4 * 60 + 3600, None)
    assert {(2, 1), (4, 1)} <= {(each.space, each.chance) for each in spread.dangers}


def test_on_a_long_rally_best_play_never_retires_on_purpose():
    """Finishing takes well over an hour, and a wreck is to be had in a few turns."""
    bends = (straight(4, damage=(2, 2)), corner(1, damage=(2, 2))) * 3
    table = rally(stage(*bends), stage(*bends), card_seconds=(1800, 1600, 1400, 1200, 1000)).fit()
    assert 3600 < value(table).amount < table.rules.setup.retirement_seconds
    table.put(4, gear=4)
    assert table.drive(best(table)).car.status != "retired"


@pytest.mark.slow
def test_best_finishes_twelve_stages():
    course = CASES / "twelve-stages.toml"
    assert pacenote.solve(course).expected_seconds > 3600
    assert pacenote.Race(course, seats=["best"], seed=1).standings[0].finished
