"""A seat's account as it is printed, where the figures add up digit for digit."""

from msgspec import Struct

from pacenote.analysis.review import Account
from pacenote.core.coaching import Coach


class Totals(Struct, frozen=True):
    """In either unit, `expected + skill + luck + rest = actual`."""

    expected: float
    skill: float
    luck: float
    rest: float
    actual: float
    lucky: bool


def totals(coach: Coach, account: Account) -> Totals:
    """What rounding leaves over goes to the rest, or to luck where there is none."""
    timed = coach.unit == "seconds"
    skill = account.lost if timed else -account.lost
    amounts = account.expected, skill, account.luck, account.rest, account.actual
    expected, skill, luck, rest, actual = map(coach.rounded, amounts)
    if rest:
        rest = coach.rounded(actual - expected - skill - luck)
    elif luck or not skill:
        luck = coach.rounded(actual - expected - skill)
    else:
        skill = coach.rounded(actual - expected)
    return Totals(expected, skill, luck, rest, actual, (luck < 0) == timed)
