"""The whole field: its models on the table, the next gate, and the standings."""

from markupsafe import Markup

from pacenote.core.wording import ordinal
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.drawing import model, playing_card, wind_vane
from pacenote.games.cirque.phases import Acting, Over
from pacenote.games.cirque.pose import INCH, Pose, turn_between
from pacenote.games.cirque.rules.finish import is_last_turn, result
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import State
from pacenote.games.cirque.ui.guidance import compass, conditions, line_name
from pacenote.games.cirque.ui.web.desk import Desk
from pacenote.games.cirque.ui.web.places import bearing, nose, table_place


def ranked(rules: Cirque, race: State) -> list[int]:
    """Finishers, then those on their way, then those who are out."""
    pilots = race.pilots
    if isinstance(race.phase, Over):
        return [row.seat for row in result(race, race.phase).standings]
    finishers = [seat for seat in race.exits if pilots[seat].status == "finished"]
    driving = () if race.real else rules.table.order(race)
    others = (seat for seat in range(len(pilots)) if seat not in race.exits)
    return list(dict.fromkeys([*finishers, *driving, *others, *reversed(race.exits)]))


def overlay(desk: Desk, sketch: str, active: bool) -> Markup:
    setup, pilots = desk.rules.setup, desk.race.pilots
    models = [
        (seat, pilot, Markup(drawn))
        for seat, pilot in sorted(enumerate(pilots), key=lambda each: each[1].aloft)
        if pilot.pose
        for drawn in [
            model(
                pilot.conveyance,
                setup.build(pilot),
                seat,
                crashed=pilot.crashed,
                aloft=pilot.aloft,
                heading=pilot.pose.heading,
            )
        ]
    ]
    gate = None
    if active and desk.pilot.pose:
        line = setup.lines[min(desk.pilot.gates, len(setup.lines) - 1)]
        middle = Pose(round(line.at[0] * INCH), round(line.at[1] * INCH), line.heading)
        gate = {"middle": middle, "width": line.width}
    return desk.render("overlay", models=models, gate=gate, active=active, sketch=Markup(sketch))


def standings(desk: Desk, active: bool) -> Markup:
    race = desk.race
    return desk.render(
        "standings",
        order=ranked(desk.rules, race),
        active=active,
        card=Markup(playing_card(race.card or None)),
        card_name=card_name(race.card) if race.card else "none yet",
        fresh=isinstance(race.phase, Acting),
        last_turn=is_last_turn(Race(desk.rules.setup, race)),
        vane=Markup(wind_vane(race.wind)),
        wind=compass(race.wind),
        conditions=conditions,
    )


def waypoint(desk: Desk) -> complex:
    return table_place(desk.rules.table.waypoint(desk.race, desk.seat))


def way_on(desk: Desk) -> str:
    """In words, what the board shows of the pilot's place and of where to steer."""
    table, race, seat = desk.rules.table, desk.race, desk.seat
    off = turn_between(desk.pose.heading, bearing(waypoint(desk) - nose(desk.pose)))
    side = f"bear {abs(off)}° {'right' if off > 0 else 'left'}" if abs(off) > 2 else "dead ahead"
    place = ordinal(ranked(desk.rules, race).index(seat) + 1)
    name = line_name(desk.rules.setup, desk.pilot.gates)
    return f"Lying {place}. {table.remaining(race, seat):.0f}″ to {name}: {side}."
