"""The race as the person at the screen has it, and what a decision puts before them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from markupsafe import Markup
from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.match import Seat
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.drawing import SCALE, model
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, State, View
from pacenote.games.cirque.ui.rendering import HELPERS, pilot_sheet
from pacenote.games.cirque.ui.web import places
from pacenote.kit.web.templating import render

M = TypeVar("M")

_NO_ROWS = Markup()


class Shown(Struct, frozen=True):
    panel: str
    sketch: str = ""
    """This SVG lies over the models."""
    plan: Sequence[str] = ()
    focus: Sequence[complex] = ()
    """These places are looked at closely. With none, the whole field is kept in sight."""


@dataclass(frozen=True)
class Viewer:
    rules: Cirque
    seats: Sequence[Seat]
    race: State
    seat: int
    """This is the pilot who decides, or else the one being watched."""
    plan: Sequence[str] = ()

    @property
    def view(self) -> View:
        return View(self.seat, self.race)

    @property
    def pilot(self) -> Pilot:
        return self.race.pilots[self.seat]

    @property
    def pose(self) -> Pose:
        assert self.pilot.pose is not None
        return self.pilot.pose

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def on_course(self) -> list[int]:
        return [seat for seat, pilot in enumerate(self.race.pilots) if pilot.racing and pilot.pose]

    def of(self, seat: int) -> Self:
        """Return the same race, as another pilot has it."""
        return replace(self, seat=seat)

    def planned(self, kind: type[M]) -> M | None:
        """Return the plan's move, unless it is for another decision or no longer allowed."""
        with suppress(BadInput):
            move = self.rules.read_move(self.plan[0]) if self.plan else None
            if isinstance(move, kind):
                self.rules.check(self.race, self.seat, move)
                return move
        return None

    def sheet(self, rows: Markup | None = _NO_ROWS) -> Markup:
        """Return the pilot's sheet. With None for its `rows`, it lists the actions as printed."""
        name = self.seats[self.seat].name
        return pilot_sheet(self.rules.setup, self.race, self.seat, name, rows)

    def model(self, pose: Pose, crashed: bool = False, aloft: bool = False) -> Markup:
        conveyance, build = self.pilot.conveyance, self.rules.setup.build(self.pilot)
        return Markup(
            model(conveyance, build, self.seat, crashed=crashed, aloft=aloft, heading=pose.heading)
        )

    def render(self, template: str, /, **context: object) -> Markup:
        return render(
            f"cirque/{template}.html",
            viewer=self,
            race=self.race,
            seat=self.seat,
            names=self.names,
            setup=self.rules.setup,
            write=self.rules.write_move,
            places=places,
            scale=SCALE,
            inch=INCH,
            **HELPERS,
            **context,
        )
