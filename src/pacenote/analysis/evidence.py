"""Intervals and tests. SciPy is slow to import, so import this late."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from scipy.special import betainc, betaincinv, stdtr, stdtrit

DOUBT = 0.05
"""Intervals are 95%, and a whole report or comparison has this chance of a false finding."""

Amount = float | Fraction


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def rate(hits: Amount, tries: Amount) -> Estimate:
    """Return a rate with Clopper and Pearson's interval, which holds at any size."""
    hit, missed = float(hits), float(tries - hits)
    low = betaincinv(hit, missed + 1, DOUBT / 2) if hit else 0
    high = betaincinv(hit + 1, missed, 1 - DOUBT / 2) if missed else 1
    return Estimate(hit / (hit + missed), float(low), float(high))


def surprise(hits: Amount, tries: int, chance: Amount) -> float:
    """Return the exact two-sided p-value of so many hits, if each try had this chance."""
    hit, missed, p = float(hits), float(tries - hits), float(chance)
    at_least = betainc(hit, missed + 1, p) if hit else 1
    at_most = betainc(missed, hit + 1, 1 - p) if missed else 1
    return min(1.0, 2 * float(min(at_least, at_most)))


def mean(count: int, total: Amount, squares: Amount) -> tuple[Estimate, float]:
    """Return the mean of two values or more, with Student's interval and its p against 0."""
    value = float(total / count)
    error = (max(float(squares - total * total / count), 0) / (count - 1) / count) ** 0.5
    margin = error * float(stdtrit(count - 1, 1 - DOUBT / 2))
    p = 2 * float(stdtr(count - 1, -abs(value) / error)) if error else float(not value)
    return Estimate(value, value - margin, value + margin), p


def allowing_for_many(ps: Sequence[float]) -> list[float]:
    """Apply Holm's adjustment, since of twenty questions of luck one answer will look sure."""
    order = sorted(range(len(ps)), key=ps.__getitem__)
    raised = accumulate((min(1.0, ps[i] * (len(ps) - rank)) for rank, i in enumerate(order)), max)
    return [p for _, p in sorted(zip(order, raised, strict=True))]


def quantile(counts: Counter[Any], share: float) -> Any:
    """Return the least value that this share of those counted do not exceed."""
    values, wanted = sorted(counts), share * counts.total()
    so_far = accumulate(counts[value] for value in values)
    return next(value for value, seen in zip(values, so_far, strict=True) if seen >= wanted)
