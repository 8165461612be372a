"""What prints for a Grand Prix."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from markupsafe import Markup

from pacenote.core.game import unpack
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.drawing.vehicles import vehicle
from pacenote.games.grandprix.events import Fate
from pacenote.games.grandprix.rules.checks import DRIVER_FATES, PASSED_FATES, chance_to_pass
from pacenote.games.grandprix.ui.printing.board import track_board
from pacenote.web.printing.kit import Board, Job, Part, PrintUI, Size, counter
from pacenote.web.templating import render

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
        return [track_board(unpack(job.match.course)[1])]

    def parts(self, job: Job) -> Sequence[Part]:
        track: Track = unpack(job.match.course)[1]

        def car(seat: int, scale: float) -> Markup:
            art = vehicle(job.match.options.vehicle, seat)
            return counter(f"Number {seat + 1}", art, 66 + 36j, scale)

        drawn = partial(
            render,
            game=job.match.game,
            job=job,
            track=track,
            car=car,
            controls=range(LEAST_CONTROL, MOST_CONTROL + 1),
            chance=chance_to_pass,
            failures=[("Its own turn", _runs(DRIVER_FATES)), ("Being passed", _runs(PASSED_FATES))],
        )
        markers = drawn("grandprix/print_markers.html")
        return [
            Part("course", "Course sheet", drawn("grandprix/print_course.html")),
            Part("key", "Dice key and charts", drawn("grandprix/print_key.html")),
            Part("dashboards", "Dashboards", drawn("grandprix/print_dashboards.html")),
            Part("counters", "Cars, Stickers and markers", drawn("grandprix/print_counters.html")),
            Part("markers", "Loose hazard markers", markers, usual=False),
        ]


def _runs(fates: Sequence[Fate]) -> list[tuple[int, str]]:
    return [(len(list(run)), _FATES[fate]) for fate, run in groupby(fates)]
