"""Saving throws, checks, and what comes of failing them."""

from collections.abc import Sequence

from pacenote.core.language import tr, tr_n
from pacenote.core.protocol import Event
from pacenote.core.wording import sentence
from pacenote.games.cirque import events, words
from pacenote.games.cirque.narration.phrases import (
    added,
    distance,
    dodge,
    faces,
    filled,
    outcome,
    paying,
    pick,
)


def tell_mishap(names: Sequence[str], event: Event) -> str:
    if not isinstance(event, events.PilotEvent):
        return ""
    name = names[event.seat]
    match event:
        case events.Saved():
            return _saved(name, event)
        case events.BadThingRolled():
            return _bad_thing(name, event)
        case events.Checked():
            return _checked(name, event)
        case events.CheckWaived():
            return tr("{name} is excused the check.", name=name)
        case events.Crashed(tipped=True):
            return tr(
                "{name} tips over, with only pride hurt! Lay the model on its side.", name=name
            )
        case events.Crashed():
            return tr("{name} crashes! Lay the model on its side.", name=name)
        case events.Displaced():
            return _displaced(name, event)
        case events.Dodged(struck=struck):
            return tr("{name} dodges: {instruction}.", name=name, instruction=dodge(struck))
        case events.Drained(die=die, lost=0):
            return tr("{name} would lose {die} EP, but has none to lose.", name=name, die=die)
        case events.Drained(die=die, lost=lost) if lost < die:
            fields = {"name": name, "lost": lost, "die": die}
            return tr("{name} loses {lost} EP (rolled {die}), which is all there was.", **fields)
        case events.Drained(lost=lost):
            return tr("{name} loses {lost} EP.", name=name, lost=lost)
        case events.Hampered(effect="lose activation"):
            return tr("{name} will lose the next activation.", name=name)
        case events.Hampered(effect="lose a die"):
            return tr(
                "{name} rolls one die fewer, until an activation is spent on Mend.", name=name
            )
        case events.Hampered():
            return tr("{name} cannot turn in the next move.", name=name)
        case events.Wounded():
            return _wounded(name, event)
    return ""


def _saved(name: str, event: events.Saved) -> str:
    figure, dice = sum(event.dice), faces(event.dice)
    if event.passed:
        line = tr("{name} makes the saving throw ({dice}).", name=name, dice=dice)
        remarks = tr("All holds together."), tr("A creak, no more."), tr("Providence is kind.")
    else:
        line = tr("{name} fails the saving throw ({dice}).", name=name, dice=dice)
        remarks = tr("Oh dear."), tr("That is not a healthy noise."), tr("Stand well back!")
    return f"{line} {pick(figure, *remarks)}"


def _bad_thing(name: str, event: events.BadThingRolled) -> str:
    roll, text, effect = added(event.dice), event.row.text, event.row.effect
    if wear := event.total - sum(event.dice):
        roll = tr("{dice}, and {wear} for wear", dice=roll, wear=wear)
    if text.strip():
        told = filled(text, name)
    elif effect == "nothing":
        told = tr("It is only a scare.")
    else:
        told = tr("It means {effect}.", effect=outcome(effect))
    fields = {"name": name, "total": event.total, "roll": roll}
    if "{pilot}" in text:
        return f"{tr('Bad Things: {total} ({roll}).', **fields)} {told}"
    return f"{tr('Bad Things for {name}: {total} ({roll}).', **fields)} {told}"


def _checked(name: str, event: events.Checked) -> str:
    figure, check = sum(event.dice) + event.seat, words.check(event.hard)
    check = {
        "turn": tr("{check} for the turn", check=check),
        "treacherous": tr("{check} for treacherous ground", check=check),
        "squeeze": tr("{check} for the squeeze", check=check),
        "brake": tr("{check} for braking", check=check),
    }.get(event.cause, check)
    fields = {"check": sentence(check), "dice": faces(event.dice), "name": name}
    match event.result:
        case "passed":
            return pick(
                figure,
                tr("{check} ({dice}): {name} passes with aplomb.", **fields),
                tr("{check} ({dice}): {name} passes, hat and all.", **fields),
                tr("{check} ({dice}): {name} passes handsomely.", **fields),
            )
        case "stayed up":
            line = pick(
                figure,
                tr("{check} ({dice}): {name} wobbles, but stays up", **fields),
                tr("{check} ({dice}): {name} teeters, but stays up", **fields),
                tr("{check} ({dice}): {name} lurches, but stays up", **fields),
            )
            return paying(line, event.paid)
    if event.cause in ("turn", "treacherous", "squeeze"):
        return tr("{check} ({dice}): {name} fails, and the move ends there.", **fields)
    return tr("{check} ({dice}): {name} fails.", **fields)


def _displaced(name: str, event: events.Displaced) -> str:
    fields = {"name": name, "dice": faces(event.dice), "distance": distance(event.inches)}
    if event.side == "left":
        return tr(
            "{name} is displaced ({dice}): swing the rear {distance} to the left,"
            " or until it touches something.",
            **fields,
        )
    return tr(
        "{name} is displaced ({dice}): swing the rear {distance} to the right,"
        " or until it touches something.",
        **fields,
    )


def _wounded(name: str, event: events.Wounded) -> str:
    left = tr("no hit points left")
    if event.hit_points > 0:
        left = tr_n("{n} hit point left", "{n} hit points left", event.hit_points)
    if event.serious:
        return tr(
            "{name} takes a serious wound, which costs a movement die: {left}.",
            name=name,
            left=left,
        )
    return tr("{name} takes a light wound: {left}.", name=name, left=left)
