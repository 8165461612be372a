"""What has just happened, large and plain: the dice, the result, and what to do with the model."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.match import Match
from pacenote.core.protocol import Event, Outcome, Renaming
from pacenote.core.wording import listed, ordinal, sentence
from pacenote.games.cirque import events as e
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.facts import Order, Reply, Sight, Survey, Trim
from pacenote.games.cirque.narration.driving import price_of
from pacenote.games.cirque.narration.phrases import distance, dodge, o_clock, outcome
from pacenote.games.cirque.rulings import Amend, CallLightning, CallTime, Refit, RuleCheck
from pacenote.games.cirque.ui.console.history import content
from pacenote.games.cirque.undoing import standing

Tone = Literal["plain", "good", "bad"]

_MOST = 5
_ANSWERS = Outcome | Order | Reply | Sight | Survey | Trim | RuleCheck | Amend | Refit | Renaming
"""These go on with what was asked before, or correct a slip, so the outcome stays in sight."""
_HARMS = e.Crashed | e.Dodged | e.Hampered | e.Wounded
_EXITS = {
    "wrecked": "is wrecked",
    "wounded": "is too hurt to go on",
    "disqualified": "is disqualified as a Cad",
    "resigned": "withdraws",
}
_HAMPERS = {
    "lose activation": "loses the next activation",
    "lose a die": "rolls a die fewer until mended",
    "no turning": "cannot turn in the next move",
}


class Notice(Struct, frozen=True):
    what: str
    result: str
    tone: Tone = "plain"
    dice: e.Faces = ()
    against: e.Faces = ()
    order: str = ""
    """This is what the players must do with the model."""


def latest_events(match: Match[Cirque]) -> list[Event]:
    """Return all that has come of the referee's last request."""
    happened: list[Event] = []
    for step in standing(match):
        happened[:0] = step.events
        if not isinstance(content(step.given), _ANSWERS):
            break
    return happened


def notices(match: Match[Cirque], happened: Sequence[Event]) -> list[Notice]:
    """When much happens at once, keep only the news for everyone and the orders for the models."""
    if match.state.lightning:
        # The field shows everyone's inches, so only a latecomer's are news.
        late = {seat for each in happened if isinstance(each, e.LinedUp) for seat in each.seats}
        happened = [x for x in happened if not isinstance(x, e.MoveRolled) or x.seat in late]
    found = _found(match, happened)
    seats = {getattr(event, "seat", None) for event, _ in found} - {None}
    if len(seats) <= 2 or len(found) <= _MOST:
        return [n for _, n in found[:-_MOST] if n.order] + [n for _, n in found[-_MOST:]]
    news, ordered = [], defaultdict(list)
    for event, notice in found:
        if isinstance(event, e.OmenFell) or (seat := getattr(event, "seat", None)) is None:
            news.append(notice)
        elif notice.order:
            ordered[notice.result, notice.tone, notice.order].append(match.names[seat])
    return news + [
        Notice(listed(names), result, tone, order=order)
        for (result, tone, order), names in ordered.items()
    ]


def _found(match: Match[Cirque], happened: Sequence[Event]) -> list[tuple[Event, Notice]]:
    """A chart's roll and what it does make one notice."""
    found: list[tuple[Event, Notice]] = []
    for event in happened:
        if (notice := _notice(match, event)) is None:
            continue
        if found and isinstance(event, _HARMS) and _brings(found[-1][0], event.seat):
            roll = found.pop()[1]
            notice = replace(notice, what=roll.what, dice=roll.dice)
        found.append((event, notice))
    return found


def _brings(cause: Event, seat: int) -> bool:
    if isinstance(cause, e.Checked):
        return cause.seat == seat and cause.result == "failed"
    return isinstance(cause, e.ChartRolled | e.BadThingRolled) and cause.seat == seat


def _notice(match: Match[Cirque], event: Event) -> Notice | None:
    seat = getattr(event, "seat", None)
    if seat is None or isinstance(event, e.OmenFell):
        return _of_the_race(match, event)
    name = match.names[seat]
    return _of_a_move(name, event) or _of_a_blow(match, name, event) or _of_the_sheet(name, event)


def _of_the_race(match: Match[Cirque], event: Event) -> Notice | None:
    circuit = match.rules.setup.circuit
    match event:
        case e.WindRolled():
            return Notice("The wind", f"Toward {o_clock(event.toward)} o’clock", dice=(event.die,))
        case e.FortuneRolled(omen=None):
            return Notice("Dame Fortune", "No triple", dice=event.dice)
        case e.FortuneRolled():
            return Notice("Dame Fortune", "A triple!", dice=event.dice)
        case e.OmenFell(seat=seat):
            whom = "everyone" if seat is None else match.names[seat]
            omen = circuit.fortune[event.omen]
            gains = [outcome(omen.effect)] * (omen.effect != "nothing" or not omen.gift)
            gains += [f"a gift of {omen.gift} EP"] * bool(omen.gift)
            return Notice(omen.text.replace("{pilot}", whom), f"For {whom}: {listed(gains)}")
        case e.LinedUp(seats=seats, late=True):
            cards = listed([f"the {card_name(match.state.pilots[seat].card)}" for seat in seats])
            whom = listed([match.names[seat] for seat in seats])
            order = "Set the model behind the starting line."
            return Notice(f"{whom}, a latecomer", f"Holds {cards}", order=order)
        case e.QuestionSettled():
            answer = match.options.pack.questions[event.question].answer
            result = "Johnny Lightning!" if event.answered else "No Lightning this turn"
            return Notice(f"The answer: {answer}", result, "good" if event.answered else "plain")
        case e.Spoiled(spoiler=None):
            return Notice("The joker", "No spoiler stirs")
        case e.Spoiled(spoiler=int(spoiler), target=int(target)):
            return Notice(circuit.spoilers[spoiler].name, f"{match.names[target]} is the target")
        case e.Overruled(ruling=CallLightning()):
            return Notice("Johnny Lightning", "The next turn opens with a question")
        case e.Overruled(ruling=CallTime()):
            return Notice("Time is called", "This turn is the last")
    return None


def _of_a_move(name: str, event: Event) -> Notice | None:
    match event:
        case e.Acted(action=action) if not action.dice and not action.by_wind:
            return Notice(f"{name}: {action.name}", sentence(price_of(event)))
        case e.MoveRolled():
            return Notice(f"{name} rolls", distance(sum(event.dice)), dice=event.dice)
        case e.Mended():
            return Notice(name, "Mended", "good")
        case e.Righted():
            return Notice(name, "Righted", order="Stand the model up, facing any way.")
        case e.Manhandled():
            return Notice(name, "Manhandled", order="Carry the model, and leave it facing any way.")
        case e.SatOut():
            return Notice(name, "Loses this activation", "bad")
        case e.Landed():
            return Notice(name, "Lands", order="Set it down at the nearest free, passable place.")
        case e.Stopped(paid=paid) if paid:
            return Notice(name, f"Brakes for {paid} EP")
        case e.Drifted(inches=0):
            return Notice(name, "Does not drift", "good", (event.die,))
        case e.Drifted():
            order = f"Move the model {distance(event.inches)} downwind."
            return Notice(name, "Drifts", dice=(event.die,), order=order)
        case e.Saved():
            result, tone = _either(event.passed, "Saved", "Failed")
            return Notice(f"{name}’s saving throw", result, tone, event.dice)
        case e.BadThingRolled():
            result, tone = _either(event.row.effect == "nothing", "Only a scare", event.row.effect)
            return Notice(f"{name}, {event.total} on Bad Things", result, tone, event.dice)
        case e.Checked():
            result, tone = _either(event.result != "failed", event.result, event.result)
            what = f"{name}’s {'hard' if event.hard else 'easy'} check"
            price = f" for {event.paid} EP" if event.paid else ""
            return Notice(what, result + price, tone, event.dice)
        case e.CheckWaived():
            return Notice(f"{name}’s check", "Waived", "good")
    return None


def _of_a_blow(match: Match[Cirque], name: str, event: Event) -> Notice | None:
    match event:
        case e.Rammed():
            what = f"{name} rams {match.names[event.target]}, and stops"
            result, tone = _either(not event.through, "Fended off", "It goes through")
            return Notice(what, result, tone, event.dice, event.target_dice)
        case e.Fought():
            target = match.names[event.target] + f"’s {event.part}" * (event.part != "pilot")
            result, tone = _either(event.result == "nothing", "No harm done", event.result)
            return Notice(f"{name} attacks {target}", result, tone, event.dice, event.target_dice)
        case e.ChartRolled():
            harmless = {"spoiler": "A spectacular miss", "crash": "Unhurt"}.get(event.chart)
            result, tone = _either(event.effect == "nothing", harmless or "No damage", event.effect)
            return Notice(f"{name}, on the {event.chart} chart", result, tone, (event.die,))
        case e.Crashed():
            result = "Tips over" if event.tipped else "Crashes"
            return Notice(name, result, "bad", order="Lay the model on its side.")
        case e.Displaced():
            order = f"Swing the rear {distance(event.inches)} to the {event.side}, about the nose."
            return Notice(name, "Displaced", "bad", event.dice, order=order)
        case e.Dodged():
            order = f"{sentence(dodge(event.struck))}."
            return Notice(name, "Dodges", "bad", order=order)
        case e.Unobserved():
            return Notice(f"{name}’s Cad check", "No referee has a view")
        case e.CadChecked():
            result, tone = _either(not event.seen, "Not seen", f"Seen! Cad mark {event.marks}")
            return Notice(f"{name}’s Cad check", result, tone, (event.die,))
    return None


def _of_the_sheet(name: str, event: Event) -> Notice | None:
    match event:
        case e.Fuelled():
            return Notice(f"{name}’s energy", f"{event.energy} EP", dice=event.dice)
        case e.Drained():
            return Notice(name, f"Loses {event.lost} EP", "bad", (event.die,))
        case e.Hampered():
            return Notice(name, sentence(_HAMPERS[event.effect]), "bad")
        case e.Wounded():
            wound = "Serious" if event.serious else "Light"
            return Notice(name, f"{wound} wound: {event.hit_points} HP left", "bad")
        case e.Gifted():
            return Notice(name, f"A gift of {event.energy} EP", "good")
        case e.Left():
            finished, left = f"Finishes {ordinal(event.place)}", _EXITS.get(event.reason, "")
            result, tone = _either(event.reason == "finished", finished, left)
            return Notice(name, result, tone, order="Take the model off the table.")
    return None


def _either(harmless: bool, good: str, bad: str) -> tuple[str, Tone]:
    return (sentence(good), "good") if harmless else (sentence(bad), "bad")
