"""What a game's `ui.printing` room gives the page that prints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from markupsafe import Markup

from pacenote.core import svg
from pacenote.core.game import Game
from pacenote.core.match import Match
from pacenote.web.printing.tiling import Disc

INCH = 25.4


class Size(NamedTuple):
    name: str
    label: str
    scale: float
    """Millimetres of paper to one unit of the drawing."""
    fits: str


class Job(NamedTuple):
    match: Match
    names: Sequence[str]
    """One for each player. At a course with no table they are empty, to be written in."""
    at_table: bool
    size: Size


class Board(NamedTuple):
    name: str
    """As `?part=` has it."""
    title: str
    extent: complex
    needed: tuple[Disc, ...]
    """All that play touches. A tile with none of it is left out."""
    art: Callable[[], str]
    line_art: Callable[[], str]
    """The same on white, with no scenery."""
    usual: bool = True
    note: str = ""
    """Printed under its map."""


class Part(NamedTuple):
    name: str
    label: str
    leaves: Markup
    """One element with a `data-part` for each page."""
    usual: bool = True

    @property
    def pages(self) -> int:
        return self.leaves.count(Markup('data-part="'))


class PrintUI(ABC):
    """The module `<game>.ui.printing` holds one of these, as `UI`. Beside it is `print.css`."""

    sizes: Sequence[Size]
    """The usual one first."""
    players: range
    """How many a course's kit may be printed for. Empty if that makes no difference."""
    bring: str
    """What cannot be printed."""
    part_names: Sequence[str] = ()
    """Of any parts that only some jobs have, which an address may name all the same."""

    @abstractmethod
    def boards(self, job: Job) -> Sequence[Board]: ...

    @abstractmethod
    def parts(self, job: Job) -> Sequence[Part]: ...

    def courseless(self, size: Size) -> Sequence[Part]:
        """What is worth printing before any course is chosen."""
        return ()


def print_ui_of(game: Game) -> PrintUI:
    ui: PrintUI = import_module(f"{game.package}.ui.printing").UI
    return ui


def counter(label: str, art: str, extent: complex, scale: float) -> Markup:
    """A piece drawn about the origin, in a box to cut along, at the board's own scale."""
    corner = -extent / 2
    edge = svg.box(corner, extent, "none", stroke="#777", stroke_width=0.4 / scale)
    drawn = svg.tag(
        "svg",
        edge,
        art,
        class_="cutout",
        viewBox=f"{svg.pair(corner)} {svg.pair(extent)}",
        width=f"{extent.real * scale:.2f}mm",
        height=f"{extent.imag * scale:.2f}mm",
        role="img",
        aria_label=label,
    )
    return Markup(drawn)
