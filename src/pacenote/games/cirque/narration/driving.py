"""An activation: the card, the action and the move."""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.narration.phrases import added, closed, distance, pick
from pacenote.games.cirque.rules.race import Setup

_CHOOSES = {
    "none": ("chooses", "settles on", "trusts to"),
    "stress": ("ventures", "hazards", "presses on with"),
    "redline": ("stakes all on", "abandons prudence for", "dares"),
}
_POOR_DIE = 2.4
_FINE_DIE = 4.6


def tell_driving(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.CardTurned(seat=None, real=True):
            return "A joker!"
        case events.CardTurned(card=card, seat=int(seat), real=True):
            return closed(f"The {card_name(card)} calls {names[seat]}")
        case events.SatOut(seat=seat):
            return pick(
                seat,
                f"{names[seat]} loses this activation, and admires the view.",
                f"{names[seat]} loses this activation in a search for the spanner.",
                f"{names[seat]} loses this activation, but not, one hopes, heart.",
            )
        case events.Acted(rolls=False):
            return f"{names[event.seat]} {_action(event, event.seat)}."
        case events.Mended(seat=seat):
            return f"{names[seat]} mends the damage with string and resolve, and has the die back."
        case events.Righted(seat=seat):
            return f"{names[seat]} heaves the conveyance upright: stand it up, facing any way."
        case events.Manhandled(seat=seat):
            most = distance(setup.pack.figures.manhandle)
            return f"{names[seat]} gets out and pushes: up to {most}, ending on any heading."
        case events.MoveRolled(seat=seat, dice=dice, acted=acted):
            # On screen the action waits for its roll, so that an activation is one line.
            action = f"{_action(acted, sum(dice))}, and " if acted and acted.rolls else ""
            run_up = f", after a run-up of {event.run_up}" if event.run_up else ""
            return f"{names[seat]} {action}{_roll(dice, seat)}{run_up}."
        case events.TookOff(seat=seat):
            return f"{names[seat]} takes to the air."
        case events.Landed(seat=seat):
            return f"{names[seat]} comes down to earth, at the nearest clear place."
        case events.GatePassed():
            return _gate(setup, names[event.seat], event)
        case events.Stopped():
            return _stopped(names, event)
        case events.Drifted(seat=seat, die=die, inches=inches):
            if not inches:
                return f"{names[seat]} does not drift (rolled {die})."
            return f"{names[seat]} drifts {distance(inches)} downwind (rolled {die})."
        case events.Tired(seat=seat):
            return f"{names[seat]} is flagging: one movement die fewer, from the next move on."
    return ""


def price_of(event: events.Acted) -> str:
    energy = abs(event.energy)
    if event.action.energy > 0:
        return f"+{energy} EP" if energy else "no room for more EP"
    return f"−{energy} EP" if energy else "free"


def _action(event: events.Acted, figure: int) -> str:
    action, price = event.action, price_of(event)
    if action.strain not in ("none", action.name.casefold()):
        price += f", {action.strain}"
    return f"{pick(figure, *_CHOOSES[action.strain])} {action.name} ({price})"


def _roll(dice: events.Faces, seat: int) -> str:
    total = sum(dice)
    figure = seat + dice[0]
    if len(dice) == 1:
        return f"{pick(figure, 'trundles', 'potters', 'ambles')} {distance(total)}"
    if total <= _POOR_DIE * len(dice):
        verb = pick(figure, "manages a mere", "musters only", "coaxes out just")
    elif total >= _FINE_DIE * len(dice):
        verb = pick(figure, "tears away for", "rolls a splendid", "scorches along for")
    else:
        verb = pick(figure, "bowls along for", "rolls", "is good for", "makes a respectable")
    return f"{verb} {distance(total)} ({added(dice)})"


def _gate(setup: Setup, name: str, event: events.GatePassed) -> str:
    lap = setup.circuit.lap
    if event.line == len(lap) - 1:
        return f"{name} completes lap {event.lap}, and goes round again."
    gate = f"gate {event.line + 1}"
    if title := lap[event.line].name:
        gate += f", {title}"
    verb = pick(event.seat + event.line, "is through", "passes", "clears")
    return closed(f"{name} {verb} {gate}")


def _stopped(names: Sequence[str], event: events.Stopped) -> str:
    price = f" (−{event.paid} EP)." if event.paid else "."
    name = names[event.seat]
    match event.stop:
        case "brake":
            return f"{name} {pick(event.seat, 'applies the brake', 'pulls up short')}{price}"
        case "edge":
            return f"{name} brakes at the edge of the known world{price}"
        case "terrain":
            return f"{name} brakes, the scenery declining to move{price}"
        case "conveyance":
            rival = "a rival" if event.met is None else names[event.met]
            verb = pick(event.seat, "brakes sportingly for", "pulls up rather than ram")
            return closed(f"{name} {verb} {rival}{price.removesuffix('.')}")
        case "swing":
            return f"{name} has no room to finish the turn, and stops{price}"
        case "spent" | "finish":
            return ""
