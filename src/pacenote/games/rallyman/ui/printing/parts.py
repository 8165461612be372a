"""What prints for a rally."""

from collections.abc import Sequence

from markupsafe import Markup

from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import itinerary_of, known_zones
from pacenote.games.rallyman.drawing import car_shape, outline_svg, roadside, signs
from pacenote.games.rallyman.drawing.surface import note_plate
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.ui.printing.board import stage_board
from pacenote.games.rallyman.ui.printing.card_backs import backs_by_dice
from pacenote.kit import svg
from pacenote.kit.printing.interface import (
    Part,
    PartMaker,
    PrintedBoard,
    Printout,
    PrintUI,
    Size,
    counter,
)

_SIGNS = {
    "inside": note_plate("inside", 0j, 2),
    "slide": note_plate("slide", 0j, 3),
    "shortcut": note_plate("shortcut", 0j, 3),
    "bump": note_plate("bump", 4j, 4),
    "fence": roadside.damage_mark(1, 0j),
    "wall": roadside.damage_mark(2, 0j),
    "checkpoint": signs.stopwatch(0j),
}


class RallymanPrintUI(PrintUI[Rallyman]):
    sizes = (
        Size("standard", "Standard", 0.45, "Spaces of 27 mm, for cars up to 20 × 11 mm."),
        Size("compact", "Compact", 0.3, "Spaces of 18 mm, for 8 mm cubes or the printed cars."),
        Size("large", "Large", 0.85, "Spaces of 51 mm, for model cars up to 39 × 22 mm."),
    )
    players = range(1, 5)
    bring = "seven ordinary dice, pencils, scissors and glue"

    def boards(self, printout: Printout[Rallyman]) -> Sequence[PrintedBoard]:
        setup = printout.match.rules.setup
        weather = setup.options.weather
        return [stage_board(n, road, weather) for n, road in enumerate(setup.roads, 1)]

    def parts(self, printout: Printout[Rallyman]) -> Sequence[Part]:
        setup = printout.match.rules.setup
        stages = [
            {"number": n, "stage": stage, "road": road, "outline": Markup(outline_svg(road))}
            for n, (stage, road) in enumerate(zip(setup.rally.stages, setup.roads, strict=True), 1)
        ]
        zones = known_zones(setup.rally.zones, shipped.zones())
        maker = PartMaker(
            printout.match.game,
            printout=printout,
            options=setup.options,
            stages=stages,
            published=lambda stage: itinerary_of(stage.via, zones),
            backs=[backs_by_dice(pile) for pile in setup.options.loss_cards],
            sign=_sign,
            car=lambda seat, scale: counter(f"Car {seat + 1}", car_shape(seat), 42 + 24j, scale),
        )
        return [
            maker.part("course", "Course sheet"),
            maker.part("key", "Dice key and charts"),
            maker.part("dashboards", "Dashboards"),
            maker.part("times", "Time sheets"),
            maker.part("counters", "Cars, markers and shortcuts"),
            maker.part("cards", "Gear cards", usual=False),
        ]


def _sign(name: str) -> Markup:
    drawn = svg.lettering(_SIGNS[name])
    return Markup(svg.view(-16 - 15j, 32 + 30j, drawn, class_="sign", aria_hidden="true"))
