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


class PilotEvent(Event, frozen=True):
    seat: int


class Arrived(PilotEvent, frozen=True):
    """A latecomer has taken a seat."""


class Entered(PilotEvent, frozen=True):
    conveyance: Conveyance


class Dealt(PilotEvent, frozen=True):
    card: str


class Fuelled(PilotEvent, frozen=True):
    dice: Faces
    energy: int


class LinedUp(Event, frozen=True):
    seats: tuple[int, ...]
    late: bool
    rolling_turns: int = 0
    """These are the turns of the rolling start that this grid calls for."""


class TurnOpened(Event, frozen=True):
    turn: int


class WindRolled(Event, frozen=True):
    die: int
    toward: int


class FortuneRolled(Event, frozen=True):
    dice: Faces
    omen: int | None
    """This is the row of the course's table, on a triple."""


class OmenFell(Event, frozen=True):
    omen: int
    seat: int | None
    """It is None for everyone."""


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
    """It is None for a joker."""
    real: bool
    """It is at a real table, where it must be called out."""


class SatOut(PilotEvent, frozen=True):
    """The activation is lost."""


class Acted(PilotEvent, frozen=True):
    action: Action
    energy: int
    """This is what it really gained, under the ceiling, or cost."""
    rolls: bool
    """It is on screen, and a `MoveRolled` follows."""


class Mended(PilotEvent, frozen=True):
    """The lost die is back."""


class Righted(PilotEvent, frozen=True):
    """A crashed conveyance is upright again."""


class Manhandled(PilotEvent, frozen=True):
    """The pilot shifts the model by hand."""


class MoveRolled(PilotEvent, frozen=True):
    dice: Faces
    acted: Acted | None
    """It is None in a Lightning turn."""
    run_up: int = 0
    """These are the inches that a first move adds for the way to the starting line."""


class TookOff(PilotEvent, frozen=True):
    """A flyer is aloft."""


class Landed(PilotEvent, frozen=True):
    """A flyer comes down."""


class Drove(PilotEvent, frozen=True):
    """The model goes through these poses, from the first. Between two, it drives and then turns."""

    poses: tuple[Pose, ...]


class Shifted(PilotEvent, frozen=True):
    """The model is carried, blown, set down or swung."""

    start: Pose
    end: Pose


class GatePassed(PilotEvent, frozen=True):
    line: int
    """It is its place in the lap, from 0. The race's last line is told by `Left` instead."""
    lap: int


class Stopped(PilotEvent, frozen=True):
    """A move ends short of the whole distance, without a ram."""

    stop: Stop
    met: int | None
    paid: int


class Drifted(PilotEvent, frozen=True):
    die: int
    inches: int


class Tired(PilotEvent, frozen=True):
    """Fatigue has cost another movement die."""


class Saved(PilotEvent, frozen=True):
    dice: Faces
    passed: bool


class BadThingRolled(PilotEvent, frozen=True):
    dice: Faces
    total: int
    row: BadThing


class Checked(PilotEvent, frozen=True):
    hard: bool
    cause: Cause
    dice: Faces
    result: Balance
    paid: int


class CheckWaived(PilotEvent, frozen=True):
    """The referee has excused a check."""


class Crashed(PilotEvent, frozen=True):
    tipped: bool
    """A failed check tipped it, which brings no wound."""


class Displaced(PilotEvent, frozen=True):
    dice: Faces
    side: Side
    inches: int


class Dodged(PilotEvent, frozen=True):
    struck: bool
    """It dodges away from somebody's blow, and otherwise to the right."""


class Rammed(PilotEvent, frozen=True):
    target: int
    forced: bool
    dice: Faces
    target_dice: Faces
    through: bool


class Fought(PilotEvent, frozen=True):
    target: int
    part: Part
    weapon: str
    dice: Faces
    target_dice: Faces
    result: Literal["hit", "nothing", "struck back"]


class ChartRolled(PilotEvent, frozen=True):
    """What follows is told by its own events, unless it is nothing."""

    chart: ChartName
    by: int | None
    die: int
    effect: Effect


class Drained(PilotEvent, frozen=True):
    die: int
    lost: int


class Hampered(PilotEvent, frozen=True):
    effect: Literal["lose activation", "lose a die", "no turning"]


class Wounded(PilotEvent, frozen=True):
    serious: bool
    hit_points: int
    """So many are left."""


class Gifted(PilotEvent, frozen=True):
    energy: int


class Unobserved(PilotEvent, frozen=True):
    """No referee has a view, so there is no Cad check."""


class CadChecked(PilotEvent, frozen=True):
    referee: int | None
    quadrant: Quadrant
    die: int
    seen: bool
    marks: int


class Spoiled(Event, frozen=True):
    """With no spoiler, none had a target."""

    spoiler: int | None
    target: int | None


class Left(PilotEvent, frozen=True):
    reason: Exit
    place: int = 0
    """Only a finisher has one."""


class Overruled(Event, frozen=True):
    ruling: Ruled


class RaceEnded(Event, frozen=True):
    winner: int | None
    by_progress: bool
    dead_heat: bool = False
    """Pilots were still racing, and the referee put none of them ahead."""
