from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Kind, Track
from pacenote.games.bobsleigh.drawing import outline_svg
from pacenote.games.bobsleigh.drawing.sled import sled
from pacenote.games.bobsleigh.odds import number_chances
from pacenote.games.bobsleigh.orders import Push
from pacenote.games.bobsleigh.rules import cornering, push
from pacenote.games.bobsleigh.ui.printing.board import run_board
from pacenote.kit.printing.interface import (
    Part,
    PartMaker,
    PrintedBoard,
    Printout,
    PrintUI,
    Size,
    counter,
)
from pacenote.kit.svg import text_width

_ROLLS: dict[Kind, str] = {
    "standard": "1d6",
    "easy": "1d6: 1 is 3, 6 is 4",
    "low": "the lower of 2d6",
    "high": "the higher of 2d6",
    "combination": "2d6: two lines",
    "slingshot": "1d6",
}
_MOST_NAMED = 24
"""A postal field that is larger gets one blank form, to copy."""


class BobsleighPrintUI(PrintUI[Bobsleigh]):
    sizes = (
        Size("standard", "Standard", 0.3, "The ice is 16 mm wide, for pawns or the printed bobs."),
        Size("compact", "Compact", 0.17, "The ice is 9 mm wide, for 8 mm cubes."),
        Size("large", "Large", 0.55, "The ice is 30 mm wide, for a club’s wall."),
    )
    players = range(1, 13)
    bring = "two ordinary dice, and a pencil each"

    def boards(self, printout: Printout[Bobsleigh]) -> Sequence[PrintedBoard]:
        return [run_board(printout.match.rules.setup.track)]

    def parts(self, printout: Printout[Bobsleigh]) -> Sequence[Part]:
        track = printout.match.rules.setup.track
        maker = PartMaker(
            printout.match.game,
            printout=printout,
            track=track,
            options=printout.match.options,
            names=printout.names if 0 < len(printout.names) <= _MOST_NAMED else [""],
            outline=Markup(outline_svg(track)),
            rolls=_ROLLS,
            chances=number_chances,
            reading=_reading,
            price=lambda kind, hundredths: push.price(Push(kind, hundredths)),
            most_ease=push.MOST_EASE,
            bob=partial(_bob, printout.size.scale),
        )
        return [
            maker.part("course", "Course sheet"),
            maker.part("key", "Dice key and charts"),
            maker.part("orders", "Order forms", wide_forms=_needs_wide_forms(track, printout)),
            maker.part("times", "The GM’s time sheet"),
            maker.part("counters", "Bobs"),
        ]


def _needs_wide_forms(track: Track, printout: Printout[Bobsleigh]) -> bool:
    """Four forms go to a page, unless a name would then be too small to read."""
    corners = (text_width(corner.name, 1) > 10.5 for corner in track.corners)
    return any(corners) or any(text_width(name, 1) > 20 for name in printout.names[:_MOST_NAMED])


def _reading(kind: Kind, tight: bool, distance: int) -> str:
    if (found := cornering.adjustment(kind, tight, distance)) is None:
        return "crash"
    hundredths, carry = found
    signed = f"{hundredths:+}".replace("-", "−") if hundredths else "0"
    return f"{signed}, carry {carry}" if carry else signed


def _bob(scale: float, seat: int, number: int) -> Markup:
    return counter(f"Bob {number} of seat {seat + 1}", sled(seat, number, -2, 1), 76 + 34j, scale)
