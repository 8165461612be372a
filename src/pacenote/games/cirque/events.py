"""What happens in a race, for the commentator and the animation."""

from typing import Literal

from pacenote.core.protocol import Event
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.facts import Quadrant, Stop
from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.pack import Action, BadThing, Conveyance
from pacenote.games.cirque.phases import Cause, ChartName, Side
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.rulings import Ruled
from pacenote.games.cirque.state import Exit

Faces = tuple[int, ...]
Balance = Literal["passed", "stayed up", "failed"]


class Arrived(Event, frozen=True):
    """A latecomer."""

    seat: int


class Entered(Event, frozen=True):
    seat: int
    conveyance: Conveyance


class Dealt(Event, frozen=True):
    seat: int
    card: str


class Fuelled(Event, frozen=True):
    seat: int
    dice: Faces
    energy: int


class LinedUp(Event, frozen=True):
    seats: tuple[int, ...]
    late: bool
    rolling_turns: int = 0
    """The turns of the rolling start that this grid calls for."""


class TurnOpened(Event, frozen=True):
    turn: int


class WindRolled(Event, frozen=True):
    die: int
    toward: int


class FortuneRolled(Event, frozen=True):
    dice: Faces
    omen: int | None
    """The row of the course's table, on a triple."""


class OmenFell(Event, frozen=True):
    omen: int
    seat: int | None
    """None for everyone."""


class QuestionPut(Event, frozen=True):
    question: int


class QuestionSettled(Event, frozen=True):
    question: int
    answered: bool
    seat: int | None = None
    die: int | None = None


class CardTurned(Event, frozen=True):
    card: str
    seat: int | None
    """None for a joker."""
    real: bool
    """At a real table, where it must be called out."""


class SatOut(Event, frozen=True):
    """The activation is lost."""

    seat: int


class Acted(Event, frozen=True):
    seat: int
    action: Action
    energy: int
    """What it really gained, under the ceiling, or cost."""
    rolls: bool
    """On screen, and a `MoveRolled` follows."""


class Mended(Event, frozen=True):
    seat: int


class Righted(Event, frozen=True):
    seat: int


class Manhandled(Event, frozen=True):
    seat: int


class MoveRolled(Event, frozen=True):
    seat: int
    dice: Faces
    acted: Acted | None
    """None in a Lightning turn."""
    run_up: int = 0
    """The inches that a first move adds for the way to the starting line."""


class TookOff(Event, frozen=True):
    seat: int


class Landed(Event, frozen=True):
    seat: int


class Drove(Event, frozen=True):
    """The model goes through these poses, from the first. Between two, it drives and then turns."""

    seat: int
    poses: tuple[Pose, ...]


class Shifted(Event, frozen=True):
    """The model is carried, blown, set down or swung."""

    seat: int
    start: Pose
    end: Pose


class GatePassed(Event, frozen=True):
    seat: int
    line: int
    """Its place in the course's lap, from 0. The race's last line is told by `Left` instead."""
    lap: int


class Stopped(Event, frozen=True):
    """Short of the whole distance, without a ram."""

    seat: int
    stop: Stop
    met: int | None
    paid: int


class Drifted(Event, frozen=True):
    seat: int
    die: int
    inches: int


class Tired(Event, frozen=True):
    """Fatigue has cost another movement die."""

    seat: int


class Saved(Event, frozen=True):
    seat: int
    dice: Faces
    passed: bool


class BadThingRolled(Event, frozen=True):
    seat: int
    dice: Faces
    total: int
    row: BadThing


class Checked(Event, frozen=True):
    seat: int
    hard: bool
    cause: Cause
    dice: Faces
    result: Balance
    paid: int


class CheckWaived(Event, frozen=True):
    seat: int


class Crashed(Event, frozen=True):
    seat: int
    tipped: bool
    """By a failed check, which brings no wound."""


class Displaced(Event, frozen=True):
    seat: int
    dice: Faces
    side: Side
    inches: int


class Dodged(Event, frozen=True):
    seat: int
    struck: bool
    """Away from somebody's blow. Otherwise it is to the right."""


class Rammed(Event, frozen=True):
    seat: int
    target: int
    forced: bool
    dice: Faces
    target_dice: Faces
    through: bool


class Fought(Event, frozen=True):
    seat: int
    target: int
    part: Part
    weapon: str
    dice: Faces
    target_dice: Faces
    result: Literal["hit", "nothing", "struck back"]


class ChartRolled(Event, frozen=True):
    """What follows is told by its own events, unless it is nothing."""

    seat: int
    chart: ChartName
    by: int | None
    die: int
    effect: Effect


class Drained(Event, frozen=True):
    seat: int
    die: int
    lost: int


class Hampered(Event, frozen=True):
    seat: int
    effect: Literal["lose activation", "lose a die", "no turning"]


class Wounded(Event, frozen=True):
    seat: int
    serious: bool
    hit_points: int
    """Those left."""


class Gifted(Event, frozen=True):
    seat: int
    energy: int


class Unobserved(Event, frozen=True):
    """No referee has a view, so there is no Cad check."""

    seat: int


class CadChecked(Event, frozen=True):
    seat: int
    referee: int | None
    quadrant: Quadrant
    die: int
    seen: bool
    marks: int


class Spoiled(Event, frozen=True):
    """With no spoiler, none had a target."""

    spoiler: int | None
    target: int | None


class Left(Event, frozen=True):
    seat: int
    reason: Exit
    place: int = 0
    """A finisher's."""


class Overruled(Event, frozen=True):
    ruling: Ruled


class RaceEnded(Event, frozen=True):
    winner: int | None
    by_progress: bool
    dead_heat: bool = False
    """Pilots were still racing, and the referee put none of them ahead."""
