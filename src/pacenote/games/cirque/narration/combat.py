"""Rams, attacks, spoilers and the code of the sportsman."""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.course import Spoiler
from pacenote.games.cirque.facts import Quadrant
from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.narration.phrases import EFFECTS, closed, faces, filled, pick
from pacenote.games.cirque.rules.race import Setup

_LYING: dict[Quadrant, str] = {
    "ahead": "ahead",
    "right": "to the right",
    "behind": "behind",
    "left": "to the left",
}
_SWINGS = ("swings at", "has a go at", "lunges at", "sets about")
_THROWS = ("lets fly at", "takes a shy at", "aims at")
_SURPRISES = ("To general surprise,", "By some oversight,", "Good heavens,")
_MISSES = (
    "and misses",
    "to no effect",
    "and hurts only the air",
    "but in vain",
    "and misses by a mile",
    "with more spirit than result",
    "and merely makes a draught",
)


def tell_combat(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Rammed():
            return _rammed(names, event)
        case events.Fought():
            return _fought(setup, names, event)
        case events.ChartRolled():
            return _chart(setup, names[event.seat], event)
        case events.Unobserved(seat=seat):
            return f"No referee has a view, so {names[seat]} escapes a Cad check."
        case events.CadChecked():
            return _cad_check(setup, names[event.seat], event)
        case events.Spoiled(spoiler=int(index), target=int(target)):
            return _spoiled(setup.circuit.spoilers[index], names[target])
        case events.Spoiled():
            return "The joker finds no spoiler with a target. Villainy is postponed."
    return ""


def mark(name: str, part: Part) -> str:
    """Return what an attack is aimed at."""
    return f"{name} in person" if part == "pilot" else f"{name}'s {part}"


def _rammed(names: Sequence[str], event: events.Rammed) -> str:
    figure = sum(event.dice)
    verb = "is forced to ram" if event.forced else "deliberately rams"
    if event.through:
        result = pick(figure, "It goes through!", "It goes through, with a fearful clang!")
    else:
        result = pick(figure, "Only the paint suffers.", "Much noise, no damage.", "No harm done.")
    dice = f"{faces(event.dice)} against {faces(event.target_dice)}"
    name = names[event.seat]
    return f"{name} {verb} {names[event.target]} ({dice}), and stops there. {result}"


def _fought(setup: Setup, names: Sequence[str], event: events.Fought) -> str:
    figure, target = sum(event.dice) + event.seat, names[event.target]
    thrown = any(each.thrown for each in setup.pack.weapons if each.name == event.weapon)
    verb = pick(figure + event.target_dice[0], *(_THROWS if thrown else _SWINGS))
    dice = f"{event.weapon}, {faces(event.dice)} against {faces(event.target_dice)}"
    blow = f"{names[event.seat]} {verb} {mark(target, event.part)} ({dice})"
    if event.result == "hit":
        return f"{blow}. {pick(figure, 'A hit!', 'A palpable hit!', 'It strikes home!')}"
    if event.result == "struck back":
        return f"{blow}. {target} strikes back!"
    if 6 in event.dice:
        return f"{blow}, and is {'foiled' if thrown else 'parried'}."
    return f"{blow}, {pick(figure, *_MISSES)}."


def _spoiled(spoiler: Spoiler, target: str) -> str:
    """Whatever the course's sentence says, the line names both the spoiler and the target."""
    attack = spoiler.attack.strip()
    words = [] if spoiler.name in attack else [f"Trouble from {spoiler.name}!"]
    words += [filled(attack, target)] * bool(attack)
    words += [f"{target} is the target."] * ("{pilot}" not in attack)
    return " ".join(words)


def _chart(setup: Setup, name: str, event: events.ChartRolled) -> str:
    effect, roll = EFFECTS[event.effect], f"(rolled {event.die})"
    match event.chart:
        case "spoiler" if event.effect == "nothing":
            miss = "" if event.by is None else setup.circuit.spoilers[event.by].miss.strip()
            return f"A miss {roll}! {filled(miss or '{pilot} does not even notice.', name)}"
        case "spoiler":
            news = pick(event.seat + event.die, *_SURPRISES)
            return f"{news} it works {roll}: {effect}."
        case "crash" if event.effect == "nothing":
            return f"{name} crawls out unhurt {roll}."
        case "crash":
            return f"{name} lands badly {roll}."
        case "ram":
            return f"Ram damage to {name} {roll}: {effect}."
        case "weapon":
            return f"The blow to {name} {roll}: {effect}."
        case part:
            return f"Damage to {mark(name, part)} {roll}: {effect}."


def _cad_check(setup: Setup, name: str, event: events.CadChecked) -> str:
    referees = setup.circuit.referees
    referee = "The referee" if event.referee is None else referees[event.referee].name
    check = f"Cad check (rolled {event.die}, with the deed {_LYING[event.quadrant]})."
    if event.seen:
        marks = f"Cad mark {event.marks} of {setup.pack.figures.cad_marks}"
        return f"{check} {referee} saw it. For shame! " + closed(f"{marks} for {name}")
    excuse = pick(
        event.die + event.seat,
        "had a monocle to polish",
        "had eyes only for the luncheon hamper",
        "chose that moment to sneeze",
        "saw nothing but the newspaper",
    )
    return f"{check} {referee} {excuse}, and {name} gets away with it."
