"""Words for a pilot who has not read the rules."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from pacenote.core.language import (
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pacenote.games.cirque import words
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.moves import Act, Mend, Move
from pacenote.games.cirque.pack import Action, Category, Sheet, Size
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import running_low
from pacenote.games.cirque.state import Pilot, State

if TYPE_CHECKING:
    from pacenote.games.cirque.blockage import Blockage

CATEGORIES: dict[Category, str] = {
    "steam": tr_later("Thirsty but hearty, and it still rolls while you stoke."),
    "galvanic": tr_later("Cheap to run, but it stands still to recharge."),
    "clockwork": tr_later("Brisk while the spring lasts. Then you stop and wind it."),
    "muscle": tr_later("It gains energy by coasting, but the legs tire."),
    "supernatural": tr_later("Swift, until the power must be appeased."),
    "flying": tr_later("Over every obstacle, at the mercy of the wind."),
    "wind": tr_later("Free to sail, and fastest with the wind behind."),
}
SIZES: dict[Size, str] = {
    "small": "slim enough for gaps, and easily knocked aside",
    "medium": "steady",
    "large": "hard to upset, and hard to fit through a gap",
}


def conditions(pilot: Pilot) -> list[str]:
    """Return what is out of the ordinary, the gravest first."""
    if pilot.status not in ("racing", "entering"):
        exits = {
            "finished": tr_as("conveyance", "finished"),
            "wrecked": tr_as("conveyance", "wrecked"),
            "wounded": tr_as("conveyance", "wounded"),
            "disqualified": tr_as("conveyance", "disqualified"),
            "resigned": tr_as("conveyance", "resigned"),
            "crowded out": tr_as("conveyance", "crowded out"),
        }
        return [exits[pilot.status]]
    marks = (
        (tr_as("conveyance", "crashed"), pilot.crashed),
        (tr("loses an activation"), pilot.stalled),
        (tr("needs mending"), pilot.damaged),
        (tr("cannot turn"), pilot.jammed),
        (tr("seriously wounded"), pilot.serious_wounds),
        (tr("aloft"), pilot.aloft),
        (tr("next check waived"), pilot.verdict == "waived"),
        (tr("next check easy"), pilot.verdict == "easy"),
        (tr("next check hard"), pilot.verdict == "hard"),
        (tr("next ram forced"), pilot.excused),
    )
    return [mark for mark, holds in marks if holds]


def action_notes(sheet: Sheet, action: Action) -> list[str]:
    """Return what an action does besides its energy and dice."""
    reserve = words.shown(sheet.reserve_name).lower() or tr("reserve")
    notes = (
        (words.strain(action.strain), action.strain != "none"),
        (tr("{reserve} full", reserve=reserve), action.reserve == "refill"),
        (f"{reserve} −1", action.reserve == "spend"),
        (tr("{reserve} emptied", reserve=reserve), action.reserve == "empty"),
        (tr("fatigue +{n}", n=action.fatigue), action.fatigue),
        (tr("if moving"), action.coasting),
        (tr("lands"), action.lands),
    )
    return [note for note, holds in notes if holds]


def compass(heading: int) -> str:
    """North is the top of the table."""
    points = (
        tr("north"),
        tr("north-east"),
        tr("east"),
        tr("south-east"),
        tr("south"),
        tr("south-west"),
        tr("west"),
        tr("north-west"),
    )
    return points[round(heading / 45) % len(points)]


def line_name(setup: Setup, passed: int) -> str:
    """Name the line that comes after so many."""
    if passed >= len(setup.lines) - 1:
        return tr_as("line to cross", "the finish")
    number = passed % len(setup.circuit.lap)
    if number == len(setup.circuit.gates):
        return tr_as("line to cross", "the end of the lap")
    name = setup.lines[passed].name
    return tr_as("line to cross", "gate {n}", n=number + 1) + (f" ({name})" if name else "")


def _trouble(blocked: "Blockage", names: Sequence[str]) -> str:
    if blocked.rival is None:
        return tr("Your nose is up against something, and no move will get by.")
    return tr("Your nose is up against {name}, and no move will get by.", name=names[blocked.rival])


def _cure(blocked: "Blockage") -> str:
    match blocked.cure:
        case Act(name) if blocked.rival is None:
            return tr("Choose {action}, and manhandle once you are down.", action=words.shown(name))
        case Act(name):
            return tr(
                "You are running low, so choose {action} while you wait.", action=words.shown(name)
            )
        case Mend():
            return tr("Mend while you wait.")
    return tr("Manhandle instead: it is free, and you may face any way that fits.")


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
    rest = words.shown(sheet.actions[0].name)
    instead = words.shown(suggested.action) if isinstance(suggested, Act) else ""
    if blocked:
        return f"{_trouble(blocked, names)} {_cure(blocked)}"
    if pilot.run_up:
        return tr("Rolling start: your first move adds the {n}″ to the line, free.", n=pilot.run_up)
    if pilot.damaged:
        if instead:
            return tr(
                "Something is broken, and costs a die, but {action} gains more than Mend now.",
                action=instead,
            )
        return tr(
            "Something is broken: you roll one die fewer until you spend an activation on Mend."
        )
    if pilot.stressed_on == race.turn - 1:
        return tr("You strained last turn. Stress on two turns running risks a Bad Thing.")
    if running_low(sheet, pilot):
        if instead not in ("", rest):
            return tr(
                "You are running low, but {action} gains more than {rest} now.",
                action=instead,
                rest=rest,
            )
        return tr("You are running low, and will soon need {rest}.", rest=rest)
    if sheet.wind:
        return tr(
            "Your dice depend on your heading now: most with the wind behind, fewest into it."
        )
    return tr("Your card is up: take one action. Energy buys dice, and the dice add up to inches.")


def plot_advice(setup: Setup, race: State, seat: int) -> str:
    pilot = race.pilots[seat]
    if pilot.jammed:
        return tr("Your steering is jammed: this move goes straight, or you brake.")
    if race.lightning:
        return tr("All move at once: no rival is in the way and no EP is spent. Drag the ghost.")
    if race.rolling(seat):
        return tr("Rolling start: you pass through rivals, but must end clear. Drag the ghost.")
    build = setup.build(pilot)
    return tr_n(
        "Drag the ghost to where you want to end. You may turn once; "
        "over {degrees}° is the coloured zone, and risks a check.",
        "Drag the ghost to where you want to end. You may turn {n} times; "
        "over {degrees}° is the coloured zone, and risks a check.",
        build.turns,
        degrees=build.free_turn,
    )


def chart_in_short(chart: Sequence[Effect]) -> str:
    """Write a chart as in `3–4 easy check, 6 crash`."""
    rows = []
    for effect, run in groupby(enumerate(chart, 1), key=itemgetter(1)):
        first, *rest = (face for face, _ in run)
        if effect != "nothing":
            rows.append(f"{first}{f'–{rest[-1]}' if rest else ''} {words.effect(effect)}")
    return ", ".join(rows)
