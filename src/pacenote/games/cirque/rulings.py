"""What a human referee may rule, or ask to have resolved."""

from typing import Literal

from msgspec import Struct

from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.pose import Pose

Verdict = Literal["waived", "easy", "hard"]
Called = Literal["easy", "hard", "turn", "squeeze", "treacherous"]
Tally = Literal[
    "energy",
    "ceiling",
    "gained",
    "wounds",
    "light_wounds",
    "serious_wounds",
    "cad_marks",
    "wear",
    "fatigue",
    "reserve",
    "gates",
]
Tick = Literal["crashed", "stalled", "damaged", "jammed", "aloft", "stressed", "moved", "racing"]
Box = Literal[Tally, Tick]


class RealTable(Struct, frozen=True):
    """The models stand on a real table. It comes before anything else."""


class Gift(Struct, frozen=True):
    seat: int
    energy: int


class CallCheck(Struct, frozen=True):
    """A check is taken now: easy, hard, or as the sheet has it for that cause."""

    seat: int
    called: Called


class RuleCheck(Struct, frozen=True):
    """It rules on the check that this pilot is about to roll, or else the next one."""

    seat: int
    verdict: Verdict


class RuleForced(Struct, frozen=True):
    """It rules on the ram that this pilot is making, or else the next one."""

    seat: int


class Place(Struct, frozen=True):
    seat: int
    pose: Pose


class PickSpoiler(Struct, frozen=True):
    """The next joker sets this spoiler off."""

    spoiler: int


class CallSpoiler(Struct, frozen=True):
    spoiler: int
    target: int


class CallRam(Struct, frozen=True):
    seat: int
    target: int
    forced: bool


class CallAttack(Struct, frozen=True):
    seat: int
    target: int
    part: Part
    parried: bool = True
    """The defender's hand weapon reaches the attacker."""


class CallCad(Struct, frozen=True):
    seat: int


class CallLightning(Struct, frozen=True):
    """The next turn opens with a question, whatever the options say."""


class CallFinish(Struct, frozen=True):
    """At a real table, this pilot has crossed the finish."""

    seat: int


class CallTime(Struct, frozen=True):
    """This turn is the last, and progress decides."""


class Amend(Struct, frozen=True):
    """Write a figure in one box of a sheet. A tick is 1, and none is 0."""

    seat: int
    box: Box
    value: int


class Refit(Struct, frozen=True):
    """At a real table, this pilot was entered in the wrong conveyance."""

    seat: int
    conveyance: Conveyance


class JoinLightning(Struct, frozen=True):
    """A latecomer rolls and moves in the Lightning turn that is under way."""

    seat: int


class Undo(Struct, frozen=True):
    """A real table goes back to before the last thing that a person entered."""


Ruled = (
    RealTable
    | Gift
    | CallCheck
    | RuleCheck
    | RuleForced
    | Place
    | PickSpoiler
    | CallSpoiler
    | CallRam
    | CallAttack
    | CallCad
    | CallLightning
    | CallFinish
    | CallTime
    | Amend
    | Refit
    | JoinLightning
    | Undo
)
