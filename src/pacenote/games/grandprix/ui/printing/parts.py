"""What prints for a Grand Prix."""

from collections.abc import Sequence

from markupsafe import Markup

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.drawing.vehicles import vehicle
from pacenote.games.grandprix.events import Fate
from pacenote.games.grandprix.rules.checks import DRIVER_FATES, PASSED_FATES, chance_to_pass
from pacenote.games.grandprix.ui.printing.board import track_board
from pacenote.kit.printing.interface import Board, Job, Part, Press, PrintUI, Size, counter, runs

_FATES: dict[Fate, str] = {
    "crash": "crashes",
    "stop": "−1 Control, and the turn ends here",
    "wobble": "−1 Control",
    "surge": "Sticker one further",
    "drop back": "−1 Control, and to the back of this queue",
    "push": "one space forward",
}


class GrandPrixPrintUI(PrintUI):
    sizes = (
        Size("standard", "Standard", 0.4, "Spaces of 38 × 46 mm, for four cars of 25 × 11 mm."),
        Size("compact", "Compact", 0.25, "Spaces of 24 × 29 mm, for cubes or the printed cars."),
        Size("large", "Large", 0.85, "Spaces of 82 × 99 mm, for three die-cast cars of 1:64."),
    )
    players = range(1, 9)
    bring = "two ordinary dice, a pencil, scissors and glue"

    def boards(self, job: Job) -> Sequence[Board]:
        return [track_board(job.match.course.layout)]

    def parts(self, job: Job) -> Sequence[Part]:
        track: Track = job.match.course.layout

        def car(seat: int, scale: float) -> Markup:
            art = vehicle(job.match.options.vehicle, seat)
            return counter(f"Number {seat + 1}", art, 66 + 36j, scale)

        press = Press(
            job.match.game,
            job=job,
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
            press.part("course", "Course sheet"),
            press.part("key", "Dice key and charts"),
            press.part("dashboards", "Dashboards"),
            press.part("counters", "Cars, Stickers and markers"),
            press.part("markers", "Loose hazard markers", usual=False),
        ]


def _cells(fates: Sequence[Fate]) -> list[tuple[int, str]]:
    return runs(_FATES[fate] for fate in fates)
