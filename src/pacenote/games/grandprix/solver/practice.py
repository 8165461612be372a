"""Duels between two best drivers show how a track races. The same track gives the same."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Event, Input, Outcome
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.events import Crashed, Drove, StickerPlaced, Stopped
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.solver import tables
from pacenote.games.grandprix.state import Choosing, Over
from pacenote.kit.solving.cache import Tables
from pacenote.kit.solving.progress import report

LONGEST_SOLVED = 100
"""A longer duel takes too long to solve after every change, so each car drives as if alone."""
_SPACES_DRIVEN = 15_000
_MOST_DUELS = 500


@dataclass
class Practice:
    duels: int
    pole_score: float | None
    """It is exact, and given where the duel was solved."""
    rounds: list[int] = field(default_factory=list)
    """Each duel that somebody won has one."""
    entered: Counter[int] = field(default_factory=Counter)
    fast: Counter[int] = field(default_factory=Counter)
    """It counts entries at High Speed. Like the other counts, it is by space."""
    crashes: Counter[int] = field(default_factory=Counter)
    stops: Counter[int] = field(default_factory=Counter)


def practise(track: Track) -> Practice:
    """The tables are not cached, since a stream of drafts would push out those of races."""
    rules, exact = GrandPrix(track, Options(grid="seats"), 2), track.length <= LONGEST_SOLVED
    solved, chance = tables.solved(track, exact), Random(0)
    score = tables.scores(solved, rules.opening(), 0)[0] if exact else None
    practice = Practice(min(_MOST_DUELS, max(_SPACES_DRIVEN // track.length, 50)), score)
    for number in range(practice.duels):
        report("Driving practice duels", number / practice.duels)
        _duel(rules, solved, chance, practice)
    report("Driving practice duels", 1)
    return practice


def _duel(rules: GrandPrix, solved: Tables, chance: Random, practice: Practice) -> None:
    state, events = rules.opening(), list[Event]()
    while not isinstance(phase := state.phase, Over):
        given: Input
        if isinstance(phase, Choosing):
            given = Decision(phase.driver, tables.speed(solved, state, phase))
        else:
            roll = rules.pending(state)
            assert isinstance(roll, Roll)
            given = Outcome(tuple(die.face_at(chance.getrandbits(64)) for die in roll.dice))
        state, happened = rules.apply(state, given)
        events += happened
    if phase.winner is not None:
        practice.rounds.append(state.round)
    fast = False
    for event in events:
        match event:
            case StickerPlaced(speed=speed):
                fast = speed == "high"
            case Drove(source=source, target=target, free=False):
                practice.entered.update(range(source + 1, target + 1))
                practice.fast.update(range(source + 1, target + 1) if fast else ())
            case Crashed(space=space):
                practice.crashes[space] += 1
            case Stopped(space=space):
                practice.stops[space] += 1
