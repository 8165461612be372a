"""The day's programme: entries, turns, the wind, Fortune, questions and the finish."""

from collections.abc import Sequence

from pacenote.core.language import tr
from pacenote.core.protocol import Event
from pacenote.core.wording import listed, ordinal, sentence
from pacenote.games.cirque import events, words
from pacenote.games.cirque.cards import card_name
from pacenote.games.cirque.narration.phrases import added, closed, faces, filled, o_clock, outcome
from pacenote.games.cirque.pack import Conveyance
from pacenote.games.cirque.rules.race import Setup


def rolling_start(turns: int) -> str:
    """Return what the pilots must know of rule 1.3, or nothing if they fit abreast."""
    if not turns:
        return ""
    return tr(
        "It is a rolling start: each first move is measured from the line, and moves pass through"
        " rivals until the end of turn {turn}.",
        turn=turns,
    )


def tell_programme(setup: Setup, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Arrived(seat=seat):
            return tr("{name} arrives, fashionably late.", name=names[seat])
        case events.Entered(seat=seat, conveyance=conveyance):
            return _entered(names[seat], conveyance)
        case events.Dealt(seat=seat, card=card):
            return tr("{name} is dealt the {card}.", name=names[seat], card=card_name(card))
        case events.Fuelled(seat=seat, dice=dice, energy=energy):
            fields = {"name": names[seat], "energy": energy, "dice": added(dice)}
            return tr("{name} starts with {energy} EP (rolled {dice}).", **fields)
        case events.LinedUp(seats=seats, late=late):
            field = listed([names[seat] for seat in seats])
            if late:
                call = tr("Room at the start for {names}", names=field)
            else:
                call = tr("To the starting line, from the pole: {names}", names=field)
            return f"{closed(call)} {rolling_start(event.rolling_turns)}".strip()
        case events.TurnOpened(turn=turn):
            return tr("Turn 1. They're off!") if turn == 1 else tr("Turn {turn}.", turn=turn)
        case events.WindRolled(die=die, toward=toward):
            return tr(
                "The wind blows toward {hour} o'clock, {degrees}° from the table's top"
                " (rolled {die}).",
                hour=o_clock(toward),
                degrees=toward % 360,
                die=die,
            )
        case events.FortuneRolled(dice=dice, omen=int()):
            return tr("Dame Fortune rolls {dice}: a triple!", dice=faces(dice))
        case events.OmenFell():
            return _omen(setup, names, event)
        case events.QuestionPut(question=index):
            ask, answers, _ = words.quiz(setup.pack.questions[index])
            offered = "; ".join(f"({n}) {text}" for n, text in enumerate(answers, 1))
            return closed(f"{tr('Johnny Lightning asks: {question}', question=ask)} {offered}")
        case events.QuestionSettled():
            return _settled(setup, names, event)
        case events.Left():
            return _left(names[event.seat], event)
        case events.RaceEnded(dead_heat=True):
            return tr("Time! Those who are still racing share the cup.")
        case events.RaceEnded(winner=None):
            return tr("The race is over, and nobody wins. The committee will keep the cup.")
        case events.RaceEnded(winner=int(winner), by_progress=True):
            return tr(
                "Time! {name} has come furthest, and wins Le Grand Cirque.", name=names[winner]
            )
        case events.RaceEnded(winner=int(winner)):
            return tr("{name} wins Le Grand Cirque. Three cheers!", name=names[winner])
    return ""


def _entered(name: str, it: Conveyance) -> str:
    fields = {"name": name, "conveyance": words.shown(it.name), "kind": words.kind(it)}
    if it.one_wheel:
        return tr("{name} enters {conveyance} ({kind}, on one wheel).", **fields)
    return tr("{name} enters {conveyance} ({kind}).", **fields)


def _left(name: str, event: events.Left) -> str:
    match event.reason:
        case "finished" if event.place == 1:
            return tr("{name} is first across the finish! Hats in the air!", name=name)
        case "finished":
            return tr(
                "{name} crosses the finish, in {nth} place.", name=name, nth=ordinal(event.place)
            )
        case "wrecked":
            line = tr("{name} is wrecked, and out of the race.", name=name)
        case "wounded":
            line = tr("{name} is carried off to the tea tent, and out of the race.", name=name)
        case "disqualified":
            line = tr("{name} is disqualified as a cad and a bounder.", name=name)
        case "resigned":
            line = tr("{name} retires from the race.", name=name)
        case "crowded out":
            line = tr(
                "{name} finds no room anywhere on the table, and is out of the race.", name=name
            )
    return f"{line} {tr('Remove the model.')}"


def _omen(setup: Setup, names: Sequence[str], event: events.OmenFell) -> str:
    omen = setup.circuit.fortune[event.omen]
    pilot = tr("everyone") if event.seat is None else names[event.seat]
    lot = [outcome(omen.effect)] * (omen.effect != "nothing")
    lot += [tr("{n} EP in the Gained box", n=omen.gift)] * bool(omen.gift)
    told = filled(omen.text, pilot) if omen.text.strip() else tr("Dame Fortune has spoken.")
    if event.seat is None and omen.text.lstrip().startswith("{pilot}"):
        told = sentence(told)
    return f"{told} {tr('For {name}: {lot}.', name=pilot, lot=listed(lot))}" if lot else told


def _settled(setup: Setup, names: Sequence[str], event: events.QuestionSettled) -> str:
    *_, answer = words.quiz(setup.pack.questions[event.question])
    match event.seat, event.die, event.answered:
        case int(seat), _, True:
            verdict = tr("{name} is right!", name=names[seat])
        case int(seat), _, _:
            verdict = tr("{name} is mistaken.", name=names[seat])
        case _, None, answered:
            verdict = tr("A voice in the crowd has it!") if answered else tr("Nobody has it.")
        case _, die, True:
            verdict = tr("A voice in the crowd has it (rolled {die})!", die=die)
        case _:
            verdict = tr("Nobody has it (rolled {die}).", die=event.die)
    if event.answered:
        then = tr("All move at once: no EP cost, no collisions, no attacks.")
    else:
        then = tr("The cards are turned as usual.")
    return f"{verdict} {closed(tr('The answer: {answer}', answer=answer))} {then}"
