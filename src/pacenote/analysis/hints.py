"""The coach's advice, as a player is shown it."""

from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.coaching import Coach, to_win, why_estimated
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.core.protocol import Decide, Decision, Hint
from pacenote.core.turn_starts import turn_began

MOST_HINTS = 3


class Tip(Struct, frozen=True):
    move: str
    expected: float
    cost: float
    """It is measured against the first tip, in the coach's unit."""
    ground: float
    """These are the turns that it gives away to the first, where the coach counts them."""
    margin: float
    risk: Fraction
    reason: str
    estimate: str
    then: tuple[str, ...]
    """This is the rest of its line, as long as no roll changes it."""
    close: bool = False
    """It says that the sample cannot tell it from the first tip, or the first from the second."""
    winning: float | None = None
    """It is the chance of first place with this move, in a timed race with rivals."""
    winning_estimate: str = ""
    risked: float = 0.0
    """It is the chance of winning given away to the first tip, by one that costs no seconds."""

    @property
    def to_win(self) -> str:
        """Word that chance with how exact it is, or return nothing if there is none."""
        if self.winning is None:
            return ""
        return f"{to_win(self.winning, self.winning_estimate)}, {exactness(self.winning_estimate)}"


class GivenHint(Struct, frozen=True):
    """This is what a seat was advised after so many steps."""

    seat: int
    step: int
    state: Any
    tips: list[Tip]


def tips(coach: Coach, view: Any, most: int = MOST_HINTS) -> list[Tip]:
    advice, winning = coach.advise(view, most), coach.winning(view)
    rivals = [*advice[1:2], *advice[:1] * len(advice)]
    found = [
        Tip(
            move=coach.rules.write_move(each.move),
            expected=each.value.amount,
            cost=coach.behind(each.value.amount, advice[0].value.amount),
            ground=each.value.ground,
            margin=each.value.margin,
            risk=each.risk,
            reason=each.reason,
            estimate=each.value.estimate,
            then=tuple(map(coach.rules.write_move, each.then)),
            close=each is not rival and coach.too_close(each.value, rival.value),
        )
        for each, rival in zip(advice, rivals, strict=False)
    ]
    if not winning:
        return found
    chances = [winning.chances[each.move] for each in advice]
    return [
        replace(
            tip,
            winning=chance,
            winning_estimate=winning.estimate,
            risked=0.0 if tip.cost else max(0.0, chances[0] - chance),
        )
        for tip, chance in zip(found, chances, strict=True)
    ]


def tell(match: Match, seat: int, call: bool = False) -> GivenHint:
    """A hint has a few choices. A call, which goes on from one, has only the best."""
    found = tips(match.coach, match.view(seat), 1 if call else MOST_HINTS)
    return GivenHint(seat, len(match.steps), match.state, found)


def take_hint(match: Match, seat: int) -> GivenHint:
    """It is recorded, once for each decision."""
    told = tell(match, seat)
    if not match.hinted(seat):
        match.play(Hint(seat))
    return told


def followed(match: Match, told: GivenHint) -> Tip | None:
    """Return the tip that has just been played, if its seat has more to decide in that turn.

    A tip's cost supposes best play after every roll, so each of those decisions is owed a call.
    """
    pending = match.pending
    if not isinstance(pending, Decide) or pending.sealed or told.seat not in pending.seats:
        return None
    if turn_began(match) > told.step or match.state_at(told.step) != told.state:
        return None
    since = (step.given for step in match.steps[told.step :])
    own = [each.move for each in since if isinstance(each, Decision) and each.seat == told.seat]
    played = list(map(match.rules.write_move, own))
    return next((tip for tip in told.tips if played == [tip.move]), None)


def exactness(estimate: str) -> str:
    return tr("estimated ({why})", why=why_estimated(estimate)) if estimate else tr("exact")
