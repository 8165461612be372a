"""What prints for the standard pack, for a course and for a table."""

from collections.abc import Sequence

from markupsafe import Markup

from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing import SCALE, course_svg
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import CATEGORIES, Conveyance
from pacenote.games.cirque.state import Pilot
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.printing import charts, cutouts
from pacenote.games.cirque.ui.printing.board import table_board
from pacenote.games.cirque.ui.rendering import HELPERS
from pacenote.kit.printing.interface import (
    INCH,
    Part,
    PartMaker,
    PrintedBoard,
    Printout,
    PrintUI,
    Size,
)

_LINES_UNDER_MAP = 22


class CirquePrintUI(PrintUI[Cirque]):
    sizes = (
        Size("true", "True size", INCH / SCALE, "An inch is an inch, for real models."),
        Size("half", "Half size", INCH / SCALE / 2, "Half an inch to the inch, templates too."),
        Size("metric", "Kitchen table", 10 / SCALE, "A centimetre to the inch, templates too."),
    )
    players = range(0)
    bring = "nine dice, a pack of playing cards with its jokers, a tape measure and pencils"
    part_names = ("board", "pilots", "course")

    def boards(self, printout: Printout[Cirque]) -> Sequence[PrintedBoard]:
        # Whoever runs a table has most likely built the terrain.
        return [table_board(printout.match.rules.setup.circuit, usual=not printout.at_table)]

    def parts(self, printout: Printout[Cirque]) -> Sequence[Part]:
        setup = printout.match.rules.setup
        entered = [
            (pilot, seat, printout.match.names[seat])
            for seat, pilot in enumerate(printout.match.state.pilots)
            if pilot.conveyance.name
        ]
        blanks = not entered or len(entered) < len(printout.names)
        return _parts(setup.options, setup.circuit, entered, blanks, printout.size)

    def courseless(self, size: Size) -> Sequence[Part]:
        return _parts(Options(), None, (), True, size)


def _fits_one_leaf(circuit: Circuit) -> bool:
    """Say whether the spoilers and Fortune have room under the map, by their lines of print."""
    rows = [(who.attack + who.miss, who.name, ", ".join(who.factions)) for who in circuit.spoilers]
    rows += [(omen.text, "", "") for omen in circuit.fortune]
    lines = (1 + max(len(told) // 75, len(name) // 14, len(aim) // 12) for told, name, aim in rows)
    return sum(lines) + len(circuit.description) // 120 <= _LINES_UNDER_MAP


def _parts(
    options: Options,
    circuit: Circuit | None,
    entered: Sequence[tuple[Pilot, int, str]],
    blanks: bool,
    size: Size,
) -> list[Part]:
    pack, shrunk = options.pack, size.name != "true"
    helpers = HELPERS | {"charts": charts, "cutouts": cutouts}
    maker = PartMaker(GAME, options=options, pack=pack, shrunk=shrunk, **helpers)
    field = [(seat, pilot.conveyance) for pilot, seat, _ in entered] or enumerate(pack.gallery)
    kinds = (Conveyance(name="", category=each, size="large", weapon="") for each in CATEGORIES)
    unfilled = [(Pilot(conveyance=kind), None, "") for kind in kinds]
    parts = [
        maker.part("pilots", "The pilots’ sheets", papers=entered),
        maker.part("blanks", "Blank sheets", blanks, papers=unfilled),
        maker.part("charts", "Charts"),
    ]
    if circuit:
        drawn, fits = Markup(course_svg(circuit)), _fits_one_leaf(circuit)
        parts.append(maker.part("course", "Course sheet", circuit=circuit, fits=fits, map=drawn))
    parts += [
        maker.part("templates", "Templates"),
        maker.part("models", "Paper models", usual=False, field=list(field)),
    ]
    return [part for part in parts if part.pages]
