"""The whole field: its models on the table, the next gate, and the standings."""

from markupsafe import Markup

from pacenote.core.language import (
    tr,
)
from pacenote.core.wording import ordinal
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.phases import Acting, Over
from pacenote.games.cirque.pose import INCH, Pose, turn_between
from pacenote.games.cirque.rules.finish import is_last_turn, result
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import State
from pacenote.games.cirque.ui.guidance import line_name
from pacenote.games.cirque.ui.web.places import bearing, nose, table_place
from pacenote.games.cirque.ui.web.viewer import Viewer


def ranked(rules: Cirque, race: State) -> list[int]:
    """List the finishers, then those on their way, then those who are out."""
    pilots = race.pilots
    if isinstance(race.phase, Over):
        return [row.seat for row in result(race, race.phase).standings]
    finishers = [seat for seat in race.exits if pilots[seat].status == "finished"]
    driving = () if race.real else rules.table.order(race)
    others = (seat for seat in range(len(pilots)) if seat not in race.exits)
    return list(dict.fromkeys([*finishers, *driving, *others, *reversed(race.exits)]))


def overlay(viewer: Viewer, sketch: str, active: bool) -> Markup:
    """Draw the models, with those aloft on top, and the next gate of a pilot who is `active`."""
    pilots, lines = viewer.race.pilots, viewer.rules.setup.lines
    models = sorted(enumerate(pilots), key=lambda each: each[1].aloft)
    gate = None
    if active and viewer.pilot.pose:
        line = lines[min(viewer.pilot.gates, len(lines) - 1)]
        middle = Pose(round(line.at[0] * INCH), round(line.at[1] * INCH), line.heading)
        gate = {"middle": middle, "width": line.width}
    return viewer.render("overlay", models=models, gate=gate, active=active, sketch=Markup(sketch))


def standings(viewer: Viewer, active: bool) -> Markup:
    rules, race = viewer.rules, viewer.race
    order, fresh = ranked(rules, race), isinstance(race.phase, Acting)
    last_turn = is_last_turn(Race(rules.setup, race))
    return viewer.render("standings", order=order, active=active, fresh=fresh, last_turn=last_turn)


def waypoint(viewer: Viewer) -> complex:
    return table_place(viewer.rules.table.waypoint(viewer.race, viewer.seat))


def way_on(viewer: Viewer) -> str:
    """Put in words what the board shows of the pilot's place and of where to steer."""
    table, race, seat = viewer.rules.table, viewer.race, viewer.seat
    off = turn_between(viewer.pose.heading, bearing(waypoint(viewer) - nose(viewer.pose)))
    place = ordinal(ranked(viewer.rules, race).index(seat) + 1)
    line = line_name(viewer.rules.setup, viewer.pilot.gates)
    fields = {"nth": place, "inches": table.remaining(race, seat), "line": line, "off": abs(off)}
    if abs(off) <= 2:
        return tr("Lying {nth}. {inches:.0f}″ to {line}: dead ahead.", **fields)
    if off > 0:
        return tr("Lying {nth}. {inches:.0f}″ to {line}: bear {off}° right.", **fields)
    return tr("Lying {nth}. {inches:.0f}″ to {line}: bear {off}° left.", **fields)
