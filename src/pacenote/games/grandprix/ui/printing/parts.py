from collections.abc import Sequence

from markupsafe import Markup

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.games.grandprix.drawing.vehicles import vehicle
from pacenote.games.grandprix.events import Fate
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.rules.checks import DRIVER_FATES, PASSED_FATES, chance_to_pass
from pacenote.games.grandprix.ui.printing.board import track_board
from pacenote.kit.printing.interface import (
    Part,
    PartMaker,
    PrintedBoard,
    Printout,
    PrintUI,
    Size,
    counter,
    runs,
)

_FATES: dict[Fate, str] = {
    "crash": "crashes",
    "stop": "−1 Control, and the turn ends here",
    "wobble": "−1 Control",
    "surge": "Sticker one further",
    "drop back": "−1 Control, and to the back of this queue",
    "push": "one space forward",
}


class GrandPrixPrintUI(PrintUI[GrandPrix]):
    sizes = (
        Size("standard", "Standard", 0.4, "Spaces of 38 × 46 mm, for four cars of 25 × 11 mm."),
        Size("compact", "Compact", 0.25, "Spaces of 24 × 29 mm, for cubes or the printed cars."),
        Size("large", "Large", 0.85, "Spaces of 82 × 99 mm, for three die-cast cars of 1:64."),
    )
    players = range(1, 9)
    bring = "two ordinary dice, a pencil, scissors and glue"

    def boards(self, printout: Printout[GrandPrix]) -> Sequence[PrintedBoard]:
        return [track_board(printout.match.rules.setup.track)]

    def parts(self, printout: Printout[GrandPrix]) -> Sequence[Part]:
        track = printout.match.rules.setup.track

        def car(seat: int, scale: float) -> Markup:
            art = vehicle(printout.match.options.vehicle, seat)
            return counter(f"Number {seat + 1}", art, 66 + 36j, scale)

        maker = PartMaker(
            printout.match.game,
            printout=printout,
            track=track,
            car=car,
            controls=range(LEAST_CONTROL, MOST_CONTROL + 1),
            chance=chance_to_pass,
            failures=[
                ("Its own turn", _cells(DRIVER_FATES)),
                ("Being passed", _cells(PASSED_FATES)),
            ],
        )
        return [
            maker.part("course", "Course sheet"),
            maker.part("key", "Dice key and charts"),
            maker.part("dashboards", "Dashboards"),
            maker.part("counters", "Cars, Stickers and markers"),
            maker.part("markers", "Loose hazard markers", usual=False),
        ]


def _cells(fates: Sequence[Fate]) -> list[tuple[int, str]]:
    return runs(_FATES[fate] for fate in fates)
