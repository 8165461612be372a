"""What every game must do, as tests for pytest. Each failure says what to mend.

from pacenote.kit.conformance import Conformance

class TestRegatta(Conformance):
    game = "regatta"
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import prod
from random import Random
from typing import Any

import msgspec

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.game import BaseGame, Course
from pacenote.core.history import is_sealed
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.options import list_options
from pacenote.core.protocol import (
    Decide,
    Decision,
    Input,
    Measurement,
    Outcome,
    Resignation,
    Result,
    Ruling,
)
from pacenote.core.record import read_record, write_record
from pacenote.core.steps import read_step
from pacenote.files.courses import shipped_course
from pacenote.kit.places import winners
from pacenote.kit.registry import find_game, game_of
from pacenote.kit.rules import SimpleRules
from pacenote.kit.slips import mutable_part, try_out
from pacenote.kit.solving.rollouts import MOST_STEPS, payoffs

SEEDS = range(4)
_MOST_SEATS = 8
"""A game for more than this is tried with half as many: the leak check grows with the cube."""
_MOST_FALLS = 216


def new_match(course: Course, seed: int, bots: Sequence[str] = ()) -> Match:
    """Return a race whose seats go round with the seed. Any seed but 0 draws its options."""
    game, chance = course.definition, Random(f"{course.name} {seed}")
    settings = {
        option.name: chance.choice(option.choices or (True, False))
        for option in list_options(game.options_type)
        if seed and not option.house_rule
    }
    counts = game.seats if game.seats[-1] <= _MOST_SEATS else game.seats[: _MOST_SEATS // 2]
    seats = [
        Seat(f"Driver {number}", bots[number % len(bots)] if bots else None)
        for number in range(counts[-1 - seed % len(counts)])
    ]
    return Match(course, game.options(settings), seats, Dice.seeded(f"secret-seed-{seed}"))


class Conformance:
    """A subclass whose name starts with `Test` races its game at random on each of its courses."""

    game: str
    """It is the name under which the game is installed."""
    seals_again = False
    """It says whether a seat may replace its sealed orders, though it is not waited for."""
    stands_still = False
    """It says whether a move or a roll may leave the state just as it was."""
    replayer = "from pacenote.kit.conformance import print_replays; print_replays()"
    """It is the program that replays records in another process."""

    @classmethod
    def courses(cls) -> Sequence[Course]:
        """Return the courses to race on. By default they are all that the game ships."""
        return [shipped_course(name) for name in find_game(cls.game).courses]

    @staticmethod
    def referee(match: Match, seed: int, chance: Random) -> Input | None:
        """Return a ruling or an entry that is allowed now, if any, and any fact asked by hand."""
        return None

    def pytest_generate_tests(self, metafunc: Any) -> None:
        if "course" in metafunc.fixturenames:
            metafunc.parametrize("course", self.courses(), ids=lambda course: course.name)

    @classmethod
    def race(cls, course: Course, seed: int) -> Match:
        """Return a race that was played to its end at random."""
        match, chance = new_match(course, seed), Random(seed)
        rules = match.rules
        if isinstance(rules, SimpleRules):
            try_out(rules, seed)
        while not isinstance(pending := match.pending, Result):
            assert len(match.steps) < MOST_STEPS, "A race does not end: give it a turn limit."
            running = rules.running(match.state) if rules.takes_resignations else ()
            # In one race of four a seat resigns early on, and in any race one may later.
            if running and (chance.random() < 0.001 or (seed % 4 == 1 and len(match.steps) == 5)):
                match.play(Resignation(chance.choice(running)))
            elif ruled := cls.referee(match, seed, chance):
                match.play(ruled)
            elif isinstance(pending, Decide):
                assert pending.seats, f"`pending` gives a Decide with no seat in {match.state}."
                moves = rules.choices(match.view(seat := chance.choice(pending.seats)))
                assert moves, f"Seat {seat} is asked but has no `choices` in {match.state}."
                match.play(Decision(seat, chance.choice(moves)))
            else:
                match.routine()
        return match

    @classmethod
    @cache
    def races(cls, index: int) -> list[Match]:
        """Return the finished races on one of `courses`, which all the tests share."""
        return [cls.race(cls.courses()[index], seed) for seed in SEEDS]

    def finished(self, course: Course) -> list[Match]:
        return self.races(self.courses().index(course))

    def positions(self, course: Course, one_in: int = 1) -> Iterator[Match]:
        """Replay the races, stopping at one position in so many and at each end."""
        chance = Random(0)
        for seed, raced in enumerate(self.finished(course)):
            match = new_match(course, seed)
            for step in raced.steps:
                if chance.random() * one_in < 1:
                    yield match
                match.play(step.given)
            yield match

    def _may_seal_again(self, match: Match) -> set[int]:
        given = (step.given for step in match.steps[match.sealed_from() :] if self.seals_again)
        sealed = {each.seat for each in given if isinstance(each, Decision)}
        return sealed.intersection(match.rules.running(match.state))

    def _check_change(self, match: Match, given: Input) -> None:
        if match.rules.apply(match.state, given)[0] == match.state and not self.stands_still:
            again = isinstance(given, Decision) and given.seat in self._may_seal_again(match)
            assert again, f"{given} changes nothing. If so, set `stands_still`."

    def test_a_race_ends_with_every_seat_ranked(self, course: Course) -> None:
        for match in self.finished(course):
            assert isinstance(match.pending, Result)
            rows, seats = match.pending.standings, list(range(len(match.seats)))
            places = [row.place for row in rows]
            assert sorted(row.seat for row in rows) == seats, f"Rank each seat once, not {rows}."
            counted = [1 + sum(other < place for other in places) for place in sorted(places)]
            assert places == counted, f"List the winner first, in places {counted}, not {places}."
            assert not match.rules.running(match.state), "`running` must be empty at the end."
            track = match.rules.progress(match.view(None))
            if track and max(track.spaces) >= track.length:
                short = [row for row in rows if track.spaces[row.seat] < track.length]
                cure = "Give `ranking` its `finish`: a seat short of the line has not finished."
                assert not any(row.finished for row in short), cure

    def test_only_running_seats_are_asked_and_have_choices(self, course: Course) -> None:
        for match in self.positions(course):
            rules, asked = match.rules, _asked(match)
            assert set(asked) <= set(rules.running(match.state)), f"`running` lacks one of {asked}."
            # Simple rules are asked for choices only when a seat is due.
            for seat in asked if isinstance(rules, SimpleRules) else _viewers(match):
                offered = bool(rules.choices(match.view(seat)))
                assert offered == (seat in asked), f"Give `choices` to {asked} in {match.state}."

    def test_every_choice_is_accepted_has_a_preview_and_is_read_back(self, course: Course) -> None:
        for match in self.positions(course, one_in=10):
            for seat in _asked(match):
                rules, view = match.rules, match.view(seat)
                moves = rules.choices(view)
                lines = list(map(rules.write_move, moves))
                assert len(set(lines)) == len(lines), f"`write_move` repeats itself in {lines}."
                for move, line in zip(moves, lines, strict=True):
                    assert rules.read_move(line) == move, f"`read_move` misreads {line!r}."
                    self._check_change(match, Decision(seat, move))
                risk = rules.preview(view, moves[:1]).risk
                assert 0 <= risk <= 1, f"`preview` must give a risk from 0 to 1, not {risk}."

    def test_weights_are_positive_and_every_fall_is_accepted(self, course: Course) -> None:
        for match in self.positions(course, one_in=3):
            if isinstance(roll := match.pending, Roll):
                assert roll.dice, f"Give the roll {roll.what!r} at least one die."
                for die in roll.dice:
                    whole = all(type(weight) is int and weight > 0 for weight in die.weights)
                    paired = len(set(die.faces)) == len(die.faces) == len(die.weights) > 0
                    assert whole, f"Make each weight a whole number above 0 in {die}."
                    assert paired, f"Give distinct faces, each with one weight, in {die}."
                for faces in _falls(roll):
                    self._check_change(match, Outcome(faces))

    def test_illegal_input_is_refused_and_changes_nothing(self, course: Course) -> None:
        for match in self.positions(course, one_in=8):
            before = _standing(match)
            for given in _illegal_inputs(match, {*_asked(match), *self._may_seal_again(match)}):
                cure = f"Raise IllegalMove for {given}, saying why"
                assert _refusal(match, given).strip(), f"{cure}, in {before[0]}."
            assert _standing(match) == before, "A refusal changed the state: never change it."

    def test_states_and_views_are_values_and_applying_is_pure(self, course: Course) -> None:
        for match in self.finished(course):
            for number, step in enumerate(match.steps, 1):
                rules, then = match.rules, match.state_at(number)
                state, events = rules.apply(step.before, step.given)
                view = rules.view(state, 0)
                part = mutable_part(state) or mutable_part(view)
                assert not part, f"Build states and views of frozen structs and tuples, not {part}."
                same = {state, view} == {then, rules.view(then, 0)}
                cure = "Keep all that changes in the state, and leave chance to a Roll"
                assert (same, [*events]) == (True, [*step.events]), f"{cure}: {step.given} varies."

    def test_every_step_is_read_back_and_can_be_narrated(self, course: Course) -> None:
        for match in self.finished(course):
            for step in match.steps:
                again = read_step(match.rules, step.pending, text := match.text(step))
                assert again == step.given, f"{text!r} is read back as {again}: mend its notation."
                for line in (text, *match.narrate(step)):
                    assert line.isprintable(), f"Make {line!r} one line of plain text."

    def test_a_record_replays_and_keeps_back_its_seed(self, course: Course) -> None:
        for match in self.positions(course, one_in=600):
            record = write_record(match, private=True)
            copy, public = (_read(each, course) for each in (record, write_record(match)))
            same = (copy.state, write_record(copy, private=True)) == (match.state, record)
            assert same, "A record replays differently: keep all that changes in the state."
            assert len(public.steps) == len(match.open_steps()), "An export loses open steps."
            for seat in _viewers(match):
                shown = str(match.dice.seed) in repr(_known_to(match, seat))
                assert shown == match.finished, "The seed must be shown at the end, and only then."

    def test_no_sealed_order_leaks(self, course: Course) -> None:
        self.compare_sealed_orders(course)

    def compare_sealed_orders(self, course: Course) -> int:
        """Check that nobody can tell what another seals, and return the number of comparisons."""
        made, sealed = 0, (m for m in self.positions(course) if is_sealed(m.pending))
        for match in islice((each for each in sealed if len(_asked(each)) > 1), 0, None, 3):
            for seat in _asked(match):
                others, seen = [other for other in _viewers(match) if other != seat], []
                for move in match.rules.choices(match.view(seat))[:3]:
                    match.play(Decision(seat, move))
                    seen.append([_known_to(match, other) for other in others])
                    match.rewind(len(match.steps) - 1)
                cure = "keep it out of other seats' `view`, and out of `pending`"
                assert all(each == seen[0] for each in seen), f"A sealed order leaks: {cure}."
                made += len(seen) - 1
        return made

    def test_every_bot_plays_legal_moves_and_the_same_ones_again(self, course: Course) -> None:
        bots = tuple(course.definition.bots)
        for seed in range(len(bots)):
            steps = list(new_match(course, seed, bots[seed:] + bots[:seed]).run())
        again = new_match(course, seed, bots[seed:] + bots[:seed])
        assert list(again.run()) == steps, "A bot varies: let it use only the `chance` it is given."
        assert again.finished, "Bots cannot finish a race: it waits for a person."

    def test_the_coach_gives_legal_advice_best_first(self, course: Course) -> None:
        if course.definition.coach is None:
            return
        match = self.finished(course)[0]
        coach, decisions = match.coach, [s for s in match.steps if isinstance(s.given, Decision)]
        # Games differ on the worth of a race that nobody wins.
        if isinstance(result := match.pending, Result) and winners(result.standings):
            for seat, payoff in enumerate(payoffs(result)):
                missed = abs(coach.value(match.state, seat).amount) - abs(payoff)
                assert abs(missed) < 1e-6, "At the end, `value` must be the seat's actual result."
        for step in decisions[:: len(decisions) // 6 + 1]:
            assert isinstance(step.given, Decision)
            advice = coach.advise(match.rules.view(step.before, step.given.seat), 3)
            costs = [coach.behind(each.value.amount, advice[0].value.amount) for each in advice]
            assert advice, "`advise` must give at least one move."
            assert costs == sorted(costs), "`advise` must give the best move first."
            for each in advice:
                match.rules.apply(step.before, Decision(step.given.seat, each.move))
                assert 0 <= each.risk <= 1, f"Give a risk from 0 to 1, not {each.risk}."
                assert each.reason.isprintable(), f"Make {each.reason!r} one line of plain text."

    def test_a_report_is_told_what_happened(self, course: Course) -> None:
        check_playtest(new_match(course, 0, ("random", "novice")))

    def test_a_finishers_stage_times_add_up(self, course: Course) -> None:
        for match in self.finished(course):
            if (stages := game_of(match).stages) is None:
                return
            assert isinstance(match.pending, Result)
            for row in match.pending.standings:
                times, names = stages.times(match, row.seat), stages.names(match)
                assert len(times) <= len(names), "`Stages.times` gives more than there are `names`."
                if row.finished:
                    total = round(sum(time.seconds for time in times), 2)
                    assert len(times) == len(names), "A finisher lacks the time of a stage."
                    assert total == row.seconds, f"{times} do not add up to {row}."

    def test_nothing_depends_on_the_hash_seed(self) -> None:
        course = self.courses()[0]
        records = [write_record(match) for match in self.finished(course)[:2]]
        here = [_replayed(_read(record, course)) for record in records]
        for seed in "12":
            program, settings = [sys.executable, "-c", self.replayer], {"PYTHONHASHSEED": seed}
            there = subprocess.check_output(
                program, input=json.dumps(records), env=os.environ | settings, text=True
            )
            assert json.loads(there) == here, "A race varies: never go through a set unsorted."


def check_playtest(match: Match) -> None:
    """Let a race's bots finish it, and check what the game tells a balance report about it."""
    list(match.run())
    assert isinstance(match.pending, Result)
    playtest = game_of(match).playtest(match.rules)
    setbacks, boards = list(playtest.setbacks(match)), playtest.boards()
    forks = [fork for seat in range(len(match.seats)) for fork in playtest.forks(match, seat)]
    assert playtest.length(match) > 0, "`length` must count at least one turn."
    assert {*(playtest.leaders(match) or ())} <= {*_viewers(match)}, "A leader must be a seat."
    assert all({*fork.taken} <= {*fork.offered} for fork in forks), "Offer whatever is taken."
    for row in match.pending.standings if playtest.setbacks_are else ():
        outs = sum(each.out for each in setbacks if each.seat == row.seat)
        assert outs == bool(row.reason), f"Give one setback that is `out` only if it is: {row}."
    chosen = (choice.place for fork in forks for choice in fork.offered if choice.place)
    for spot in map(playtest.spot, {*chosen, *(each.place for each in setbacks)}):
        point, size = spot.point, boards[spot.board].size
        assert 0 < point.real < size.real, f"{spot} is beside its board."
        assert 0 < point.imag < size.imag, f"{spot} is above or below its board."


def _asked(match: Match) -> tuple[int, ...]:
    return match.pending.seats if isinstance(match.pending, Decide) else ()


def _viewers(match: Match) -> tuple[int | None, ...]:
    return None, *range(len(match.seats))


def _standing(match: Match) -> tuple[object, ...]:
    return repr(match.state), match.pending, len(match.steps), match.rolls


def _known_to(match: Match, seat: int | None) -> object:
    """Return all that a seat, or with None a spectator, can be shown."""
    steps = [(match.text(s), s.events, match.narrate(s)) for s in match.open_steps(seat)]
    return match.view(seat), match.pending, steps, write_record(match)


def _falls(roll: Roll) -> list[tuple[str, ...]]:
    """Return every way that a roll can fall or, for a great handful of dice, a few."""
    if prod(len(die.faces) for die in roll.dice) <= _MOST_FALLS:
        return [faces for faces, _ in roll.outcomes()]
    chance = Random(0)
    return [tuple(chance.choice(die.faces) for die in roll.dice) for _ in range(20)]


def _illegal_inputs(match: Match, allowed: set[int]) -> Iterator[Input]:
    moves = (step.given.move for step in reversed(match.steps) if isinstance(step.given, Decision))
    last_move, seats = next(moves, None), range(-1, len(match.seats) + 1)
    faces = tuple(die.faces[0] for die in getattr(match.pending, "dice", ()))
    yield from (Decision(seat, last_move) for seat in seats if seat not in allowed)
    yield from (Decision(seat, junk) for seat in allowed for junk in (None, "nonsense"))
    yield from (Resignation(s) for s in seats if s not in match.rules.running(match.state))
    yield from (Ruling("nonsense"), Measurement("nonsense"))
    yield from map(Outcome, ((), (*faces[:-1], "nonsense"), (*faces, "clear")))


def _refusal(match: Match, given: Input) -> str:
    try:
        match.play(given)
    except IllegalMove as refusal:
        return refusal.problem
    return ""


def _read(record: str, course: Course) -> Match:
    return read_record(json.loads(record), lambda _name: course.definition)


def _replayed(match: Match) -> str:
    """Return a race's last state and its narration, and a race by the bots on its course."""
    again = new_match(match.course, 0, tuple(match.game.bots))
    told, raced = list(map(match.narrate, match.steps)), list(map(again.text, again.run()))
    return msgspec.json.encode((match.state, told, raced), order="deterministic").decode()


def print_replays(find: Callable[[str], BaseGame] = find_game) -> None:
    """Replay the records on standard input, for a process that has another hash seed."""
    records = map(json.loads, json.load(sys.stdin))
    json.dump([_replayed(read_record(record, find)) for record in records], sys.stdout)
