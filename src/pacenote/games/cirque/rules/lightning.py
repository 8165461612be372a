"""Rules 11.1 and 11.2: Johnny Lightning."""

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.games.cirque.events import Faces, QuestionPut, QuestionSettled
from pacenote.games.cirque.facts import Reply
from pacenote.games.cirque.moves import Answer, Pass, Plot, Right
from pacenote.games.cirque.phases import (
    AnswerRolling,
    Asking,
    Dashing,
    DriftRolling,
    Gathering,
    Going,
    Joining,
    Placing,
    QuestionDrawing,
    Quizzing,
    Ranking,
    Surveying,
    Task,
)
from pacenote.games.cirque.rules import flying, harm, sheet
from pacenote.games.cirque.rules.race import Race


def put_question(race: Race, _: QuestionDrawing, number: str) -> None:
    question = int(number) - 1
    asked = (*race.state.asked, question)
    race.note(asked=asked if len(asked) < len(race.setup.pack.questions) else ())
    race.tell(QuestionPut(question))
    race.next(Asking(question) if race.state.real else Quizzing(question, tuple(race.racing())))


def anyone_to_ask(race: Race, task: Quizzing) -> Task:
    seats = tuple(seat for seat in task.seats if race.pilots[seat].racing)
    if not seats:
        return AnswerRolling(task.question)
    return task if seats == task.seats else replace(task, seats=seats)


def answer(race: Race, task: Quizzing, seat: int, move: Answer | Pass) -> None:
    if isinstance(move, Pass):
        race.next(replace(task, seats=tuple(each for each in task.seats if each != seat)))
        return
    question = race.setup.pack.questions[task.question]
    right = question.offered[move.choice] == question.answer
    _settle(race, QuestionSettled(task.question, right, seat=seat))


def answer_by_die(race: Race, task: AnswerRolling, dice: Faces) -> None:
    answered = dice[0] >= race.setup.pack.figures.answered_on
    _settle(race, QuestionSettled(task.question, answered, die=dice[0]))


def replied(race: Race, task: Asking, reply: Reply) -> None:
    _settle(race, QuestionSettled(task.question, reply.answered))


def _settle(race: Race, settled: QuestionSettled) -> None:
    race.tell(settled)
    if settled.answered:
        race.note(lightning=True, deck=(), jokers=0)
        race.next(*map(Going, race.racing()), Gathering())


def go(race: Race, task: Going) -> None:
    pilot = race.pilots[task.seat]
    if not pilot.crashed:
        sheet.choose(race, task.seat, race.setup.sheet(pilot).basic)


def let_join(race: Race, seat: int) -> None:
    if not race.state.lightning:
        raise IllegalMove("this is not a Lightning turn", "A latecomer's card joins the deck")
    entering = [number for number, pilot in enumerate(race.pilots) if pilot.status == "entering"]
    if seat not in entering or Joining(seat) in race.agenda:
        raise IllegalMove(f"seat {seat + 1} is not waiting to join", "Let a latecomer in first")
    _last_of_the_turn(race, Joining(seat))


def _last_of_the_turn(race: Race, task: Task) -> None:
    # A real table pauses before it goes on.
    race.agenda.insert(-2 if race.state.real else -1, task)


def join(race: Race, task: Joining) -> None:
    if race.pilots[task.seat].lined_up:
        race.next(Going(task.seat), Gathering(task.seat))
    else:  # A second latecomer has put off the lining up.
        _last_of_the_turn(race, task)


def gather(race: Race, task: Gathering) -> None:
    pilots = race.pilots
    rolled = (seat for seat in race.racing() if task.latecomer in (None, seat))
    seats = tuple(seat for seat in rolled if pilots[seat].crashed or pilots[seat].dash)
    if not race.state.real:
        race.next(Dashing(seats))
        return
    race.next(*map(DriftRolling, seats))
    for seat in seats:
        if pilots[seat].crashed:
            harm.right(race, seat, Right())
        else:
            flying.take_off(race, seat)
            race.mark(seat, jammed=False, moved_on=race.state.turn)


def seal(race: Race, task: Dashing, seat: int, move: Plot | Right) -> None:
    race.note(sealed=(*race.state.sealed, (seat, move)))
    race.next(Dashing(tuple(each for each in task.seats if each != seat)))


def anyone_plotting(race: Race, task: Dashing) -> Task:
    seats = tuple(seat for seat in task.seats if race.pilots[seat].racing)
    if not seats:
        return Ranking("lightning")
    return task if seats == task.seats else Dashing(seats)


def open_plots(race: Race, order: tuple[int, ...]) -> None:
    """All move at once, so none is in another's way until it is set down again."""
    moves = dict(race.state.sealed)
    race.note(sealed=())
    race.next(*(Placing(seat, moves[seat]) for seat in order if seat in moves))
    for seat in order:
        if isinstance(moves.get(seat), Plot):
            race.mark(seat, lifted=True)


def place(race: Race, task: Placing) -> None:
    seat = task.seat
    if isinstance(task.move, Right):
        harm.right(race, seat, task.move)
        return
    flying.take_off(race, seat)
    race.next(Surveying(seat, race.pilots[seat].dash, task.move), DriftRolling(seat))
