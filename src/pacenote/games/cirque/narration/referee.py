"""A human referee's rulings. What each sets off is told by its own events."""

from collections.abc import Sequence
from typing import assert_never

from pacenote.core.language import tr, tr_as
from pacenote.games.cirque import rulings, words
from pacenote.games.cirque.narration.combat import mark
from pacenote.games.cirque.narration.phrases import closed, outcome
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.rules.race import Setup


def tell_ruling(setup: Setup, names: Sequence[str], ruling: rulings.Ruled) -> str:
    return closed(_ruled(setup, names, ruling))


def _ruled(setup: Setup, names: Sequence[str], ruling: rulings.Ruled) -> str:
    spoilers = [words.shown(spoiler.name) for spoiler in setup.circuit.spoilers]
    name = names[ruling.seat] if hasattr(ruling, "seat") else ""
    match ruling:
        case rulings.RealTable():
            return tr("The referee presides over a real table: kindly bring your models")
        case rulings.Gift(energy=energy):
            return tr("The referee grants {name} {n} EP, for the Gained box", name=name, n=energy)
        case rulings.CallCheck(called=called):
            return tr("The referee asks {name} to take {check}", name=name, check=_check(called))
        case rulings.RuleCheck(verdict=verdict):
            return {
                "waived": tr("The referee rules that {name}'s next check is waived", name=name),
                "easy": tr("The referee rules that {name}'s next check is easy", name=name),
                "hard": tr("The referee rules that {name}'s next check is hard", name=name),
            }[verdict]
        case rulings.RuleForced():
            return tr(
                "The referee rules that {name}'s ram is forced, and no stain on anyone's honour",
                name=name,
            )
        case rulings.Place(pose=pose):
            return tr(
                "The referee moves {name} to {x:g} across and {y:g} down, facing {heading}°",
                name=name,
                x=pose.x / INCH,
                y=pose.y / INCH,
                heading=pose.heading,
            )
        case rulings.PickSpoiler(spoiler):
            return tr("The referee promises the next joker to {spoiler}", spoiler=spoilers[spoiler])
        case rulings.CallSpoiler(spoiler, target):
            fields = {"spoiler": spoilers[spoiler], "target": names[target]}
            return tr("The referee sets {spoiler} upon {target}", **fields)
        case rulings.CallRam(target=target, forced=forced):
            fields = {"name": name, "target": names[target]}
            if forced:
                return tr("The referee calls a forced ram by {name} on {target}", **fields)
            return tr("The referee calls a deliberate ram by {name} on {target}", **fields)
        case rulings.CallAttack(target=target, part=part):
            fields = {"name": name, "target": mark(names[target], part)}
            return tr("The referee calls an attack by {name} on {target}", **fields)
        case rulings.CallCad():
            return tr("The referee calls a Cad check on {name}", name=name)
        case rulings.CallLightning():
            return tr("The referee sends for Johnny Lightning: the next turn opens with a question")
        case rulings.CallFinish():
            return tr("The referee waves the flag for {name}", name=name)
        case rulings.CallTime():
            return tr(
                "The referee consults a pocket watch: this turn is the last, and progress decides"
            )
        case rulings.Amend(box=box, value=value):
            return tr(
                "The referee amends {name}'s sheet: {entry}", name=name, entry=_entry(box, value)
            )
        case rulings.Refit(conveyance=it):
            return tr(
                "The referee corrects the entry list: {name} races {conveyance} ({kind})",
                name=name,
                conveyance=words.shown(it.name),
                kind=words.kind(it),
            )
        case rulings.JoinLightning():
            return tr(
                "The referee lets {name} roll and move in this Lightning turn, after the others",
                name=name,
            )
        case rulings.Undo():
            return tr("The referee takes back the last entry. We shall not speak of it again")
        case _:
            assert_never(ruling)


def _check(called: rulings.Called) -> str:
    return {
        "easy": outcome("easy check"),
        "hard": outcome("hard check"),
        "turn": tr("a check for a sharp turn"),
        "squeeze": tr("a check for a squeeze"),
        "treacherous": tr("a check for treacherous ground"),
    }[called]


def _entry(box: rulings.Box, n: int) -> str:
    return {
        "energy": tr("{n} for energy", n=n),
        "ceiling": tr("{n} for the most energy", n=n),
        "gained": tr("{n} for the Gained box", n=n),
        "wounds": tr("{n} for wounds", n=n),
        "light_wounds": tr("{n} for light wounds", n=n),
        "serious_wounds": tr("{n} for serious wounds", n=n),
        "cad_marks": tr("{n} for Cad marks", n=n),
        "wear": tr("{n} for wear", n=n),
        "fatigue": tr("{n} for fatigue", n=n),
        "reserve": tr("{n} for the reserve", n=n),
        "gates": tr("{n} for gates passed", n=n),
        "crashed": tr_as("conveyance", "crashed") if n else tr_as("conveyance", "upright"),
        "stalled": tr("the next activation is lost") if n else tr("no activation is lost"),
        "damaged": tr("a die fewer until mended") if n else tr("no need of mending"),
        "jammed": tr("no turning in the next move") if n else tr("free to turn"),
        "aloft": tr("aloft") if n else tr("on the ground"),
        "stressed": tr("stressed last time") if n else tr("no stress last time"),
        "moved": tr("moved last time") if n else tr("no move last time"),
        "racing": tr("back in the race, from the next turn") if n else tr("out of the race"),
    }[box]
