"""The conformance suite passes every shipped game, and fails broken ones."""

import inspect
import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from pacenote.core.chance import Die, Roll
from pacenote.core.protocol import (
    Decide,
    Decision,
    Entry,
    Measurement,
    Outcome,
    Preview,
    Resignation,
    Result,
    Ruling,
)
from pacenote.kit import ranking
from pacenote.kit.conformance import Conformance
from tests import conformance, toys
from tests.regatta import Regatta, Said, river


class Ours(Conformance):
    """The everyday tests take each game's first course, and start no process."""

    def pytest_generate_tests(self, metafunc):
        if "course" in metafunc.fixturenames:
            first, *rest = self.courses()
            slow = [pytest.param(each, marks=pytest.mark.slow) for each in rest]
            metafunc.parametrize("course", [first, *slow], ids=lambda course: course.name)

    @pytest.mark.slow
    def test_nothing_depends_on_the_hash_seed(self):
        super().test_nothing_depends_on_the_hash_seed()

    def test_no_sealed_order_leaks(self, course):
        steps = (step for match in self.finished(course) for step in match.steps)
        sealing = any(getattr(step.pending, "sealed", False) for step in steps)
        assert bool(self.compare_sealed_orders(course)) == sealing


def kinds_of_input(suite, name):
    (index,) = (n for n, course in enumerate(suite.courses()) if course.name == name)
    return {type(step.given) for match in suite.races(index) for step in match.steps}


class TestRallyman(Ours, conformance.Rallyman):
    pass


class TestGrandPrix(Ours, conformance.GrandPrix):
    pass


class TestBobsleigh(Ours, conformance.Bobsleigh):
    pass


class TestCirque(Ours, conformance.Cirque):
    pass


class TestToy(Ours, conformance.Toy):
    pass


class TestBareRules(Ours):
    """A game that leaves every part to the kit."""

    replayer = (
        "from pacenote.kit.conformance import print_replays; from tests import toys;"
        "print_replays(lambda name: toys.game(toys.Dash))"
    )
    COURSES = (toys.course(toys.Dash, 5),)

    @classmethod
    def courses(cls):
        return cls.COURSES


@pytest.mark.parametrize(
    ("suite", "name", "more"),
    [
        (TestToy, "Reach", set()),
        (TestBobsleigh, "Silver Horn", {Entry}),
        (TestCirque, "Emerald Hell", {Entry, Measurement}),
    ],
)
def test_the_races_of_a_game_with_a_referee_hold_every_kind_of_input(suite, name, more):
    assert kinds_of_input(suite, name) == {Decision, Outcome, Resignation, Ruling} | more


class ShowsOrders(Regatta):
    def view(self, state, seat):
        return replace(super().view(state, seat), orders=state.orders)


class HintsInItsOrder(Regatta):
    """Subtler: the seats that it still waits for are listed backwards after a sealed 3."""

    def _waiting(self, state):
        return super()._waiting(state)[:: -1 if 3 in dict(state.orders).values() else 1]


class RollsForItself(Regatta):
    def apply(self, state, given):
        after, events = super().apply(state, given)
        return after, [*events, Said(f"A gull cries {random.random()}.")]


class ListsItsPlaces(Regatta):
    def view(self, state, seat):
        return replace(super().view(state, seat), places=list(state.places))


class ListsTheWinnerLast(Regatta):
    def pending(self, state):
        due = super().pending(state)
        return Result(due.standings[::-1]) if isinstance(due, Result) else due


class MisreadsMoves(Regatta):
    def read_move(self, text):
        return 1


class IgnoresStrayRolls(Regatta):
    def apply(self, state, given):
        stray = isinstance(given, Outcome) and not state.windy
        return (state, []) if stray else super().apply(state, given)


class OffersToEverybody(Regatta):
    def choices(self, view):
        return 1, 2, 3


class HasAWeightlessFace(toys.Dash):
    def pending(self, state):
        due = super().pending(state)
        loaded = Roll("dash", 0, (Die("the die", ("far", "slip"), (1, 0)),))
        return loaded if isinstance(due, Roll) else due


class RisksTooMuch(toys.Dash):
    def preview(self, view, plan):
        return Preview(Fraction(3, 2))


class LetsEverybodyFinish(toys.Dash):
    def pending(self, state):
        due = super().pending(state)
        return ranking(state.spaces) if isinstance(due, Result) else due


class NamesOneSeat(toys.Dash):
    def pending(self, state):
        return Decide(state.turn)


class NeverEnds(toys.Dash):
    def pending(self, state):
        return super().pending(replace(state, spaces=(0,) * self.seats))


BROKEN = [
    (river(ShowsOrders), "no_sealed_order", "sealed order leaks"),
    (river(HintsInItsOrder), "no_sealed_order", "sealed order leaks"),
    (river(RollsForItself), "states_and_views", "leave chance to a Roll"),
    (river(ListsItsPlaces), "states_and_views", "frozen structs and tuples.*View.places"),
    (river(ListsTheWinnerLast), "a_race_ends", "List the winner first"),
    (river(MisreadsMoves), "every_choice", "misreads 'row 2'"),
    (river(MisreadsMoves), "every_step", "mend its notation"),
    (river(MisreadsMoves), "a_record_replays", "replays differently|cannot|not allowed"),
    (river(IgnoresStrayRolls), "illegal_input", "Raise IllegalMove for Outcome"),
    (river(OffersToEverybody), "only_running", "Give `choices` to"),
    (toys.course(HasAWeightlessFace, 9), "weights", "whole number above 0"),
    (toys.course(RisksTooMuch, 9), "every_choice", "risk from 0 to 1"),
    (toys.course(LetsEverybodyFinish, 9), "a_race_ends", "Give `ranking` its `finish`"),
    (toys.course(NamesOneSeat, 9), "a_race_ends", "a tuple of seats"),
    (toys.course(NeverEnds, 9), "a_race_ends", "turn limit"),
    (toys.course(toys.Blindfold, 9), "the_coach", "Define `imagine`"),
]


@pytest.mark.parametrize(("course", "test", "cure"), BROKEN, ids=[case[2] for case in BROKEN])
def test_a_broken_game_fails_and_is_told_what_to_mend(course, test, cure):
    class Broken(Conformance):
        courses = classmethod(lambda cls: [course])

    (check,) = (m for name, m in inspect.getmembers(Broken()) if name.startswith(f"test_{test}"))
    with pytest.raises((AssertionError, ValueError), match=cure):
        check(course)
