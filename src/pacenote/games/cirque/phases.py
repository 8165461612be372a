"""The places where the rulebook waits, and the chores that it does between them.

A state holds these as an agenda. The first is its phase; what a ram or a ruling sets off goes in
front, and the race then takes up where it was.
"""

from typing import Literal

from msgspec import Struct

from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.facts import Near, Quadrant, Survey
from pacenote.games.cirque.moves import Manhandle, Part, Plot, Right
from pacenote.games.cirque.pack import Action, Component
from pacenote.games.cirque.pose import Pose

Cause = Literal["turn", "treacherous", "squeeze", "brake", "blow", "referee"]
"""It tells why a check is taken. A blow is any chart's result."""
ChartName = Literal[Component, "ram", "spoiler", "crash", "weapon"]
Side = Literal["left", "right"]
Purpose = Literal["result", "lightning", "leader", "last"]


class Task(Struct, frozen=True, tag=True):
    pass


class Own(Task, frozen=True):
    """This is one pilot's task, which lapses if that pilot leaves the race."""

    seat: int


# Pilots decide.


class Entering(Task, frozen=True):
    """Every pilot whose status is `entering` chooses a conveyance."""


class Acting(Own, frozen=True):
    """The pilot chooses an action, Mend or Manhandle; or, for a crashed conveyance, Right."""


class Plotting(Own, frozen=True):
    inches: int


class Attacking(Own, frozen=True):
    rivals: tuple[Near, ...]


class Quizzing(Task, frozen=True):
    """The first answer settles it. If all these seats pass, a die does."""

    question: int
    seats: tuple[int, ...]


class Dashing(Task, frozen=True):
    """In a Lightning turn, these seats have yet to seal a Plot for their `dash`, or a Right."""

    seats: tuple[int, ...]


# Dice are rolled, or a card is drawn.


class Dealing(Own, frozen=True):
    pass


class Fuelling(Own, frozen=True):
    pass


class WindRolling(Task, frozen=True):
    pass


class FortuneRolling(Task, frozen=True):
    pass


class QuestionDrawing(Task, frozen=True):
    pass


class AnswerRolling(Task, frozen=True):
    question: int


class CardTurning(Task, frozen=True):
    pass


class MoveRolling(Own, frozen=True):
    dice: int
    action: Action | None = None
    """It is None in a Lightning turn."""
    energy: int = 0


class DriftRolling(Own, frozen=True):
    pass


class Saving(Own, frozen=True):
    pass


class BadThingRolling(Own, frozen=True):
    pass


class Draining(Own, frozen=True):
    pass


class Checking(Own, frozen=True):
    hard: bool
    cause: Cause


class Displacing(Own, frozen=True):
    pass


class Ramming(Own, frozen=True):
    target: int
    dice: int
    target_dice: int
    forced: bool


class Fighting(Own, frozen=True):
    target: int
    part: Part
    dice: int
    target_dice: int


class ChartRolling(Own, frozen=True):
    """One die tells what befalls `seat`."""

    chart: ChartName
    by: int | None = None
    """This is the pilot who struck, whose weapon names the row, or that chart's spoiler."""


class CadRolling(Own, frozen=True):
    quadrant: Quadrant
    referee: int | None
    ram: bool = False


# The table is measured, by Shapely on screen. Those marked * are put to a real table's referee.


class LiningUp(Task, frozen=True):
    """It waits for a Grid of these seats, the pole first. Latecomers line up the same way."""

    seats: tuple[int, ...]


class Surveying(Own, frozen=True):
    """It waits for a Survey. A pilot who is `lifted` passes through rivals to a free place."""

    inches: int
    plot: Plot


class Carrying(Own, frozen=True):
    """It waits for a Shift by hand."""

    move: Manhandle


class Drifting(Own, frozen=True):
    """It waits for a Shift downwind."""

    inches: int


class Settling(Own, frozen=True):
    """It waits for a Shift to the free place nearest this pose, in the air if it stays aloft."""

    pose: Pose
    lands: bool


class Swinging(Own, frozen=True):
    """It waits for a Shift: the rear swings to this side, until it touches something."""

    side: Side
    inches: int


class Dodging(Own, frozen=True):
    """It waits for a Shift: a quarter turn away from this place, or with None to the right."""

    away_from: Pose | None


class Reaching(Own, frozen=True):
    """It waits for a Reach."""


class Sighting(Own, frozen=True):
    """It waits for a Sight of this pilot's deed. *"""

    ram: bool = False


class Aiming(Task, frozen=True):
    """It waits for an Aim, with the referee's `picked` spoiler if there is one. *"""


class Ranking(Task, frozen=True):
    """It waits for an Order. *"""

    purpose: Purpose
    omen: int = 0


# Only a real table's referee is asked these.


class Moving(Own, frozen=True):
    """It waits for a Survey, once the model is moved and its checks and rams are called."""

    inches: int


class Trimming(Own, frozen=True):
    """It waits for a Trim, for an action that rolls by the wind."""

    action: str


class Asking(Task, frozen=True):
    """It waits for a Reply."""

    question: int


class Pausing(Task, frozen=True):
    """It waits until the table is Ready."""


class Over(Task, frozen=True):
    order: tuple[int, ...]
    """It ranks those still racing. Any that a referee left out share the next place."""


# Chores wait for nothing, so none is ever a state's phase.


class Preparing(Task, frozen=True):
    pass


class OpeningTurn(Task, frozen=True):
    pass


class GoingOn(Task, frozen=True):
    """The race goes on to the next card, or to the end of the turn."""


class Gathering(Task, frozen=True):
    """Everyone has rolled for a Lightning turn, or else this latecomer has."""

    latecomer: int | None = None


class Joining(Own, frozen=True):
    """This is a latecomer's share of a Lightning turn, once the others have had theirs."""


class Placing(Own, frozen=True):
    """This is one pilot's share of a Lightning turn."""

    move: Plot | Right


class Driving(Own, frozen=True):
    """This is what is left of a surveyed move."""

    survey: Survey
    ram: bool
    passed: int = 0
    """These are marks already reached."""


class Suffering(Own, frozen=True):
    effect: Effect


class Landing(Own, frozen=True):
    pass


class LookingRound(Own, frozen=True):
    """The pilot looks for someone to attack."""


class Spoiling(Own, frozen=True):
    spoiler: int


class Going(Own, frozen=True):
    """This is the basic go action of a Lightning turn."""
