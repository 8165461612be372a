"""Which paragraph of the rules deals with each task."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pacenote.games.cirque import facts, phases
from pacenote.games.cirque.rules import (
    activation,
    attacks,
    bad_things,
    balance,
    finish,
    flying,
    fortune,
    harm,
    lightning,
    movement,
    ramming,
    sheet,
    spoilers,
    sportsman,
    start,
)
from pacenote.games.cirque.rules.race import Race


def _ranked(race: Race, task: phases.Ranking, order: facts.Order) -> None:
    if task.purpose == "result":
        finish.end(race, order.seats)
    elif task.purpose == "lightning":
        lightning.open_plots(race, order.seats)
    elif order.seats:
        fortune.single_out(race, task.omen, order.seats[0 if task.purpose == "leader" else -1])


def _worth_ranking(race: Race, task: phases.Ranking) -> phases.Ranking | None:
    if len(racing := race.racing()) > 1:
        return task
    _ranked(race, task, facts.Order(tuple(racing)))
    return None


class Wanted(NamedTuple):
    what: str
    fact: type
    paragraph: Callable[[Race, Any, Any], None]


Kind = type[phases.Task]

AFTER_DRAW: dict[Kind, Callable[[Race, Any, str], None]] = {
    phases.Dealing: start.deal,
    phases.CardTurning: activation.turn_card,
    phases.QuestionDrawing: lightning.put_question,
}
AFTER_ROLL: dict[Kind, Callable[[Race, Any, tuple[int, ...]], None]] = {
    phases.Fuelling: start.fuel,
    phases.WindRolling: sheet.blow,
    phases.DriftRolling: flying.drift,
    phases.Saving: bad_things.save,
    phases.BadThingRolling: bad_things.read_table,
    phases.Draining: bad_things.drain,
    phases.MoveRolling: movement.roll,
    phases.Checking: balance.check,
    phases.Displacing: balance.displace,
    phases.Ramming: ramming.collide,
    phases.ChartRolling: harm.read_chart,
    phases.Fighting: attacks.fight,
    phases.CadRolling: sportsman.judge,
    phases.AnswerRolling: lightning.answer_by_die,
    phases.FortuneRolling: fortune.roll,
}
FACTS: dict[Kind, Wanted] = {
    phases.LiningUp: Wanted("grid", facts.Grid, start.line_up),
    phases.Surveying: Wanted("move", facts.Survey, movement.surveyed),
    phases.Moving: Wanted("move", facts.Survey, movement.moved),
    phases.Carrying: Wanted("shift", facts.Shift, movement.shifted),
    phases.Drifting: Wanted("shift", facts.Shift, movement.shifted),
    phases.Settling: Wanted("shift", facts.Shift, movement.shifted),
    phases.Swinging: Wanted("shift", facts.Shift, movement.shifted),
    phases.Dodging: Wanted("shift", facts.Shift, movement.shifted),
    phases.Reaching: Wanted("reach", facts.Reach, attacks.reached),
    phases.Sighting: Wanted("sight", facts.Sight, sportsman.sighted),
    phases.Aiming: Wanted("aim", facts.Aim, spoilers.aimed),
    phases.Ranking: Wanted("order", facts.Order, _ranked),
    phases.Trimming: Wanted("trim", facts.Trim, sheet.trimmed),
    phases.Asking: Wanted("reply", facts.Reply, lightning.replied),
    phases.Pausing: Wanted("pause", facts.Ready, lambda race, task, ready: None),
}
_CHORES: dict[Kind, Callable[[Race, Any], None]] = {
    phases.Preparing: start.prepare,
    phases.Landing: flying.land,
    phases.OpeningTurn: activation.open_turn,
    phases.GoingOn: activation.go_on,
    phases.Driving: movement.drive,
    phases.Suffering: harm.suffer,
    phases.LookingRound: attacks.look_round,
    phases.Spoiling: spoilers.spoil,
    phases.Going: lightning.go,
    phases.Gathering: lightning.gather,
    phases.Joining: lightning.join,
    phases.Placing: lightning.place,
}
# A ruling, a crash or an exit may overtake a task. These give what is left of it, if anything.
_REVISIONS: dict[Kind, Callable[[Race, Any], phases.Task | None]] = {
    phases.Entering: start.still_entering,
    phases.DriftRolling: flying.still_aloft,
    phases.CardTurning: activation.any_card_left,
    phases.Checking: balance.as_ruled,
    phases.Ramming: ramming.as_ruled,
    phases.Attacking: attacks.still_in_reach,
    phases.Fighting: attacks.target_still_there,
    phases.Sighting: sportsman.unless_excused,
    phases.CadRolling: sportsman.unless_excused,
    phases.Aiming: spoilers.any_idle,
    phases.Quizzing: lightning.anyone_to_ask,
    phases.Dashing: lightning.anyone_plotting,
    phases.Ranking: _worth_ranking,
}


def work_through(race: Race) -> None:
    """Do the chores until the first task is one that waits."""
    while True:
        kind = type(race.agenda[0])
        if chore := _CHORES.get(kind):
            chore(race, race.agenda.pop(0))
        elif revise := _REVISIONS.get(kind):
            task = race.agenda.pop(0)
            if (left := revise(race, task)) is not None:
                race.next(left)
            if left is task:
                return
        else:
            return
