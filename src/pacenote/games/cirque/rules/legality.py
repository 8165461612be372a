"""Why a pilot's move is not allowed now."""

from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.language import tr, tr_later, tr_n, translated
from pacenote.core.wording import listed
from pacenote.games.cirque import gallery, moves, phases, words
from pacenote.games.cirque.moves import PARTS, SHARPEST_TURN
from pacenote.games.cirque.pose import INCH, Pose, inches
from pacenote.games.cirque.rules import sheet
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import Pilot, State


def check_move(setup: Setup, state: State, seat: int, move: object) -> None:
    """Raise `IllegalMove` unless a seat that is waited for may make this move."""
    pilot = state.pilots[seat]
    match state.phase, move:
        case phases.Entering(), moves.Enter(conveyance):
            if gallery.checked(setup.pack, conveyance) != conveyance:
                raise IllegalMove(tr("that conveyance is not written as the pack has it"))
        case phases.Entering(), _:
            raise IllegalMove(
                tr("a conveyance is to be chosen"), tr("Name one, as in 'enter steam'")
            )
        case phases.Acting() | phases.Dashing(), moves.Right(facing):
            if not pilot.crashed:
                raise IllegalMove(
                    tr("the conveyance is upright"), tr("To turn, give degrees: 'right 30'")
                )
            _check_heading(facing)
        case phases.Acting() | phases.Dashing(), _ if pilot.crashed:
            raise IllegalMove(
                tr("the conveyance lies on its side"),
                tr("Right it, as in 'right' or 'right facing 90'"),
            )
        case phases.Acting(), _:
            _check_action(setup, state, seat, move)
        case phases.Plotting(inches=rolled), moves.Plot() as plot:
            _check_plot(setup, pilot, rolled, plot)
        case phases.Dashing(), moves.Plot() as plot:
            if plot.ram:
                raise IllegalMove(
                    tr("there are no collisions in a Lightning turn"), tr("Leave out 'ram'")
                )
            _check_plot(setup, pilot, pilot.dash, plot)
        case phases.Plotting() | phases.Dashing(), _:
            raise IllegalMove(
                tr("the dice are rolled, and the move is next"),
                tr("Plot it, as in 'straight' or 'left 30 at 4'"),
            )
        case phases.Attacking(rivals=rivals), moves.Attack(target, part) if part in PARTS:
            if target not in (near.seat for near in rivals):
                seats = listed([str(near.seat + 1) for near in rivals])
                raise IllegalMove(
                    tr("seat {seat} is out of reach", seat=target + 1),
                    tr("In reach: {seats}", seats=seats),
                )
        case phases.Attacking() | phases.Quizzing(), moves.Pass():
            pass
        case phases.Attacking(rivals=rivals), _:
            cure = tr("Write 'pass', or such as 'attack {seat} wheels'", seat=rivals[0].seat + 1)
            raise IllegalMove(tr("an attack may be made now"), cure)
        case phases.Quizzing(question=question), moves.Answer(choice):
            within(
                choice + 1,
                1,
                len(setup.pack.questions[question].offered),
                tr_later("the answer cannot be {value}"),
            )
        case _:
            raise IllegalMove(
                tr("a question has been put"), tr("Write such as 'answer 1', or 'pass'")
            )


def _check_action(setup: Setup, state: State, seat: int, move: object) -> None:
    pilot = state.pilots[seat]
    actions = {action.name: action for action in setup.sheet(pilot).actions}
    allowed = [action.name for action in sheet.allowed(setup, state, seat)]
    match move:
        case moves.Act(name) if name not in actions:
            raise IllegalMove(
                tr("this sheet has no action {name}", name=quoted(name)), nearest(name, actions)
            )
        case moves.Act(name):
            if why := sheet.refusal(setup, state, seat, actions[name]):
                raise IllegalMove(why, nearest("", allowed))
        case moves.Mend():
            if not pilot.damaged:
                raise IllegalMove(tr("there is nothing to mend"), nearest("", allowed))
        case moves.Manhandle(toward, distance, facing):
            if pilot.aloft:
                raise IllegalMove(tr("a flyer aloft cannot be manhandled"), tr("Land first"))
            most = setup.pack.figures.manhandle
            if not 0 <= distance <= most * INCH:
                problem = tr("it cannot be manhandled {length} inches", length=inches(distance))
                raise IllegalMove(problem, tr("Give up to {most}", most=most))
            _check_heading(toward)
            _check_heading(facing)
        case _:
            raise IllegalMove(tr("an action comes first"), nearest("", allowed))


def _check_plot(setup: Setup, pilot: Pilot, rolled: int, plot: moves.Plot) -> None:
    """Hold a plot to rules 5.1 to 5.3."""
    if plot.turns and pilot.jammed:
        raise IllegalMove(tr("the steering is jammed for this move"), tr("Go straight, or brake"))
    if len(plot.turns) > (most := setup.build(pilot).turns):
        size = words.size(pilot.conveyance.size).capitalize()
        problem = tr_n(
            "a {size} conveyance has {n} turn a move",
            "a {size} conveyance has {n} turns a move",
            most,
            size=size,
        )
        raise IllegalMove(problem, tr("Drop one"))
    end, earlier = rolled * INCH, 0
    if plot.brake_at is not None:
        if not 0 <= plot.brake_at < end:
            problem = tr(
                "braking at {length} is not short of the {rolled} rolled",
                length=inches(plot.brake_at),
                rolled=rolled,
            )
            raise IllegalMove(problem, tr("Brake sooner, or not at all"))
        end = plot.brake_at
    for turn in plot.turns:
        within(abs(turn.degrees), 1, SHARPEST_TURN, tr_later("a turn cannot be {value} degrees"))
        if not earlier <= turn.at <= end:
            cure = tr(
                "Make it from {least} to {most} inches along",
                least=inches(earlier),
                most=inches(end),
            )
            raise IllegalMove(
                tr("the turn at {length} is not on the way", length=inches(turn.at)), cure
            )
        earlier = turn.at


def _check_heading(heading: int | None) -> None:
    if heading is not None:
        within(heading, 0, 359, tr_later("a heading cannot be {value} degrees"))


def within(number: int, least: int, most: int, problem: str) -> None:
    """The `problem` is in English, with a `{value}`."""
    if not least <= number <= most:
        cure = tr("Give {least} to {most}", least=least, most=most)
        raise IllegalMove(translated(problem).format(value=quoted(number)), cure)


def check_pose(setup: Setup, pose: Pose) -> None:
    width, depth = setup.circuit.width, setup.circuit.depth
    if not (0 <= pose.x <= width * INCH and 0 <= pose.y <= depth * INCH):
        problem = tr("{x} {y} is off the table", x=inches(pose.x), y=inches(pose.y))
        raise IllegalMove(
            problem, tr("Give up to {width} across and {depth} down", width=width, depth=depth)
        )
    _check_heading(pose.heading)


def check_spoiler(setup: Setup, spoiler: int) -> None:
    spoilers = setup.circuit.spoilers
    if not 0 <= spoiler < len(spoilers):
        cure = tr_n("This course has {n} spoiler", "This course has {n} spoilers", len(spoilers))
        raise IllegalMove(tr("there is no spoiler {n}", n=spoiler + 1), cure)


def check_idle(setup: Setup, state: State, spoiler: int) -> None:
    if spoiler in state.spoiled:
        name = quoted(words.shown(setup.circuit.spoilers[spoiler].name))
        raise IllegalMove(
            tr("{name} has acted in this turn", name=name), tr("Pick another spoiler")
        )
