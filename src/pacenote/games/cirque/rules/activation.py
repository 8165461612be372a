"""Rule 4: the turn and its deck."""

from pacenote.games.cirque.events import CardTurned, SatOut, TurnOpened
from pacenote.games.cirque.phases import (
    Acting,
    Aiming,
    CardTurning,
    FortuneRolling,
    GoingOn,
    OpeningTurn,
    Pausing,
    QuestionDrawing,
    Ranking,
    Task,
    WindRolling,
)
from pacenote.games.cirque.rules import finish, sheet
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import JOKER

EVERY_THIRD = 3


def open_turn(race: Race, _: OpeningTurn) -> None:
    setup, state = race.setup, race.state
    turn, racing = state.turn + 1, race.racing()
    third = turn % EVERY_THIRD == 0
    tasks: list[Task] = []
    if setup.options.fortune and setup.circuit.fortune:
        tasks.append(FortuneRolling())
    if third:
        tasks.append(WindRolling())
    if state.lightning_called or (third and setup.options.lightning):
        tasks.append(QuestionDrawing())
    race.next(*tasks, *_onward(race))
    race.note(
        turn=turn,
        deck=tuple(racing),
        jokers=setup.options.jokers if turn > 1 else 0,
        card="",
        spoiled=(),
        lightning_called=False,
    )
    race.tell(TurnOpened(turn))


def _onward(race: Race) -> tuple[Task, ...]:
    return (Pausing(), GoingOn()) if race.state.real else (GoingOn(),)


def go_on(race: Race, _: GoingOn) -> None:
    if race.state.to_come:
        race.next(CardTurning(), *_onward(race))
        return
    sheet.tire_with_time(race)
    if race.state.lightning:
        race.note(lightning=False)
        for seat in range(len(race.pilots)):
            race.mark(seat, dash=0)
    race.next(Ranking("result") if finish.is_last_turn(race) else OpeningTurn())


def any_card_left(race: Race, task: CardTurning) -> CardTurning | None:
    return task if race.state.to_come else None


def turn_card(race: Race, _: CardTurning, card: str) -> None:
    state = race.state
    if card == JOKER:
        race.note(card=card, jokers=state.jokers - 1)
        race.tell(CardTurned(card, None, state.real))
        race.next(Aiming())
        return
    seat = next(seat for seat in state.deck if race.pilots[seat].card == card)
    race.note(card=card, deck=tuple(each for each in state.deck if each != seat))
    race.tell(CardTurned(card, seat, state.real))
    if race.pilots[seat].stalled:
        race.mark(seat, stalled=False)
        race.tell(SatOut(seat))
    else:
        race.next(Acting(seat))
