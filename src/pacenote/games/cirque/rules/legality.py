"""Why a pilot's move is not allowed now."""

from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.wording import count, listed
from pacenote.games.cirque import gallery, moves, phases
from pacenote.games.cirque.moves import PARTS, SHARPEST_TURN
from pacenote.games.cirque.pose import INCH, Pose, inches
from pacenote.games.cirque.rules import sheet
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import Pilot, State

_RIGHT_IT = "Right it, as in 'right' or 'right facing 90'"
_PLOT_IT = "Plot it, as in 'straight' or 'left 30 at 4'"


def check_move(setup: Setup, state: State, seat: int, move: object) -> None:
    """Raise `IllegalMove` unless a seat that is waited for may make this move."""
    pilot = state.pilots[seat]
    match state.phase, move:
        case phases.Entering(), moves.Enter(conveyance):
            if gallery.checked(setup.pack, conveyance) != conveyance:
                raise IllegalMove("that conveyance is not written as the pack has it")
        case phases.Entering(), _:
            raise IllegalMove("a conveyance is to be chosen", "Name one, as in 'enter steam'")
        case phases.Acting() | phases.Dashing(), moves.Right(facing):
            if not pilot.crashed:
                raise IllegalMove("the conveyance is upright", "To turn, give degrees: 'right 30'")
            _check_heading(facing)
        case phases.Acting() | phases.Dashing(), _ if pilot.crashed:
            raise IllegalMove("the conveyance lies on its side", _RIGHT_IT)
        case phases.Acting(), _:
            _check_action(setup, state, seat, move)
        case phases.Plotting(inches=rolled), moves.Plot() as plot:
            _check_plot(setup, pilot, rolled, plot)
        case phases.Dashing(), moves.Plot() as plot:
            if plot.ram:
                raise IllegalMove("there are no collisions in a Lightning turn", "Leave out 'ram'")
            _check_plot(setup, pilot, pilot.dash, plot)
        case phases.Plotting() | phases.Dashing(), _:
            raise IllegalMove("the dice are rolled, and the move is next", _PLOT_IT)
        case phases.Attacking(rivals=rivals), moves.Attack(target, part) if part in PARTS:
            if target not in (near.seat for near in rivals):
                seats = listed([str(near.seat + 1) for near in rivals])
                raise IllegalMove(f"seat {target + 1} is out of reach", f"In reach: {seats}")
        case phases.Attacking() | phases.Quizzing(), moves.Pass():
            pass
        case phases.Attacking(rivals=rivals), _:
            cure = f"Write 'pass', or such as 'attack {rivals[0].seat + 1} wheels'"
            raise IllegalMove("an attack may be made now", cure)
        case phases.Quizzing(question=question), moves.Answer(choice):
            within(choice + 1, 1, len(setup.pack.questions[question].offered), "the answer")
        case _:
            raise IllegalMove("a question has been put", "Write such as 'answer 1', or 'pass'")


def _check_action(setup: Setup, state: State, seat: int, move: object) -> None:
    pilot = state.pilots[seat]
    actions = {action.name: action for action in setup.sheet(pilot).actions}
    allowed = [action.name for action in sheet.allowed(setup, state, seat)]
    match move:
        case moves.Act(name) if name not in actions:
            raise IllegalMove(f"this sheet has no action {quoted(name)}", nearest(name, actions))
        case moves.Act(name):
            if why := sheet.refusal(setup, state, seat, actions[name]):
                raise IllegalMove(why, nearest("", allowed))
        case moves.Mend():
            if not pilot.damaged:
                raise IllegalMove("there is nothing to mend", nearest("", allowed))
        case moves.Manhandle(toward, distance, facing):
            if pilot.aloft:
                raise IllegalMove("a flyer aloft cannot be manhandled", "Land first")
            most = setup.pack.figures.manhandle
            if not 0 <= distance <= most * INCH:
                problem = f"it cannot be manhandled {inches(distance)} inches"
                raise IllegalMove(problem, f"Give up to {most}")
            _check_heading(toward)
            _check_heading(facing)
        case _:
            raise IllegalMove("an action comes first", nearest("", allowed))


def _check_plot(setup: Setup, pilot: Pilot, rolled: int, plot: moves.Plot) -> None:
    """Hold a plot to rules 5.1 to 5.3."""
    if plot.turns and pilot.jammed:
        raise IllegalMove("the steering is jammed for this move", "Go straight, or brake")
    if len(plot.turns) > (most := setup.build(pilot).turns):
        size = pilot.conveyance.size.capitalize()
        raise IllegalMove(f"a {size} conveyance has {count(most, 'turn')} a move", "Drop one")
    end, earlier = rolled * INCH, 0
    if plot.brake_at is not None:
        if not 0 <= plot.brake_at < end:
            problem = f"braking at {inches(plot.brake_at)} is not short of the {rolled} rolled"
            raise IllegalMove(problem, "Brake sooner, or not at all")
        end = plot.brake_at
    for turn in plot.turns:
        within(abs(turn.degrees), 1, SHARPEST_TURN, "a turn", "degrees")
        if not earlier <= turn.at <= end:
            cure = f"Make it from {inches(earlier)} to {inches(end)} inches along"
            raise IllegalMove(f"the turn at {inches(turn.at)} is not on the way", cure)
        earlier = turn.at


def _check_heading(heading: int | None) -> None:
    if heading is not None:
        within(heading, 0, 359, "a heading", "degrees")


def within(number: int, least: int, most: int, what: str, unit: str = "") -> None:
    if not least <= number <= most:
        problem = f"{what} cannot be {quoted(number)} {unit}".strip()
        raise IllegalMove(problem, f"Give {least} to {most}")


def check_pose(setup: Setup, pose: Pose) -> None:
    width, depth = setup.circuit.width, setup.circuit.depth
    if not (0 <= pose.x <= width * INCH and 0 <= pose.y <= depth * INCH):
        problem = f"{inches(pose.x)} {inches(pose.y)} is off the table"
        raise IllegalMove(problem, f"Give up to {width} across and {depth} down")
    _check_heading(pose.heading)


def check_spoiler(setup: Setup, spoiler: int) -> None:
    spoilers = setup.circuit.spoilers
    if not 0 <= spoiler < len(spoilers):
        cure = f"This course has {count(len(spoilers), 'spoiler')}"
        raise IllegalMove(f"there is no spoiler {spoiler + 1}", cure)


def check_idle(setup: Setup, state: State, spoiler: int) -> None:
    if spoiler in state.spoiled:
        name = setup.circuit.spoilers[spoiler].name
        raise IllegalMove(f"{quoted(name)} has acted in this turn", "Pick another spoiler")
