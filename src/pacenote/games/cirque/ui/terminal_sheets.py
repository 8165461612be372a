"""The pilot's sheet and the field, in characters."""

from collections.abc import Sequence
from math import dist

from rich.table import Table
from rich.text import Text

from pacenote.core.wording import count, ordinal
from pacenote.games.cirque.cards import card_symbol
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.pose import turn_between
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import sailing
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table import bearing, nose
from pacenote.games.cirque.ui.guidance import conditions
from pacenote.games.cirque.ui.terminal_gallery import fittings, kind
from pacenote.games.cirque.ui.terminal_map import arrow, line_letter
from pacenote.games.cirque.ui.terminal_odds import tape
from pacenote.kit.terminal.output import table


def sheet_lines(rules: Cirque, race: State, seat: int, name: str) -> Text:
    pilot = race.pilots[seat]
    own = pilot.conveyance
    title = (
        f"{seat + 1} {name}, {own.name} ({kind(own)}; {fittings(own)}), {card_symbol(pilot.card)}"
    )
    boxes = Text(" · ".join(_boxes(rules.setup, pilot)))
    for condition in conditions(pilot):
        boxes.append(f" · {condition}", "bold yellow")
    return Text("\n").join([Text(title, "bold"), boxes, Text(_way_on(rules, race, seat))])


def _energy(pilot: Pilot) -> str:
    return f"{pilot.energy}/{pilot.ceiling}" + f" +{pilot.gained}" * bool(pilot.gained)


def _boxes(setup: Setup, pilot: Pilot) -> list[str]:
    sheet, figures = setup.sheet(pilot), setup.pack.figures
    boxes = [f"EP {_energy(pilot)}"]
    if sheet.reserve:
        boxes.append(f"{sheet.reserve_name} {pilot.reserve}/{sheet.reserve}")
    if sheet.fatigue_per_die:
        boxes.append(f"Fatigue {pilot.fatigue}")
    return [
        *boxes,
        f"Wear {pilot.wear}",
        f"Wounds {pilot.wounds}/{figures.hit_points}",
        f"Cad marks {pilot.cad_marks}/{figures.cad_marks}",
    ]


def _way_on(rules: Cirque, race: State, seat: int) -> str:
    setup, pilot = rules.setup, race.pilots[seat]
    assert pilot.pose is not None
    pose, corner = pilot.pose, rules.table.waypoint(race, seat)
    off = turn_between(pose.heading, round(bearing(nose(pose), corner)))
    steer = f"Bear {'right' if off > 0 else 'left'} {abs(off)}°" if off else "Straight on"
    line, letter = setup.lines[pilot.gates], line_letter(setup.circuit, pilot.gates)
    trim = f" ({sailing(pose.heading, race.wind)})" * bool(setup.sheet(pilot).wind)
    return (
        f"{ordinal(rules.table.order(race).index(seat) + 1)}, heading {pose.heading}{trim}. "
        f"Next: ({letter}) {line.name}".rstrip()
        + f" {arrow(line.heading)}, {tape(rules.table.remaining(race, seat))} off. "
        f"{steer} for {tape(dist(nose(pose), corner))}."
    )


def field_table(rules: Cirque, race: State, names: Sequence[str]) -> Table:
    """List the leader first, and then those who have left the table."""
    setup, rows = rules.setup, []
    for seat in (*rules.table.order(race), *race.exits):
        pilot, way = race.pilots[seat], ""
        if pilot.pose:
            letter = line_letter(setup.circuit, pilot.gates)
            way = f"{tape(rules.table.remaining(race, seat))} to {letter}"
        marks = {"wound": pilot.wounds, "Cad mark": pilot.cad_marks}
        notes = conditions(pilot) + [count(n, mark) for mark, n in marks.items() if n]
        notes += ["to move"] * (seat in race.deck)
        own = kind(pilot.conveyance) if pilot.conveyance.name else ""
        rows.append((str(seat + 1), names[seat], own, way, _energy(pilot), ", ".join(notes)))
    return table(("#", "Pilot", "Kind", "At", "EP", ""), rows, figures=("#", "At", "EP"))
