"""Two courses or sets of options: what differs, and how surely."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pacenote.analysis.comparison import Pairing, Pairs
from pacenote.analysis.simulation import INTERRUPTED, MOST_RACES, check_size, run
from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import Course
from pacenote.files.options import load_options, overlaid
from pacenote.kit.registry import game_of
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.seats import SeatsGiven, read_bots
from pacenote.library.simulation import Interrupted, setup_of

DEFAULT_BOTS = "best,novice"

Verdict = Literal["differs", "perhaps", "no sign", "same"]


@dataclass(frozen=True, kw_only=True)
class Difference:
    """This compares one measure, as its mean for a race on each side."""

    measure: str
    unit: Literal["share", "seconds", "number"]
    pairs: int
    """In so many both races had it: a race that nobody finishes has no winning time."""
    a: float
    b: float
    change: float
    """It is `b` less `a`."""
    low: float
    high: float
    """With `low`, it makes a 95% interval for the change."""
    p: float
    """Luck alone would show as much this often, allowing for the number of measures."""
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Comparison:
    game: str
    course_a: str
    course_b: str
    bots: tuple[str, ...]
    seed: int
    races: int
    """So many were run on each side."""
    differences: tuple[Difference, ...]
    stopped: str | None = None
    """It says why fewer races were run than were asked for."""


def compare(
    a: Course | FilePath,
    b: Course | FilePath | None = None,
    *,
    bots: SeatsGiven = DEFAULT_BOTS,
    races: int = 200,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    options_a: Mapping[str, object] | None = None,
    options_b: Mapping[str, object] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Run each race on both sides, with the same seed and seats. Unlike bots rotate their seats.

    Without `b`, both sides race on `a`. Each side's own options go over the shared `options`.
    """
    first = as_course(a)
    second = first if b is None else as_course(b)
    game, other = game_of(first), game_of(second)
    if other is not game:
        problem = f"one course is for {game.title}, and the other for {other.title}"
        raise BadInput(problem, "Compare two courses of one game")
    if races < 2:
        raise BadInput(f"{quoted(races)} is too few", f"Give 2 to {MOST_RACES:,}", "races")
    check_size(races, workers, scheduler)
    seed = secrets.randbelow(10**9) if seed is None else seed
    setups = []
    for side, course, own in (("A", first, options_a), ("B", second, options_b)):
        with at(f"side {side}" if own or b else ""):
            chosen = load_options(game, overlaid(options or {}, own or {}))
            lineup = read_bots(game, chosen, bots)
            setups.append(setup_of(course, chosen, lineup, seed, rotate=True))
    pairing = Pairing(setups[0], setups[1], lineup.labels, races)
    done = run(pairing, workers, scheduler, lambda _, total: progress and progress(total.races))
    result = Comparison(
        game=game.name,
        course_a=first.name,
        course_b=second.name,
        bots=lineup.labels,
        seed=seed,
        races=done.total.races,
        differences=tuple(_differences(done.total)),
        stopped=done.stopped or None,
    )
    if done.stopped == INTERRUPTED:
        raise Interrupted(result)
    return result


def _differences(pairs: Pairs) -> Iterator[Difference]:
    from pacenote.analysis.evidence import DOUBT, allowing_for_many, mean

    sums = pairs.sums
    metrics = [metric for metric in sorted(sums["pairs"]) if pairs.counted(metric) > 1]
    changes, ps = [], []
    for metric in metrics:
        total = Fraction(sums["b"][metric] - sums["a"][metric])
        change, p = mean(pairs.counted(metric), total, sums["squares"][metric])
        changes.append(change)
        # If only a few pairs differ, luck would often put them all on one side.
        ps.append(min(1, max(p, 2.0 ** (1 - sums["unequal"][metric]))))
    for metric, change, alone, p in zip(metrics, changes, ps, allowing_for_many(ps), strict=True):
        counted = pairs.counted(metric)
        verdict: Verdict = "differs" if p < DOUBT else "perhaps" if alone < DOUBT else "no sign"
        yield Difference(
            measure=metric.name,
            unit=metric.unit,
            pairs=counted,
            a=float(sums["a"][metric] / counted),
            b=float(sums["b"][metric] / counted),
            change=change.value,
            low=change.low,
            high=change.high,
            p=p,
            verdict=verdict if sums["unequal"][metric] else "same",
        )
