"""An activation: the card, the action and the move."""

from collections.abc import Sequence

from pacenote.core.language import tr, tr_as
from pacenote.core.protocol import Event
from pacenote.games.cirque import events, words
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.narration.phrases import added, closed, distance, paying, pick
from pacenote.games.cirque.rules.race import Setup

_POOR_DIE = 2.4
_FINE_DIE = 4.6


def tell_driving(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.CardTurned(seat=None, real=True):
            return tr("A joker!")
        case events.CardTurned(card=card, seat=int(seat), real=True):
            return closed(tr("The {card} calls {name}", card=card_name(card), name=names[seat]))
        case events.Stopped():
            return _stopped(names, event)
        case events.PilotEvent():
            return _activation(setup, names[event.seat], event)
    return ""


def _activation(setup: Setup, name: str, event: events.PilotEvent) -> str:
    match event:
        case events.SatOut():
            return pick(
                event.seat,
                tr("{name} loses this activation, and admires the view.", name=name),
                tr("{name} loses this activation in a search for the spanner.", name=name),
                tr("{name} loses this activation, but not, one hopes, heart.", name=name),
            )
        case events.Acted(rolls=False):
            return _action(name, event, event.seat)
        case events.Mended():
            return tr(
                "{name} mends the damage with string and resolve, and has the die back.", name=name
            )
        case events.Righted():
            return tr(
                "{name} heaves the conveyance upright: stand it up, facing any way.", name=name
            )
        case events.Manhandled():
            return tr(
                "{name} gets out and pushes: up to {distance}, ending on any heading.",
                name=name,
                distance=distance(setup.pack.figures.manhandle),
            )
        case events.MoveRolled(dice=dice, acted=acted, run_up=run_up):
            # On screen the action waits for its roll, so that an activation is one line.
            if acted and acted.rolls:
                line = f"{_action(name, acted, sum(dice))} {_fall(event)}"
            else:
                line = _roll(name, event)
            return f"{line} {tr('The run-up adds {n}.', n=run_up)}" if run_up else line
        case events.TookOff():
            return tr("{name} takes to the air.", name=name)
        case events.Landed():
            return tr("{name} comes down to earth, at the nearest clear place.", name=name)
        case events.GatePassed():
            return _gate(setup, name, event)
        case events.Drifted(die=die, inches=0):
            return tr("{name} does not drift (rolled {die}).", name=name, die=die)
        case events.Drifted(die=die, inches=inches):
            fields = {"name": name, "distance": distance(inches), "die": die}
            return tr("{name} drifts {distance} downwind (rolled {die}).", **fields)
        case events.Tired():
            return tr(
                "{name} is flagging: one movement die fewer, from the next move on.", name=name
            )
    return ""


def price_of(event: events.Acted) -> str:
    energy = abs(event.energy)
    if event.action.energy > 0:
        return tr("+{n} EP", n=energy) if energy else tr("no room for more EP")
    return tr("−{n} EP", n=energy) if energy else tr_as("price", "free")


def _action(name: str, event: events.Acted, figure: int) -> str:
    action, price = event.action, price_of(event)
    if action.strain not in ("none", action.name.casefold()):
        price += f", {words.strain(action.strain)}"
    fields = {"name": name, "action": words.shown(action.name), "price": price}
    match action.strain:
        case "none":
            return pick(
                figure,
                tr("{name} chooses {action} ({price}).", **fields),
                tr("{name} settles on {action} ({price}).", **fields),
                tr("{name} trusts to {action} ({price}).", **fields),
            )
        case "stress":
            return pick(
                figure,
                tr("{name} ventures {action} ({price}).", **fields),
                tr("{name} hazards {action} ({price}).", **fields),
                tr("{name} presses on with {action} ({price}).", **fields),
            )
        case "redline":
            return pick(
                figure,
                tr("{name} stakes all on {action} ({price}).", **fields),
                tr("{name} abandons prudence for {action} ({price}).", **fields),
                tr("{name} dares {action} ({price}).", **fields),
            )


def _rolled(event: events.MoveRolled) -> tuple[int, str, float]:
    """Return the figure that picks a phrasing, the roll in words, and its mean die."""
    dice, inches = event.dice, distance(sum(event.dice))
    roll = f"{inches} ({added(dice)})" if dice[1:] else inches
    return event.seat + dice[0], roll, sum(dice) / len(dice)


def _fall(event: events.MoveRolled) -> str:
    """Tell the roll of a pilot who has just been named."""
    figure, roll, mean = _rolled(event)
    if len(event.dice) == 1:
        return pick(figure, tr("A gentle {roll}.", roll=roll), tr("A sedate {roll}.", roll=roll))
    if mean <= _POOR_DIE:
        return pick(figure, tr("A mere {roll}.", roll=roll), tr("Only {roll}, alas.", roll=roll))
    if mean >= _FINE_DIE:
        return pick(
            figure, tr("A splendid {roll}!", roll=roll), tr("A scorching {roll}!", roll=roll)
        )
    return pick(
        figure,
        tr("That is good for {roll}.", roll=roll),
        tr("The dice give {roll}.", roll=roll),
        tr("A respectable {roll}.", roll=roll),
    )


def _roll(name: str, event: events.MoveRolled) -> str:
    figure, roll, mean = _rolled(event)
    fields = {"name": name, "roll": roll}
    if len(event.dice) == 1:
        return pick(
            figure,
            tr("{name} trundles {roll}.", **fields),
            tr("{name} potters {roll}.", **fields),
            tr("{name} ambles {roll}.", **fields),
        )
    if mean <= _POOR_DIE:
        return pick(
            figure,
            tr("{name} manages a mere {roll}.", **fields),
            tr("{name} musters only {roll}.", **fields),
            tr("{name} coaxes out just {roll}.", **fields),
        )
    if mean >= _FINE_DIE:
        return pick(
            figure,
            tr("{name} tears away for {roll}.", **fields),
            tr("{name} rolls a splendid {roll}.", **fields),
            tr("{name} scorches along for {roll}.", **fields),
        )
    return pick(
        figure,
        tr("{name} bowls along for {roll}.", **fields),
        tr("{name} rolls {roll}.", **fields),
        tr("{name} is good for {roll}.", **fields),
        tr("{name} makes a respectable {roll}.", **fields),
    )


def _gate(setup: Setup, name: str, event: events.GatePassed) -> str:
    lap = setup.circuit.lap
    if event.line == len(lap) - 1:
        return tr("{name} completes lap {lap}, and goes round again.", name=name, lap=event.lap)
    title = lap[event.line].name
    fields = {"name": name, "gate": f"{event.line + 1}, {title}" if title else event.line + 1}
    return closed(
        pick(
            event.seat + event.line,
            tr("{name} is through gate {gate}", **fields),
            tr("{name} passes gate {gate}", **fields),
            tr("{name} clears gate {gate}", **fields),
        )
    )


def _stopped(names: Sequence[str], event: events.Stopped) -> str:
    name = names[event.seat]
    match event.stop:
        case "brake":
            line = pick(
                event.seat,
                tr("{name} applies the brake", name=name),
                tr("{name} pulls up short", name=name),
            )
        case "edge":
            line = tr("{name} brakes at the edge of the known world", name=name)
        case "terrain":
            line = tr("{name} brakes, the scenery declining to move", name=name)
        case "conveyance":
            rival = tr("a rival") if event.met is None else names[event.met]
            line = pick(
                event.seat,
                tr("{name} brakes sportingly for {rival}", name=name, rival=rival),
                tr("{name} pulls up rather than ram {rival}", name=name, rival=rival),
            )
        case "swing":
            line = tr("{name} has no room to finish the turn, and stops", name=name)
        case "spent" | "finish":
            return ""
    return paying(line, event.paid)
