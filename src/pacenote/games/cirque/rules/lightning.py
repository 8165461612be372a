"""Rules 11.1 and 11.2: Johnny Lightning."""

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Reply
from pacenote.games.cirque.moves import Answer, Pass, Plot, Right
from pacenote.games.cirque.rules import flying, harm, sheet
from pacenote.games.cirque.rules.race import Race


def put_question(race: Race, _: phases.QuestionDrawing, number: str) -> None:
    question = int(number) - 1
    asked = (*race.state.asked, question)
    race.note(asked=asked if len(asked) < len(race.setup.pack.questions) else ())
    race.tell(events.QuestionPut(question))
    quiz = phases.Quizzing(question, tuple(race.racing()))
    race.next(phases.Asking(question) if race.state.real else quiz)


def anyone_to_ask(race: Race, task: phases.Quizzing) -> phases.Task:
    seats = tuple(seat for seat in task.seats if race.pilots[seat].racing)
    if not seats:
        return phases.AnswerRolling(task.question)
    return task if seats == task.seats else replace(task, seats=seats)


def answer(race: Race, task: phases.Quizzing, seat: int, move: Answer | Pass) -> None:
    if isinstance(move, Pass):
        race.next(replace(task, seats=tuple(each for each in task.seats if each != seat)))
        return
    question = race.setup.pack.questions[task.question]
    right = question.offered[move.choice] == question.answer
    _settle(race, events.QuestionSettled(task.question, right, seat=seat))


def answer_by_die(race: Race, task: phases.AnswerRolling, dice: events.Faces) -> None:
    answered = dice[0] >= race.setup.pack.figures.answered_on
    _settle(race, events.QuestionSettled(task.question, answered, die=dice[0]))


def replied(race: Race, task: phases.Asking, reply: Reply) -> None:
    _settle(race, events.QuestionSettled(task.question, reply.answered))


def _settle(race: Race, settled: events.QuestionSettled) -> None:
    race.tell(settled)
    if settled.answered:
        race.note(lightning=True, deck=(), jokers=0)
        race.next(*map(phases.Going, race.racing()), phases.Gathering())


def go(race: Race, task: phases.Going) -> None:
    pilot = race.pilots[task.seat]
    if not pilot.crashed:
        sheet.choose(race, task.seat, race.setup.sheet(pilot).basic)


def let_join(race: Race, seat: int) -> None:
    if not race.state.lightning:
        raise IllegalMove("this is not a Lightning turn", "A latecomer's card joins the deck")
    entering = [number for number, pilot in enumerate(race.pilots) if pilot.status == "entering"]
    if seat not in entering or phases.Joining(seat) in race.agenda:
        raise IllegalMove(f"seat {seat + 1} is not waiting to join", "Let a latecomer in first")
    _last_of_the_turn(race, phases.Joining(seat))


def _last_of_the_turn(race: Race, task: phases.Task) -> None:
    # A real table pauses before it goes on.
    race.agenda.insert(-2 if race.state.real else -1, task)


def join(race: Race, task: phases.Joining) -> None:
    if race.pilots[task.seat].lined_up:
        race.next(phases.Going(task.seat), phases.Gathering(task.seat))
    else:  # A second latecomer has put off the lining up.
        _last_of_the_turn(race, task)


def gather(race: Race, task: phases.Gathering) -> None:
    pilots = race.pilots
    rolled = (seat for seat in race.racing() if task.latecomer in (None, seat))
    seats = tuple(seat for seat in rolled if pilots[seat].crashed or pilots[seat].dash)
    if not race.state.real:
        race.next(phases.Dashing(seats))
        return
    race.next(*map(phases.DriftRolling, seats))
    for seat in seats:
        if pilots[seat].crashed:
            harm.right(race, seat, Right())
        else:
            flying.take_off(race, seat)
            race.mark(seat, jammed=False, moved_on=race.state.turn)


def seal(race: Race, task: phases.Dashing, seat: int, move: Plot | Right) -> None:
    race.note(sealed=(*race.state.sealed, (seat, move)))
    race.next(phases.Dashing(tuple(each for each in task.seats if each != seat)))


def anyone_plotting(race: Race, task: phases.Dashing) -> phases.Task:
    seats = tuple(seat for seat in task.seats if race.pilots[seat].racing)
    if not seats:
        return phases.Ranking("lightning")
    return task if seats == task.seats else phases.Dashing(seats)


def open_plots(race: Race, order: tuple[int, ...]) -> None:
    """All move at once, so none is in another's way until it is set down again."""
    sealed = dict(race.state.sealed)
    race.note(sealed=())
    race.next(*(phases.Placing(seat, sealed[seat]) for seat in order if seat in sealed))
    for seat in order:
        if isinstance(sealed.get(seat), Plot):
            race.mark(seat, lifted=True)


def place(race: Race, task: phases.Placing) -> None:
    seat = task.seat
    if isinstance(task.move, Right):
        harm.right(race, seat, task.move)
        return
    flying.take_off(race, seat)
    race.next(phases.Surveying(seat, race.pilots[seat].dash, task.move), phases.DriftRolling(seat))
