"""A position's code, what is refused, and what `solve` says of one."""

from random import Random

import pytest

import pacenote
from pacenote.analysis import hints
from pacenote.analysis.training.lines import set_up, take_step
from pacenote.core.errors import BadInput
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.state import Ordering
from tests.games.bobsleigh.ice import KINDS, Ice
from tests.games.bobsleigh.solver.test_one_run import every_sheet

THREE = "easy combination low"


def code_of(match, seat=0):
    return GAME.positions.write(match.rules, match.state, seat)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("", "run=1,points=15"),
        (" Run = 3  C2=5+1+3, cut=4,c1=no", "run=3,points=15,cut=4,c2=135"),
        ("points=3,run=4,c3=662", "run=4,points=3,c3=26"),
        ("run=2,c1=3,last=p1!/-t/25s/2s", "run=2,points=15,c1=3,last=P1!/-T/25S/2S"),
    ],
)
def test_a_code_is_read_as_typed_and_written_one_way(typed, written):
    assert code_of(set_up(Ice(THREE), typed)) == written == code_of(set_up(Ice(THREE), written))


@pytest.mark.parametrize(
    ("code", "field", "cure"),
    [
        ("run=5", "run", "1 to 4"),
        ("run=0", "run", "1 to 4"),
        ("points=2", "points", "3 to 99"),
        ("cut=1", "cut", "later run"),
        ("run=2,cut=3", "cut", "0 to 2"),
        ("run=2,cut=-1", "cut", "0 to 2"),
        ("run=4,points=4,cut=1", "cut", "more points"),
        ("c1=3", "c1", "later run"),
        ("run=2,c3=12", "c3", "1 at most"),
        ("run=2,c2=123", "c2", "2 at most"),
        ("run=4,c1=6", "c1", "from 2 to 5"),
        ("run=4,c3=7", "c3", "as 35"),
        ("run=4,c4=1", "c4", "c3"),
        ("last=3S/3S/3S", "last", "later run"),
        ("run=2,last=P4/3S/3S/3S", "last", "Spend 3 fewer"),
        ("run=2,last=3S", "last", "each corner"),
        ("run=2,last=fast", "last", "P2/3S"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field_and_the_cure(code, field, cure):
    with pytest.raises(BadInput) as refused:
        set_up(Ice(THREE), code)
    assert field in str(refused.value)
    assert cure in str(refused.value)


@pytest.mark.parametrize("seed", range(6))
def test_every_position_of_a_race_has_a_code_with_the_same_time_to_come(seed):
    options = {"runs": 3, "points": 9, "crash": "penalty", "pace": ("push", "flat")[seed % 2]}
    ice = Ice(THREE, ["bot:random", "bot:club"], seed=seed, **options)
    for step in list(ice.run()):
        for seat, team in enumerate(step.before.teams):
            code = GAME.positions.write(ice.rules, step.before, seat)
            assert bool(code) == isinstance(step.before.phase, Ordering)
            if code and not step.before.sealed[seat]:
                there, value = set_up(ice, code), ice.coach.value(step.before, seat)
                to_come = there.coach.value(there.state, 0)
                assert to_come.amount == pytest.approx(value.amount - team.bobs[0].total / 100)
                assert bool(to_come.estimate) == (step.before.run < 2)
                dials = GAME.positions.dials(there.rules, there.state, 0)
                assert all(dial.value in dial.choices for dial in dials)
                assert code_of(set_up(ice, ",".join(f"{d.name}={d.value}" for d in dials))) == code


def test_a_second_bob_that_leads_is_written_with_its_own_points():
    ice = Ice(THREE).race("3 2+5 2", "3S 25S 2S; bob 2 P1! 3S 2S 1S")
    assert code_of(ice) == "run=2,points=12,cut=1,c1=3,c2=2"


def test_a_run_from_a_position_leads_to_the_next_position_and_then_the_finish():
    match = set_up(Ice(THREE), "run=3,cut=2,c1=4")
    for text in ("P1! -S 25S 2S", "3", "2,6", "2"):
        take_step(match, 0, text)
    assert code_of(match) == "run=4,points=15,cut=3,c1=4,c2=2,c3=2"
    for text in ("nmr", "4", "2,5", "2"):
        take_step(match, 0, text)
    assert match.pending.standings[0].seconds == pytest.approx(4 * 4.97 + 4 * 4.96)


@pytest.mark.parametrize("seed", range(6))
def test_a_last_run_is_solved_as_trying_every_order_in_the_engine_solves_it(seed):
    chance = Random(seed)
    ice = Ice(KINDS[seed], pace=("push", "momentum", "flat")[seed % 3])
    code = f"run=4,points={chance.randint(2, 4)},cut=1,c1={chance.randint(2, 5)}"
    found = pacenote.solve(ice.course, options={"pace": ice.options.pace}, position=code)
    there = set_up(ice, code)
    means = dict(every_sheet(there.rules, there.state, 5))
    assert found.exact
    assert found.expected_seconds == pytest.approx(min(means.values()), abs=1e-9)
    listed = {there.rules.read_move(each["move"]): each["cost"] for each in found.details["moves"]}
    assert len(listed) > 1
    for sheet in listed.keys() & means.keys():
        push = sheet.bobs[0][1].push
        least = min(mean for other, mean in means.items() if other.bobs[0][1].push == push)
        assert listed[sheet] == pytest.approx(least - found.expected_seconds, abs=1e-9)


@pytest.mark.parametrize(("run", "estimate"), [(4, None), (3, "later runs")])
def test_solve_lists_what_the_board_does_and_says_that_it_is_not_all(run, estimate):
    ice, code = Ice(shipped_course("larch-hollow")), f"run={run},points=15,cut=3,c2=25"
    found, there = pacenote.solve("larch-hollow", position=code), set_up(ice, code)
    tips = hints.tips(there.coach, there.view(0), 200)
    moves = [(each["move"], each["cost"]) for each in found.details["moves"]]
    assert moves == [(tip.move, tip.cost) for tip in tips]
    assert found.expected_seconds == pytest.approx(there.coach.value(there.state, 0).amount)
    assert (found.estimate, found.details["every_move"]) == (estimate, False)


def test_of_equal_orders_the_coach_names_those_nearest_to_the_last():
    for number in (3, 4):
        match = set_up(Ice("standard"), f"run=4,points=2,last=P1/{number}S")
        assert match.rules.write_move(match.coach.best(match.view(0))) == f"P1 {number}S"


def test_the_board_prices_the_other_line_at_each_corner():
    match = set_up(Ice("easy"), "run=4,points=1,c1=34")
    chart = GAME.ui.coaching.chart(match, match.view(0), "corners").html
    assert all(words in chart for words in ("4.99 s", "3★ 4★ tight", "67%", "+0.003 s"))
