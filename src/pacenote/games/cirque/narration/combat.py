"""Rams, attacks, spoilers and the code of the sportsman."""

from collections.abc import Sequence

from pacenote.core.language import tr
from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.course import Spoiler
from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.narration.phrases import closed, faces, filled, outcome, pick
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.words import shown


def tell_combat(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Rammed():
            return _rammed(names, event)
        case events.Fought():
            return _fought(setup, names, event)
        case events.ChartRolled():
            return _chart(setup, names[event.seat], event)
        case events.Unobserved(seat=seat):
            return tr("No referee has a view, so {name} escapes a Cad check.", name=names[seat])
        case events.CadChecked():
            return _cad_check(setup, names[event.seat], event)
        case events.Spoiled(spoiler=int(index), target=int(target)):
            return _spoiled(setup.circuit.spoilers[index], names[target])
        case events.Spoiled():
            return tr("The joker finds no spoiler with a target. Villainy is postponed.")
    return ""


def mark(name: str, part: Part) -> str:
    """Return what an attack is aimed at."""
    return {
        "pilot": tr("{name} in person", name=name),
        "wheels": tr("{name}'s wheels", name=name),
        "engine": tr("{name}'s engine", name=name),
        "steering": tr("{name}'s steering", name=name),
    }[part]


def _opposed(event: events.Rammed | events.Fought) -> str:
    return tr("{dice} against {others}", dice=faces(event.dice), others=faces(event.target_dice))


def _rammed(names: Sequence[str], event: events.Rammed) -> str:
    fields = {"name": names[event.seat], "target": names[event.target], "dice": _opposed(event)}
    if event.forced:
        line = tr("{name} is forced to ram {target} ({dice}), and stops there.", **fields)
    else:
        line = tr("{name} deliberately rams {target} ({dice}), and stops there.", **fields)
    if event.through:
        results = [tr("It goes through!"), tr("It goes through, with a fearful clang!")]
    else:
        results = [tr("Only the paint suffers."), tr("Much noise, no damage."), tr("No harm done.")]
    return f"{line} {pick(sum(event.dice), *results)}"


def _fought(setup: Setup, names: Sequence[str], event: events.Fought) -> str:
    figure, target = sum(event.dice) + event.seat, names[event.target]
    thrown = any(each.thrown for each in setup.pack.weapons if each.name == event.weapon)
    dice = f"{shown(event.weapon)}, {_opposed(event)}"
    fields = {"name": names[event.seat], "target": mark(target, event.part), "dice": dice}
    if thrown:
        blows = [
            tr("{name} lets fly at {target} ({dice}).", **fields),
            tr("{name} takes a shy at {target} ({dice}).", **fields),
            tr("{name} aims at {target} ({dice}).", **fields),
        ]
    else:
        blows = [
            tr("{name} swings at {target} ({dice}).", **fields),
            tr("{name} has a go at {target} ({dice}).", **fields),
            tr("{name} lunges at {target} ({dice}).", **fields),
            tr("{name} sets about {target} ({dice}).", **fields),
        ]
    if event.result == "hit":
        result = pick(figure, tr("A hit!"), tr("A palpable hit!"), tr("It strikes home!"))
    elif event.result == "struck back":
        result = tr("{name} strikes back!", name=target)
    elif 6 in event.dice:
        result = tr("Foiled!") if thrown else tr("Parried!")
    else:
        result = pick(
            figure,
            tr("A miss."),
            tr("It has no effect."),
            tr("Only the air is hurt."),
            tr("All in vain."),
            tr("It misses by a mile."),
            tr("More spirit than result."),
            tr("It merely makes a draught."),
        )
    return f"{pick(figure + event.target_dice[0], *blows)} {result}"


def _spoiled(spoiler: Spoiler, target: str) -> str:
    """Whatever the course's sentence says, the line names both the spoiler and the target."""
    attack = spoiler.attack
    said = [] if spoiler.name in attack else [tr("Trouble from {name}!", name=shown(spoiler.name))]
    said += [filled(attack, target)] * bool(attack.strip())
    said += [tr("{name} is the target.", name=target)] * ("{pilot}" not in attack)
    return " ".join(said)


def _chart(setup: Setup, name: str, event: events.ChartRolled) -> str:
    fields = {"name": name, "die": event.die, "effect": outcome(event.effect)}
    match event.chart:
        case "spoiler" if event.effect == "nothing":
            miss = "" if event.by is None else setup.circuit.spoilers[event.by].miss
            told = (
                filled(miss, name) if miss.strip() else tr("{name} does not even notice.", **fields)
            )
            return f"{tr('A miss (rolled {die})!', **fields)} {told}"
        case "spoiler":
            return pick(
                event.seat + event.die,
                tr("To general surprise, it works (rolled {die}): {effect}.", **fields),
                tr("By some oversight, it works (rolled {die}): {effect}.", **fields),
                tr("Good heavens, it works (rolled {die}): {effect}.", **fields),
            )
        case "crash" if event.effect == "nothing":
            return tr("{name} crawls out unhurt (rolled {die}).", **fields)
        case "crash":
            return tr("{name} lands badly (rolled {die}).", **fields)
        case "ram":
            return tr("Ram damage to {name} (rolled {die}): {effect}.", **fields)
        case "weapon":
            return tr("The blow to {name} (rolled {die}): {effect}.", **fields)
        case part:
            return tr("Damage to {part} (rolled {die}): {effect}.", part=mark(name, part), **fields)


def _cad_check(setup: Setup, name: str, event: events.CadChecked) -> str:
    check = {
        "ahead": tr("Cad check (rolled {die}, with the deed ahead).", die=event.die),
        "right": tr("Cad check (rolled {die}, with the deed to the right).", die=event.die),
        "behind": tr("Cad check (rolled {die}, with the deed behind).", die=event.die),
        "left": tr("Cad check (rolled {die}, with the deed to the left).", die=event.die),
    }[event.quadrant]
    referees = setup.circuit.referees
    referee = tr("The referee") if event.referee is None else shown(referees[event.referee].name)
    fields = {"referee": referee, "name": name}
    if event.seen:
        marks = {"n": event.marks, "most": setup.pack.figures.cad_marks}
        seen = tr(
            "{referee} saw it. For shame! Cad mark {n} of {most} for {name}", **fields, **marks
        )
        return f"{check} {closed(seen)}"
    excuse = pick(
        event.die + event.seat,
        tr("{referee} had a monocle to polish, and {name} gets away with it.", **fields),
        tr(
            "{referee} had eyes only for the luncheon hamper, and {name} gets away with it.",
            **fields,
        ),
        tr("{referee} chose that moment to sneeze, and {name} gets away with it.", **fields),
        tr("{referee} saw nothing but the newspaper, and {name} gets away with it.", **fields),
    )
    return f"{check} {excuse}"
