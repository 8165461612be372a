"""How fair Le Grand Cirque's pack is between `club` bots, and what their races are like.

    python benchmarks/cirque_balance.py [--races N] [--seed N] [--course COURSE] [--standing]
                                        [--workers N] [FIELD ...]

seven, five   one of each category, all Medium. The races are those of `simulate` with that seed.
small, large  the seven, all of that size
sizes         two categories in all three sizes, through every pair of categories
redliner      the five, of which each in turn redlines whenever it can
crowd         24 pilots: every conveyance of the gallery, and three more Medium ones
start         the crowd, stopped after turn 2

Both of the last two tell how many are over the starting line by the end of turn 2. The crowd also
tells who wins by thirds of the grid, and by thirds of the order of turn 1's cards.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, product
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from pacenote.analysis.simulation import RaceSetup
from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.files.courses import load_course
from pacenote.files.options import load_options
from pacenote.games.cirque.bots.club import Club
from pacenote.games.cirque.events import CardTurned, LinedUp
from pacenote.games.cirque.moves import Act, Move
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table.body import nose
from pacenote.games.cirque.table.gates import Gate
from pacenote.library.seats import read_bots

FIELDS = ("seven", "five", "small", "large", "sizes", "redliner", "crowd", "start")
CROWDS = ("crowd", "start")
PAIRS = list(combinations(CATEGORIES, 2))


class Race(NamedTuple):
    winner: str | None
    """Its label, if anybody reached the finish."""
    turns: int
    energy: int
    out: float
    over: float
    """The share of the field whose noses were over the starting line after turn 2."""
    place: int
    """The winner's on the grid, from 0."""
    card: int
    """How many pilots' cards came before the winner's in turn 1."""
    gates: list[int]
    """Those that each pilot still racing had passed at the end."""


class Redliner(Club):
    """Plots as `club` does, and rests only when it cannot redline."""

    def act(self, state: State, seat: int, chance: Random) -> Move:
        def rank(action):
            return action.strain == "redline", action.reserve == "refill", action.energy

        return Act(max(self.allowed(state, seat), key=rank).name)


def line_up(field: str, number: int) -> list[tuple[str, str]]:
    """Each seat's label, and its conveyance."""
    if field == "sizes":
        return [(size, f"{size}-{each}") for size in SIZES for each in PAIRS[number % len(PAIRS)]]
    if field in CROWDS:
        kinds = [*product(SIZES, CATEGORIES), *product(["medium"], CATEGORIES[:3])]
        return [(f"{size} {category}", f"{size}-{category}") for size, category in kinds]
    if field == "redliner":
        labels = ("redliner" if seat == number % 5 else "the other four" for seat in range(5))
        return list(zip(labels, CATEGORIES, strict=False))
    size = f"{field}-" if field in SIZES else ""
    return [(each, size + each) for each in CATEGORIES[: 5 if field == "five" else 7]]


@cache
def entry(
    name: str, pack: str | None, standing: bool, kinds: tuple[str, ...], seed: int
) -> RaceSetup:
    course = load_course(name)
    game = course.definition
    options = load_options(game, {"rolling_start": not standing} | ({"pack": pack} if pack else {}))
    field = read_bots(game, options, [f"club:{kind}" for kind in kinds])
    return RaceSetup(course, options, field.seats, seed, field.picks)


def race(args: argparse.Namespace, field: str, number: int) -> Race:
    labels, kinds = zip(*line_up(field, number), strict=True)
    match = entry(args.course, args.pack, args.standing, kinds, args.seed).match(number)
    redliner = Redliner(match.rules)
    over = None
    while not match.finished:
        if over is None and match.state.turn > 2:
            over = over_the_line(match)
            if field == "start":
                return Race(None, 2, 0, 0, over, 0, 0, [])
        if (seat := match.bot_to_move()) is None:
            match.routine()
        elif labels[seat] == "redliner":
            match.play(Decision(seat, redliner.choose(match.view(seat), Random(0))))
        else:
            match.play(match.bot_decision(seat))
    first, pilots = match.pending.standings[0], match.state.pilots
    out = fmean(bool(row.reason) for row in match.pending.standings)
    winner = labels[first.seat] if first.finished else None
    told = [event for step in match.steps for event in step.events]
    grid = next(event.seats for event in told if isinstance(event, LinedUp))
    cards = [event.seat for event in told if isinstance(event, CardTurned)]
    return Race(
        winner, match.state.turn, pilots[first.seat].in_hand, out, over or 0,
        grid.index(first.seat), cards.index(first.seat), [p.gates for p in pilots if p.racing],
    )  # fmt: skip


def over_the_line(match: Match) -> float:
    """A pilot who is already out counts as not over."""
    line = Gate.of(match.rules.setup.circuit.start)
    return fmean(
        bool(pilot.pose and (pilot.gates or line.beyond(*nose(pilot.pose)) >= 0))
        for pilot in match.state.pilots
    )


def share_of(wins: int, races: int) -> str:
    share = wins / races
    return f"{share:6.1%} ± {1.96 * sqrt(share * (1 - share) / races):.1%}"


def tell_start(field: str, races: list[Race]) -> None:
    over = fmean(each.over for each in races)
    print(f"{field}: {over:.1%} were over the line after turn 2, in {len(races)} races")
    if field == "crowd":
        for what, order in (("grid", "place"), ("first cards", "card")):
            thirds = Counter(getattr(each, order) // 8 for each in races if each.winner)
            shares = (share_of(thirds[third], len(races)) for third in range(3))
            print(f"  wins by thirds of the {what}:", ",".join(shares))
        gates = [passed for each in races for passed in each.gates]
        print(
            f"  at the end the median pilot had passed {median(gates):.0f} gates,"
            f" and {fmean(not passed for passed in gates):.1%} had passed none"
        )


def tell(field: str, races: list[Race]) -> None:
    won = [each for each in races if each.winner]
    turns = [each.turns for each in races]
    low, *_, high = quantiles(turns, n=20, method="inclusive")
    print(
        f"{field}: {len(won)} of {len(races)} races ended at the finish, after {fmean(turns):.1f}"
        f" turns (90% from {low:.0f} to {high:.0f}); {fmean(r.out for r in races):.1%} went out"
    )
    wins = Counter(each.winner for each in won)
    for label in dict(line_up(field, 0)):
        left = [each.energy for each in won if each.winner == label]
        energy = f", with {fmean(left):.1f} EP left" if left else ""
        print(f"  {label:<20}{share_of(wins[label], len(races))}{energy}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("fields", nargs="*", default=["seven", "redliner"], metavar="FIELD")
    parser.add_argument("--races", type=int, default=40, help="for each field, two or more")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--course", default="cirque", help="a shipped name or a file")
    parser.add_argument("--pack", help="a rules pack's file")
    parser.add_argument("--standing", action="store_true", help="without the rolling start")
    parser.add_argument("--workers", type=int, help="one for each core, if left out")
    args = parser.parse_args()
    if args.races < 2 or not set(args.fields) <= set(FIELDS):
        parser.error(f"give two races or more, and fields from {', '.join(FIELDS)}")
    print(load_course(args.course).name)
    with ProcessPoolExecutor(args.workers) as pool:
        for field in args.fields:
            races = list(pool.map(partial(race, args, field), range(args.races), chunksize=5))
            if field in CROWDS:
                tell_start(field, races)
            if field != "start":
                tell(field, races)


if __name__ == "__main__":
    main()
