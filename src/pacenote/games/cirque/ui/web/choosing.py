"""The decisions that are made with one press: a conveyance, an action, an attack, an answer."""

from math import sqrt

from pacenote.games.cirque.blockage import blockage
from pacenote.games.cirque.commentary import move_name
from pacenote.games.cirque.moves import PARTS, Act, Answer, Attack, Enter, Manhandle, Move
from pacenote.games.cirque.outlook import of_action, of_attack
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.phases import Attacking, Quizzing
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.rules.sheet import hindrance, refusal
from pacenote.games.cirque.ui import guidance
from pacenote.games.cirque.ui.web.field import way_on, waypoint
from pacenote.games.cirque.ui.web.places import along, nose
from pacenote.games.cirque.ui.web.viewer import Shown, Viewer
from pacenote.games.cirque.words import quiz
from pacenote.kit.web.coaching import CALLED

_LOOKING_AHEAD = 16 * INCH
_EASIEST = ("steam", "galvanic", "muscle")


def entering(viewer: Viewer) -> Shown:
    pack, spoilers = viewer.rules.setup.pack, viewer.rules.setup.circuit.spoilers
    taken = {pilot.conveyance for pilot in viewer.race.pilots}

    def strangeness(it: Conveyance) -> tuple[bool, ...]:
        awkward = it.category not in _EASIEST, it.one_wheel, it.size == "large"
        return *awkward, it in taken, it.size == "small"

    factions = {faction for spoiler in spoilers for faction in spoiler.factions}
    factions |= {each.faction for each in pack.gallery if each.faction}
    context = {"suggested": min(pack.gallery, key=strangeness), "factions": sorted(factions)}
    return Shown(viewer.render("entering", pack=pack, taken=taken, Enter=Enter, **context))


def likely_inches(dice: int) -> tuple[int, int]:
    """Return a standard deviation either side of the mean, which holds about two rolls in three."""
    spread = sqrt(dice * 35 / 12)
    return round(dice * 3.5 - spread), round(dice * 3.5 + spread)


def acting(viewer: Viewer, advised: Move | None) -> Shown:
    setup, race, pilot, pose = viewer.rules.setup, viewer.race, viewer.pilot, viewer.pose
    sheet = setup.sheet(pilot)
    rows = [
        {
            "outlook": (outlook := of_action(setup, race, viewer.seat, action)),
            "move": Act(action.name),
            "why": refusal(setup, race, viewer.seat, action),
            "hindrance": hindrance(setup, race, viewer.seat, action),
            "inches": [inches + pilot.run_up for inches in likely_inches(outlook.dice)],
            "notes": guidance.action_notes(sheet, action),
        }
        for action in sheet.actions
    ]
    place, blocked = waypoint(viewer), blockage(setup, viewer.rules.table, race, viewer.seat)
    panel = viewer.render(
        "acting",
        rows=viewer.render("action_rows", rows=rows, advised=advised, carrying=Manhandle()),
        advice=guidance.action_advice(setup, race, viewer.seat, viewer.names, blocked, advised),
        advised=advised,
        suggestion=advised and move_name(viewer.names, viewer.view, advised),
        way=way_on(viewer),
    )
    here, rear = nose(pose), setup.build(pilot).length * INCH
    toward = (place - here) * min(1, _LOOKING_AHEAD / (abs(place - here) or 1))
    ahead, behind = along(pose.heading, _LOOKING_AHEAD), along(pose.heading, -rear)
    sketch = viewer.render("bearing", waypoint=place)
    return Shown(panel, sketch, focus=[here, here + behind, here + ahead, here + toward])


def attacking(viewer: Viewer, phase: Attacking) -> Shown:
    rules, pilots = viewer.rules, viewer.race.pilots
    setup, picked = rules.setup, viewer.planned(Attack)
    target = picked.target if picked else phase.rivals[0].seat
    weapon = setup.weapon(viewer.pilot)
    parts = []
    for part in PARTS:
        move, chart = Attack(target, part), getattr(setup.pack.charts, part, weapon.chart)
        parts.append((move, of_attack(setup, rules.table, viewer.race, viewer.seat, move), chart))
    rivals = [(near, rules.write_move(Attack(near.seat, PARTS[0]))) for near in phase.rivals]
    context = {"rivals": rivals, "target": target, "parts": parts, "weapon": weapon}
    called = picked if CALLED in viewer.plan else None
    poses = (pilots[seat].pose for seat in (viewer.seat, *(near.seat for near in phase.rivals)))
    return Shown(
        viewer.render("attacking", **context, called=called),
        viewer.render("targets", **context),
        viewer.plan if picked else (),
        [nose(pose) for pose in poses if pose],
    )


def question(viewer: Viewer, phase: Quizzing, asked: bool) -> Shown:
    put = viewer.rules.setup.pack.questions[phase.question]
    answers = [Answer(choice) for choice in range(len(put.offered))]
    ask, offered, _ = quiz(put)
    return Shown(viewer.render("question", ask=ask, offered=offered, answers=answers, asked=asked))
