"""Rule 4: the turn and its deck."""

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.rules import finish, sheet
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import JOKER

EVERY_THIRD = 3


def open_turn(race: Race, _: phases.OpeningTurn) -> None:
    setup, state = race.setup, race.state
    turn, racing = state.turn + 1, race.racing()
    third = turn % EVERY_THIRD == 0
    tasks: list[phases.Task] = []
    if setup.options.fortune and setup.circuit.fortune:
        tasks.append(phases.FortuneRolling())
    if third:
        tasks.append(phases.WindRolling())
    if state.lightning_called or (third and setup.options.lightning):
        tasks.append(phases.QuestionDrawing())
    race.next(*tasks, *_onward(race))
    race.note(
        turn=turn,
        deck=tuple(racing),
        jokers=setup.options.jokers if turn > 1 else 0,
        card="",
        spoiled=(),
        lightning_called=False,
    )
    race.tell(events.TurnOpened(turn))


def _onward(race: Race) -> tuple[phases.Task, ...]:
    return (phases.Pausing(), phases.GoingOn()) if race.state.real else (phases.GoingOn(),)


def go_on(race: Race, _: phases.GoingOn) -> None:
    if race.state.to_come:
        race.next(phases.CardTurning(), *_onward(race))
        return
    sheet.tire_with_time(race)
    if race.state.lightning:
        race.note(lightning=False)
        for seat in range(len(race.pilots)):
            race.mark(seat, dash=0)
    race.next(phases.Ranking("result") if finish.is_last_turn(race) else phases.OpeningTurn())


def any_card_left(race: Race, task: phases.CardTurning) -> phases.CardTurning | None:
    return task if race.state.to_come else None


def turn_card(race: Race, _: phases.CardTurning, card: str) -> None:
    state = race.state
    if card == JOKER:
        race.note(card=card, jokers=state.jokers - 1)
        race.tell(events.CardTurned(card, None, state.real))
        race.next(phases.Aiming())
        return
    seat = next(seat for seat in state.deck if race.pilots[seat].card == card)
    race.note(card=card, deck=tuple(each for each in state.deck if each != seat))
    race.tell(events.CardTurned(card, seat, state.real))
    if race.pilots[seat].stalled:
        race.mark(seat, stalled=False)
        race.tell(events.SatOut(seat))
    else:
        race.next(phases.Acting(seat))
