"""A race between two inputs."""

from typing import Literal

from msgspec import Struct

from pacenote.games.cirque.moves import Plot, Right
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.phases import Plotting, Task
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.rulings import Verdict

Exit = Literal["finished", "wrecked", "wounded", "disqualified", "resigned", "crowded out"]
Status = Literal["entering", "racing", Exit]

JOKER = "Joker"
UNDECIDED = Conveyance(name="", category="steam", size="medium", weapon="")


class Pilot(Struct, frozen=True, kw_only=True):
    """This is one sheet, and where its model stands."""

    status: Status = "entering"
    conveyance: Conveyance = UNDECIDED
    card: str = ""
    """It is written as `QS` or `10H`."""
    ceiling: int = 0
    """This is the energy rolled at the start. 0 until then."""
    energy: int = 0
    gained: int = 0
    wounds: int = 0
    """These are hit points lost."""
    serious_wounds: int = 0
    cad_marks: int = 0
    wear: int = 0
    fatigue: int = 0
    reserve: int = 0
    stressed_on: int = -1
    """This is the last turn on which it was stressed or redlined."""
    moved_on: int = -1
    crashed: bool = False
    stalled: bool = False
    """It loses its next activation."""
    damaged: bool = False
    """It rolls one die fewer until it is mended."""
    jammed: bool = False
    """It cannot turn in its next move."""
    aloft: bool = False
    lifted: bool = False
    """It is off the table for a moment, while a move that passes through rivals is made."""
    dash: int = 0
    """These are the inches rolled for this Lightning turn."""
    lined_up: bool = False
    run_up: int = 0
    """Its first move adds these inches, from its place on the grid to the starting line."""
    pose: Pose | None = None
    """It is None before the start, after leaving the race, and at a real table."""
    gates: int = 0
    """These are lines passed, over all laps."""
    verdict: Verdict | None = None
    """This is the referee's word on its next check."""
    excused: bool = False
    """The referee has called its next ram forced."""

    @property
    def racing(self) -> bool:
        return self.status == "racing"

    @property
    def in_hand(self) -> int:
        return self.energy + self.gained

    @property
    def blocks(self) -> bool:
        """Say whether its footprint is on the table, where no other may be."""
        return self.pose is not None and not self.aloft and not self.lifted


class State(Struct, frozen=True, kw_only=True):
    pilots: tuple[Pilot, ...]
    agenda: tuple[Task, ...]
    turn: int = 0
    wind: int = 0
    """This is the heading that it blows toward."""
    deck: tuple[int, ...] = ()
    """These are the seats whose cards are still to turn up."""
    jokers: int = 0
    """These are those still in the deck."""
    card: str = ""
    """This is the one last turned up in this turn."""
    spoiled: tuple[int, ...] = ()
    """These are the spoilers that have acted in this turn."""
    picked: int | None = None
    """This is the spoiler that the referee has picked for the next joker."""
    rolling_turns: int = 0
    """These are the turns that the rolling start lasts."""
    lightning: bool = False
    """This is a Lightning turn."""
    lightning_called: bool = False
    last_turn: bool = False
    asked: tuple[int, ...] = ()
    exits: tuple[int, ...] = ()
    """These are those who have finished or are out, the earliest first."""
    real: bool = False
    """The models stand on a real table."""
    sealed: tuple[tuple[int, Plot | Right], ...] = ()
    earlier: tuple["State", ...] = ()
    """At a real table Undo goes back to these, the latest last."""

    @property
    def phase(self) -> Task:
        return self.agenda[0]

    @property
    def to_come(self) -> int:
        """Return the cards left in this turn's deck, jokers and all."""
        return len(self.deck) + self.jokers

    def rolling(self, seat: int) -> bool:
        """Say whether this pilot's move would pass through rivals, as part of a rolling start."""
        return 0 < self.turn <= self.rolling_turns or self.pilots[seat].run_up > 0

    def rolled(self, seat: int) -> int:
        """Return the inches of the move that this pilot is plotting."""
        return self.phase.inches if isinstance(self.phase, Plotting) else self.pilots[seat].dash

    def on_table(self) -> list[int]:
        return [seat for seat, pilot in enumerate(self.pilots) if pilot.pose and pilot.racing]

    @property
    def holder(self) -> int | None:
        """Return the pilot whose card is up."""
        seats = (seat for seat, pilot in enumerate(self.pilots) if pilot.card == self.card)
        return next(seats, None) if self.card else None


class View(Struct, frozen=True):
    """It shows the race less its sealed plots and earlier states. Nothing else is secret."""

    seat: int | None
    race: State
