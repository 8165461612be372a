"""Playing for the win, held to a plain search of the rules engine."""

from itertools import count, islice
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.hints import tips
from pacenote.analysis.regret import Regret
from pacenote.analysis.review import review
from pacenote.analysis.training.form import race_form
from pacenote.analysis.training.puzzles import grade
from pacenote.core.chance import Roll
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision, Outcome
from pacenote.files.courses import shipped_course
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.position import Position, state_at
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.solver.plan import plan_for
from pacenote.games.rallyman.solver.winning import tables
from pacenote.games.rallyman.state import Car, StageTime
from tests.games.rallyman.chance_search import ChanceSearch
from tests.games.rallyman.generated import odd_rules, play_out
from tests.games.rallyman.solver.test_against_the_engine import slow
from tests.games.rallyman.solver.test_positions import FARM_LANE, any_position
from tests.games.rallyman.solver.test_target import small
from tests.games.rallyman.table import read_rally

FIRST_GEAR = shipped_course("first-gear")


def duel(alone):
    return Rallyman(alone.setup.rally, alone.setup.options, 2)


def against(state, seconds):
    """Add a rival who has finished in this time."""
    rival = Car(status="finished", times=(StageTime(seconds, ()),))
    return replace(state, cars=(*state.cars, rival), order=(1, 0))


def farm_lane(**options):
    alone = Rallyman(read_rally(FARM_LANE), Options(sisu=False, **options), 1)
    return alone, state_at(alone.setup, Position(), "asphalt")


@pytest.mark.parametrize("seed", [1, 2, *range(6, 14), *map(slow, (0, 3, 4, 5, *range(14, 24)))])
def test_with_the_rivals_time_in_every_move_has_the_engines_chance(seed):
    alone, chance = small(seed, 2, 1), Random(seed)
    rules, search = duel(alone), ChanceSearch(alone)
    coach, plan = RallyCoach(rules), plan_for(alone.setup.rally, alone.setup.options)
    for _ in range(4):
        states = (state_at(alone.setup, any_position(alone, chance), "asphalt") for _ in count())
        state = next(each for each in states if plan.covers(0, each.car))
        possible = [t for t in range(-10, 300) if search.chance(state, t)] or [100]
        target = chance.choice(possible[:90])
        while state.to_move:
            if isinstance(roll := alone.pending(state), Roll):
                faces = chance.choice([faces for faces, odds in roll.outcomes() if odds])
                state = alone.apply(state, Outcome(faces))[0]
                continue
            winning = coach.winning(rules.view(against(state, target), 0))
            afters = {move: alone.apply(state, Decision(0, move))[0] for move in winning.chances}
            found = {move: search.chance(after, target) for move, after in afters.items()}
            assert winning.chances == pytest.approx(found, abs=1e-9)
            assert next(iter(found.values())) == pytest.approx(max(found.values()), abs=1e-9)
            assert winning.estimate in ("", "an unshuffled deck")
            state = chance.choice(list(afters.values()))


@pytest.mark.parametrize(("target", "chance"), [(42, 0.53), (100, 0.994)])
def test_a_hint_gambles_or_nurses_as_the_time_to_beat_asks(target, chance):
    alone, start = farm_lane()
    rules = duel(alone)
    coach, view = RallyCoach(rules), rules.view(against(start, target), 0)
    first, *others = tips(coach, view)
    assert first.winning == pytest.approx(chance, abs=0.005)
    assert first.to_win.endswith("to win, exact")
    assert all(tip.winning <= first.winning for tip in others)
    assert rules.write_move(coach.best(view)) == first.move


def test_with_the_rivals_time_in_best_makes_the_exact_hints_move():
    alone = Rallyman(FIRST_GEAR.layout, Options(), 1)
    rules = duel(alone)
    coach, bot = RallyCoach(rules), GAME.bots["best"](rules)
    start = state_at(alone.setup, Position(space=21, gear=3, markers=7), "asphalt")
    for target in range(15, 100, 7):
        view = rules.view(against(start, target), 0)
        winning = coach.winning(view)
        assert winning.estimate == ""
        assert bot.choose(view, Random(0)) == next(iter(winning.chances))


def test_dirt_that_a_rival_left_is_solved_with_the_rest():
    alone = Rallyman(FIRST_GEAR.layout, Options(), 1)
    rules, road = duel(alone), alone.setup.roads[0]
    dirt = tuple(sorted({space.place for space in road.spaces if space.kind == "shortcut"}))
    clean = against(state_at(alone.setup, Position(), "asphalt"), 92)
    on_clean, on_dirt = (
        RallyCoach(rules).winning(rules.view(state, 0))
        for state in (clean, replace(clean, dirt=dirt))
    )
    assert on_dirt.estimate == ""
    assert max(on_dirt.chances.values()) < max(on_clean.chances.values())


def test_what_would_not_fit_falls_back_to_a_labelled_estimate_in_the_order_of_seconds(monkeypatch):
    monkeypatch.setattr(tables, "MOST_BYTES", 0)
    monkeypatch.setattr(tables, "compile_kernels", lambda: None)
    alone, start = farm_lane(loss_seconds=61)
    rules = duel(alone)
    coach, view = RallyCoach(rules), rules.view(against(start, 60), 0)
    winning = coach.winning(view)
    assert (winning.estimate, winning.decides) == ("from expected times", False)
    assert list(winning.chances) == [move for move, _ in coach.rank(view)]
    assert coach.best(view) == coach.rank(view)[0][0]


@pytest.mark.parametrize("seed", [*range(500, 503), *map(slow, range(503, 516))])
def test_four_cars_on_an_odd_rally_have_a_chance_for_every_legal_move(seed):
    odd = odd_rules(seed).setup
    rules = Rallyman(odd.rally, odd.options, 4)
    coach, asked = RallyCoach(rules), 0
    bots = [GAME.bots[name](rules) for name in ("best", "club", "random", "best")]
    for state, given, *_ in islice(play_out(rules, seed, bots), 0, None, 5):
        if isinstance(given, Decision):
            view, asked = rules.view(state, given.seat), asked + 1
            chances = coach.winning(view).chances
            assert set(chances) == set(rules.choices(view))
            assert all(0 <= each <= 1 for each in chances.values())
            assert coach.advise(view, 1)[0].move == next(iter(chances))
    assert asked


def raced(seed, *bots, course=FIRST_GEAR):
    seats = [Seat(f"{bot} {number}", bot) for number, bot in enumerate(bots)]
    match = Match(course, Options(), seats, Dice.seeded(seed))
    list(match.run())
    return match


def tried_again(match, graded):
    given, earlier = match.steps[graded.step].given, match.snapshot()
    earlier.rewind(graded.step)
    return grade(earlier, given.seat, [given.move])


def test_a_car_alone_is_told_no_chance():
    match = raced(1, "club")
    assert {each.winning for each in review(match)[0].decisions} == {None}


def test_seconds_given_for_the_win_are_counted_and_are_no_mistake():
    given = []
    for seed in range(4):
        match = raced(seed, "club", "best")
        for each in review(match):
            assert each.expected + each.lost + each.luck + each.rest == pytest.approx(each.actual)
            assert each.lost == pytest.approx(sum(it.lost for it in each.decisions))
            assert all(0 <= it.winning <= 1 for it in each.decisions)
        assert not each.slips
        given += [(match, each, it) for it in each.decisions if it.lost >= match.coach.mistake]
    match, account, graded = next(each for each in given if each[2].grade == "best")
    remark = Debrief(match).remark(account, graded)
    assert (remark.better, remark.fault) == ("", "")
    assert "to win" in remark.stakes
    assert any("well spent" in note for note in Debrief(match).notes(account))
    assert tried_again(match, graded).right
    assert race_form(match, account).lost <= account.lost - graded.lost + 1e-9
    assert Regret.of(account, "seconds").lost.mean <= account.lost - graded.lost + 1e-9


def test_the_quickest_move_is_an_error_where_it_throws_the_win_away():
    for seed in range(40):
        match = Match(FIRST_GEAR, Options(), [Seat("Club", "club"), Seat("Ann")], Dice.seeded(seed))
        while list(match.run()) is not None and not match.finished:
            match.play(Decision(1, match.coach.rank(match.view(1))[0][0]))
        if slips := (account := review(match)[1]).slips:
            break
    assert account.lost == 0
    assert slips[0].winning < slips[0].best_winning
    remark = Debrief(match).remark(account, slips[0])
    assert remark.better
    assert "with the better move" in remark.stakes
    again = tried_again(match, slips[0])
    assert (again.right, again.cost) == (False, 0)
    assert again.risked == pytest.approx(slips[0].best_winning - slips[0].winning)


def test_a_lost_race_is_graded_by_its_seconds():
    careless = review(raced(5, "best", "random"))[1]
    hopeless = [each for each in careless.decisions if each.best_winning == 0 and each.lost > 12]
    assert {each.grade for each in hopeless} == {"blunder"}


def test_before_the_last_stage_a_chance_is_an_estimate_and_seconds_decide():
    course = shipped_course("tour-des-vignes")
    match = Match(course, Options(), [Seat("Ann"), Seat("Bo")], Dice.seeded(1))
    first, second = tips(match.coach, match.view(0))
    assert first.winning == pytest.approx(0.5)
    assert second.winning < first.winning
    assert "estimated" in first.to_win
