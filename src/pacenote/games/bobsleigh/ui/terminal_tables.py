from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from pacenote.games.bobsleigh.narration import bob_name, signed
from pacenote.games.bobsleigh.notation import write_push, write_time
from pacenote.games.bobsleigh.odds import number_chances
from pacenote.games.bobsleigh.orders import NUMBERS
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.state import Bob, View
from pacenote.games.bobsleigh.ui.timekeeping import leading, running_order
from pacenote.kit.terminal.output import table

_LEADERS = 8


def standings(view: View, names: Sequence[str]) -> RenderableType:
    rows = (
        (
            str(row.place or "–"),
            bob_name(names, row.entrant),
            write_time(row.descent.time) if row.descent and row.descent.time else "–",
            row.out or write_time(row.clock),
            signed(row.gap) if row.gap and not row.out else "",
        )
        for row in leading(running_order(view), _LEADERS, view.seat)
    )
    headings = ("Place", "Bob", f"Run {view.run}", "Total", "Gap")
    return table(headings, rows, figures=(headings[0], *headings[2:]))


def corners(setup: Setup, bobs: Sequence[Bob]) -> RenderableType:
    """Tabulate each number's chance of being a best line, and what each bob has fixed."""
    rows = (
        (
            f"{index + 1}. {corner.name}",
            corner.kind,
            *(f"{float(chance):.0%}" if chance else "–" for chance in number_chances(corner.kind)),
            " / ".join(" ".join(map(str, bob.fixed[index])) or "–" for bob in bobs),
        )
        for index, corner in enumerate(setup.track.corners)
    )
    numbers = [str(number) for number in NUMBERS]
    return table(("Corner", "Kind", *numbers, "Fixed ★"), rows, figures=numbers)


def purse(setup: Setup, bob: Bob) -> Text:
    points, start = ordering.points(setup.options, bob), write_time(push.STANDARD - bob.cut)
    return Text(f"Bob {bob.number} has {points} points, and a push of {start} s.", "bold")


def pushes(setup: Setup, bob: Bob) -> RenderableType:
    lasts = {"standard": "", "cut": "this run", "permanent": "for good", "ease": "this run"}
    rows = (
        (
            write_push(each) or "(nothing)",
            write_time(push.push_time(bob.cut, each)),
            str(push.price(each)),
            lasts[each.kind],
        )
        for each in push.affordable(ordering.points(setup.options, bob), most_ease=3)
    )
    return table(("Type", "Push", "Points", "Lasts"), rows, figures=("Push", "Points"))
