"""The day's programme: entries, turns, the wind, Fortune, questions and the finish."""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.core.wording import listed, ordinal
from pacenote.games.cirque import events
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.narration.phrases import EFFECTS, added, closed, faces, filled, o_clock
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.rules.race import Setup

_EXITS = {
    "wrecked": "is wrecked, and out of the race",
    "wounded": "is carried off to the tea tent, and out of the race",
    "disqualified": "is disqualified as a cad and a bounder",
    "resigned": "retires from the race",
    "crowded out": "finds no room anywhere on the table, and is out of the race",
}


def rolling_start(turns: int) -> str:
    """Return what the pilots must know of rule 1.3, or nothing if they fit abreast."""
    if not turns:
        return ""
    return (
        "It is a rolling start: each first move is measured from the line, and moves pass through"
        f" rivals until the end of turn {turns}."
    )


def tell_programme(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Arrived(seat=seat):
            return f"{names[seat]} arrives, fashionably late."
        case events.Entered(seat=seat, conveyance=conveyance):
            return f"{names[seat]} enters {conveyance.name} ({_particulars(conveyance)})."
        case events.Dealt(seat=seat, card=card):
            return f"{names[seat]} is dealt the {card_name(card)}."
        case events.Fuelled(seat=seat, dice=dice, energy=energy):
            return f"{names[seat]} starts with {energy} EP (rolled {added(dice)})."
        case events.LinedUp(seats=seats, late=late):
            field = listed([names[seat] for seat in seats])
            call = "Room at the start for" if late else "To the starting line, from the pole:"
            return f"{closed(f'{call} {field}')} {rolling_start(event.rolling_turns)}".strip()
        case events.TurnOpened(turn=turn):
            return "Turn 1. They're off!" if turn == 1 else f"Turn {turn}."
        case events.WindRolled(die=die, toward=toward):
            way = f"{o_clock(toward)} o'clock, {toward % 360}° from the table's top"
            return f"The wind blows toward {way} (rolled {die})."
        case events.FortuneRolled(dice=dice, omen=int()):
            return f"Dame Fortune rolls {faces(dice)}: a triple!"
        case events.OmenFell():
            return _omen(setup, names, event)
        case events.QuestionPut(question=index):
            question = setup.pack.questions[index]
            offered = "; ".join(f"({n}) {text}" for n, text in enumerate(question.offered, 1))
            return closed(f"Johnny Lightning asks: {question.ask} {offered}")
        case events.QuestionSettled():
            return _settled(setup, names, event)
        case events.Left(seat=seat, reason="finished", place=place):
            if place == 1:
                return f"{names[seat]} is first across the finish! Hats in the air!"
            return f"{names[seat]} crosses the finish, in {ordinal(place)} place."
        case events.Left(seat=seat, reason=reason):
            return f"{names[seat]} {_EXITS[reason]}. Remove the model."
        case events.RaceEnded(dead_heat=True):
            return "Time! Those who are still racing share the cup."
        case events.RaceEnded(winner=None):
            return "The race is over, and nobody wins. The committee will keep the cup."
        case events.RaceEnded(winner=int(winner), by_progress=by_progress):
            if by_progress:
                return f"Time! {names[winner]} has come furthest, and wins Le Grand Cirque."
            return f"{names[winner]} wins Le Grand Cirque. Three cheers!"
    return ""


def _particulars(conveyance: Conveyance) -> str:
    words = [conveyance.size, conveyance.category]
    return " ".join(words) + ", on one wheel" * conveyance.one_wheel


def _omen(setup: Setup, names: Sequence[str], event: events.OmenFell) -> str:
    omen = setup.circuit.fortune[event.omen]
    pilot = "everyone" if event.seat is None else names[event.seat]
    lot = [EFFECTS[omen.effect]] * (omen.effect != "nothing")
    lot += [f"{omen.gift} EP in the Gained box"] * bool(omen.gift)
    text = omen.text.strip() or "Dame Fortune has spoken."
    if event.seat is None and text.startswith("{pilot}"):
        text = text.replace("{pilot}", "Everyone", 1)
    told = filled(text, pilot)
    return f"{told} For {pilot}: {listed(lot)}." if lot else told


def _settled(setup: Setup, names: Sequence[str], event: events.QuestionSettled) -> str:
    answer = closed(f"The answer: {setup.pack.questions[event.question].answer}")
    if event.seat is not None:
        verdict = f"{names[event.seat]} is {'right!' if event.answered else 'mistaken.'}"
    else:
        roll = "" if event.die is None else f" (rolled {event.die})"
        verdict = (
            f"A voice in the crowd has it{roll}!" if event.answered else f"Nobody has it{roll}."
        )
    if event.answered:
        return f"{verdict} {answer} All move at once: no EP cost, no collisions, no attacks."
    return f"{verdict} {answer} The cards are turned as usual."
