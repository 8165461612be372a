"""The chart of a race: each seat's expected result, step by step. Better is always higher.

Places are percentages, so that it fills any width while its words and marks keep their size.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10

from msgspec import Struct

from pacenote.analysis.review import Account, Graded, Throw
from pacenote.core.coaching import Coach
from pacenote.core.language import figure

MOST_SWINGS = 6
_MOST_SLIPS = 8
_MOST_NAMED = 6
_COLUMNS = 400
_LABEL_ROOM = 8


class Line(Struct, frozen=True):
    seat: int
    path: str
    end: float | None
    """This is the height of its number, where there are few enough lines to number."""


class Mark(Struct, frozen=True):
    x: float
    y: float
    what: Graded | Throw


class Chart(Struct, frozen=True):
    lines: list[Line]
    """The reviewed seat's comes last."""
    ticks: list[tuple[float, str]]
    slips: list[Mark]
    swings: list[Mark]
    clipped: bool
    band: str
    """This path covers the margin of the reviewed seat's line, where that is a sample's."""


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Return round figures, from at or below `low` to at or above `high`."""
    power = 10.0 ** floor(log10((high - low) / most))
    gap = next(power * n for n in (1, 2, 5, 10, 20) if (high - low) / (power * n) <= most - 1)
    return [gap * n for n in range(floor(low / gap + 1e-9), ceil(high / gap - 1e-9) + 1)]


def swings(coach: Coach, account: Account) -> list[Throw]:
    """Return the rolls that mattered most, and as much as a mistake."""
    big = [each for each in account.throws if abs(each.luck) >= coach.mistake]
    return sorted(big, key=lambda each: -abs(each.luck))[:MOST_SWINGS]


def chart(coach: Coach, accounts: Sequence[Account], seat: int, steps: int, out: bool) -> Chart:
    """`out` says that the seat did not finish, and so bears a penalty."""
    own = accounts[seat]
    scale = _scale(coach, accounts, own, out)
    top, bottom = (scale[0], scale[-1]) if coach.unit == "seconds" else (scale[-1], scale[0])

    def across(step: int) -> float:
        return round(100 * step / max(steps, 1), 2)

    def down(amount: float) -> float:
        return round(min(max(100 * (amount - top) / (bottom - top), -3), 103), 2)

    def line(account: Account) -> str:
        columns = {round(across(step) * _COLUMNS / 100): down(v) for step, v in account.values[1:]}
        moves = "".join(f"H{100 * column / _COLUMNS:g}V{y:g}" for column, y in columns.items())
        return f"M{across(account.values[0][0]):g} {down(account.values[0][1]):g}{moves}H100"

    def band() -> str:
        ends, boxes = [*(step for step, _ in own.values[1:]), steps], []
        for (step, amount), margin, end in zip(own.values, own.margins, ends, strict=True):
            one, other = (min(max(down(amount + each), 0), 100) for each in (margin, -margin))
            boxes.append(f"M{across(step):g} {one:g}H{across(end):g}V{other:g}H{across(step):g}z")
        return "".join(boxes)

    def mark(what: Graded | Throw) -> Mark:
        after = bisect_right(own.values, what.step + 1, key=lambda value: value[0]) - 1
        return Mark(across(what.step + 1), down(own.values[after][1]), what)

    named = accounts if len(accounts) <= _MOST_NAMED else [own]
    ends = _apart({each.seat: down(each.actual) for each in named})
    order = [*(each for each in accounts if each is not own), own]
    form, unit = ("g", " s") if coach.unit == "seconds" else (".0%", "")
    return Chart(
        lines=[Line(each.seat, line(each), ends.get(each.seat)) for each in order],
        ticks=[(down(amount), figure(amount, form) + unit) for amount in scale],
        slips=[mark(each) for each in own.worst(_MOST_SLIPS)],
        swings=[mark(each) for each in swings(coach, own)],
        clipped=any(not 0 <= down(each.actual) <= 100 for each in accounts),
        band=band() if coach.sampling() else "",
    )


def _scale(coach: Coach, accounts: Sequence[Account], own: Account, out: bool) -> list[float]:
    """Times leave out the leap to a penalty, beside which all else would be flat."""
    if coach.unit == "chances":
        return ticks(0, 1)
    amounts = sorted(amount for _, amount in own.values)
    if out and (gaps := [above - below for below, above in pairwise(amounts)]):
        amounts = amounts[: gaps.index(max(gaps)) + 1]
    low, high = amounts[0] - coach.mistake, amounts[-1] + coach.mistake
    reach = 2 * (high - low)
    near = [v for each in accounts for _, v in each.values if low - reach < v < high + reach]
    return ticks(min(low, *near), max(high, *near))


def _apart(heights: dict[int, float]) -> dict[int, float]:
    """Move labels off each other, and keep them all on the chart."""
    placed, least = {}, 0.0
    for number, seat in enumerate(sorted(heights, key=heights.__getitem__), 1):
        placed[seat] = min(max(heights[seat], least), 100 - _LABEL_ROOM * (len(heights) - number))
        least = placed[seat] + _LABEL_ROOM
    return placed
