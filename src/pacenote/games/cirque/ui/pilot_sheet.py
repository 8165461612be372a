"""A pilot's paper sheet (rule 2.1), for the table, the console and the programme."""

from markupsafe import Markup

from pacenote.games.cirque.cards import card_name, card_symbol
from pacenote.games.cirque.drawing import portrait
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import State
from pacenote.games.cirque.ui.guidance import action_notes, conditions
from pacenote.kit.web.templating import render


def pilot_sheet(
    setup: Setup, race: State, seat: int, name: str, rows: Markup | None = None
) -> Markup:
    """`rows` takes the place of the printed list of actions."""
    pilot = race.pilots[seat]
    if not pilot.conveyance.name:
        return render("cirque/blank_sheet.html", seat=seat, name=name)
    return render(
        "cirque/pilot_sheet.html",
        seat=seat,
        name=name,
        pilot=pilot,
        sheet=setup.sheet(pilot),
        weapon=setup.weapon(pilot),
        figures=setup.pack.figures,
        picture=Markup(portrait(pilot.conveyance, setup.build(pilot), seat)),
        card=pilot.card and (card_symbol(pilot.card), card_name(pilot.card)),
        conditions=conditions(pilot),
        notes=action_notes,
        rows=rows,
    )
