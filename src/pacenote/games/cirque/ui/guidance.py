"""Words for a pilot who has not read the rules."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.moves import Act, Mend, Move
from pacenote.games.cirque.pack import Action, Category, Sheet, Size
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import running_low
from pacenote.games.cirque.state import Pilot, State

if TYPE_CHECKING:
    from pacenote.games.cirque.blockage import Blockage

CATEGORIES: dict[Category, str] = {
    "steam": "Thirsty but hearty, and it still rolls while you stoke.",
    "galvanic": "Cheap to run, but it stands still to recharge.",
    "clockwork": "Brisk while the spring lasts. Then you stop and wind it.",
    "muscle": "It gains energy by coasting, but the legs tire.",
    "supernatural": "Swift, until the power must be appeased.",
    "flying": "Over every obstacle, at the mercy of the wind.",
    "wind": "Free to sail, and fastest with the wind behind.",
}
SIZES: dict[Size, str] = {
    "small": "slim enough for gaps, and easily knocked aside",
    "medium": "steady",
    "large": "hard to upset, and hard to fit through a gap",
}
_POINTS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"


def conditions(pilot: Pilot) -> list[str]:
    """Return what is out of the ordinary, the gravest first."""
    if pilot.status not in ("racing", "entering"):
        return [pilot.status]
    marks = {
        "crashed": pilot.crashed,
        "loses an activation": pilot.stalled,
        "needs mending": pilot.damaged,
        "cannot turn": pilot.jammed,
        "seriously wounded": pilot.serious_wounds,
        "aloft": pilot.aloft,
        f"next check {pilot.verdict}": pilot.verdict,
        "next ram forced": pilot.excused,
    }
    return [words for words, holds in marks.items() if holds]


def action_notes(sheet: Sheet, action: Action) -> list[str]:
    """Return what an action does besides its energy and dice."""
    reserve = sheet.reserve_name.lower() or "reserve"
    notes = {
        action.strain: action.strain != "none",
        f"{reserve} full": action.reserve == "refill",
        f"{reserve} −1": action.reserve == "spend",
        f"{reserve} emptied": action.reserve == "empty",
        f"fatigue +{action.fatigue}": action.fatigue,
        "if moving": action.coasting,
        "lands": action.lands,
    }
    return [words for words, holds in notes.items() if holds]


def compass(heading: int) -> str:
    """North is the top of the table."""
    return _POINTS[round(heading / 45) % len(_POINTS)]


def line_name(setup: Setup, passed: int) -> str:
    """Name the line that comes after so many."""
    if passed >= len(setup.lines) - 1:
        return "the finish"
    number = passed % len(setup.circuit.lap)
    if number == len(setup.circuit.gates):
        return "the end of the lap"
    name = setup.lines[passed].name
    return f"gate {number + 1}" + (f" ({name})" if name else "")


def _cure(blocked: "Blockage", names: Sequence[str]) -> str:
    what = "something" if blocked.rival is None else names[blocked.rival]
    trouble = f"Your nose is up against {what}, and no move will get by."
    match blocked.cure:
        case Act(name) if blocked.rival is None:
            return f"{trouble} Choose {name}, and manhandle once you are down."
        case Act(name):
            return f"{trouble} You are running low, so choose {name} while you wait."
        case Mend():
            return f"{trouble} Mend while you wait."
    return f"{trouble} Manhandle instead: it is free, and you may face any way that fits."


def action_advice(
    setup: Setup,
    race: State,
    seat: int,
    names: Sequence[str],
    blocked: "Blockage | None",
    suggested: Move | None,
) -> str:
    """Return one line about whatever matters most in choosing an action."""
    pilot = race.pilots[seat]
    sheet = setup.sheet(pilot)
    rest, instead = sheet.actions[0].name, suggested.action if isinstance(suggested, Act) else ""
    if blocked:
        return _cure(blocked, names)
    if pilot.run_up:
        return f"Rolling start: your first move adds the {pilot.run_up}″ to the line, free."
    if pilot.damaged:
        if instead:
            return f"Something is broken, and costs a die, but {instead} gains more than Mend now."
        return "Something is broken: you roll one die fewer until you spend an activation on Mend."
    if pilot.stressed_on == race.turn - 1:
        return "You strained last turn. Stress on two turns running risks a Bad Thing."
    if running_low(sheet, pilot):
        if instead not in ("", rest):
            return f"You are running low, but {instead} gains more than {rest} now."
        return f"You are running low, and will soon need {rest}."
    if sheet.wind:
        return "Your dice depend on your heading now: most with the wind behind, fewest into it."
    return "Your card is up: take one action. Energy buys dice, and the dice add up to inches."


def plot_advice(setup: Setup, race: State, seat: int) -> str:
    pilot = race.pilots[seat]
    if pilot.jammed:
        return "Your steering is jammed: this move goes straight, or you brake."
    if race.lightning:
        return "All move at once: no rival is in the way and no EP is spent. Drag the ghost."
    if race.rolling(seat):
        return "Rolling start: you pass through rivals, but must end clear. Drag the ghost."
    build = setup.build(pilot)
    turns = {1: "once", 2: "twice"}.get(build.turns, f"{build.turns} times")
    return (
        f"Drag the ghost to where you want to end. You may turn {turns}; "
        f"over {build.free_turn}° is the coloured zone, and risks a check."
    )


def chart_in_short(chart: Sequence[Effect]) -> str:
    """Write a chart as in `3–4 easy check, 6 crash`."""
    rows = []
    for effect, run in groupby(enumerate(chart, 1), key=itemgetter(1)):
        first, *rest = (face for face, _ in run)
        if effect != "nothing":
            rows.append(f"{first}{f'–{rest[-1]}' if rest else ''} {effect}")
    return ", ".join(rows)
