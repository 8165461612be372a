"""What a game gives the page that prints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Generic, NamedTuple

from markupsafe import Markup

from pacenote.core.game import BaseGame, R
from pacenote.core.match import Match
from pacenote.kit import svg
from pacenote.kit.printing.tiling import Disc
from pacenote.kit.web.templating import environment, render

INCH = 25.4


class Size(NamedTuple):
    name: str
    label: str
    scale: float
    """It gives the millimetres of paper to one unit of the drawing."""
    fits: str


class Printout(NamedTuple, Generic[R]):
    """A kit is printed for this race, these players and this size."""

    match: Match[R]
    names: Sequence[str]
    """There is one for each player. At a course with no table they are empty, to write in."""
    at_table: bool
    size: Size


class PrintedBoard(NamedTuple):
    """This board is cut into tiles, each the size of a page."""

    name: str
    """An address gives this as `?part=`."""
    title: str
    extent: complex
    needed: tuple[Disc, ...]
    """Play touches these. A tile with none of them, and no lettering, is left out."""
    art: Callable[[], str]
    line_art: Callable[[], str]
    """It draws the same on white, with no scenery."""
    usual: bool = True
    note: str = ""
    """It is printed under the board's map."""
    whole_art: Callable[[], str] | None = None
    """It replaces `art` when no tile is left out, if there is then more to show."""


class Part(NamedTuple):
    """A part is anything else that prints, such as a key or the counters."""

    name: str
    label: str
    leaves: Markup
    """It has one element with a `data-part` for each page."""
    usual: bool = True

    @property
    def pages(self) -> int:
        return self.leaves.count(Markup('data-part="'))


class PartMaker:
    """This makes each part from its game's `print_<part>.html`, with what they all need to know.

    The templates also have the macros of `printing/parts.html`, as `printed`.
    """

    def __init__(self, game: BaseGame, **context: object) -> None:
        self._game = game
        known = {"game": game, "text_width": partial(svg.widest, size=1)}
        printed = environment().get_template("printing/parts.html").make_module(known)
        self._context = {"printed": printed, **context}

    def part(self, name: str, label: str, usual: bool = True, **context: object) -> Part:
        template = f"{self._game.name}/print_{name}.html"
        leaves = render(template, game=self._game, **self._context, **context)
        return Part(name, label, leaves, usual)


class PrintUI(ABC, Generic[R]):
    """This gives a game's kit for playing on paper. Its styles are in `ui/static/print.css`."""

    sizes: Sequence[Size]
    """The usual one comes first."""
    players: range
    """A course's kit may be printed for so many. It is empty if that makes no difference."""
    bring: str
    """It names what cannot be printed."""
    part_names: Sequence[str] = ()
    """An address may name these parts, although only some printouts have them."""

    @abstractmethod
    def boards(self, printout: Printout[R]) -> Sequence[PrintedBoard]:
        """Return the boards to tile, in the order in which they are raced."""

    @abstractmethod
    def parts(self, printout: Printout[R]) -> Sequence[Part]:
        """Return the other parts, in the order in which they print."""

    def courseless(self, size: Size) -> Sequence[Part]:
        """Return what is worth printing before any course is chosen."""
        return ()


def runs(faces: Iterable[str]) -> list[tuple[int, str]]:
    """Group what a die's faces bring into a chart's cells: how many faces, and what."""
    return [(len(list(run)), words) for words, run in groupby(faces)]


def counter(label: str, art: str, extent: complex, scale: float) -> Markup:
    """Put a piece, drawn about the origin, in a box to cut along, at the board's own scale."""
    corner = -extent / 2
    edge = svg.box(corner, extent, "none", stroke="#777", stroke_width=0.4 / scale)
    width, height = (f"{side * scale:.2f}mm" for side in (extent.real, extent.imag))
    drawn = svg.picture(
        label, corner, extent, edge, art, class_="cutout", width=width, height=height
    )
    return Markup(drawn)
