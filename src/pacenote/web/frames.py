"""A table at one step, as the page shows it, with the animation that leads there."""

from collections.abc import Callable, Sequence

from markupsafe import Markup
from msgspec import Struct, structs

from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decide, Decision, Hint, Result
from pacenote.hosting import moves
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.table import Beat, BoardArt, Gesture, Scene, Sketch
from pacenote.store.store import Stale
from pacenote.web.coaching.at_table import coached
from pacenote.web.correspondence.planning import opening_drawing, plan_form
from pacenote.web.log import IN_A_FRAME, Span, log_of
from pacenote.web.templating import render
from pacenote.web.whose_turn import whose_turn


class Frame(Struct, frozen=True):
    version: int
    revision: int
    question: str
    """It stays the same while others decide alongside, so that a click or a form stays good."""
    step: int
    turn: int
    """This is the step at which this turn began. A plan lasts only while it stays the same."""
    seat: int | None
    """This is who may move at this screen."""
    mine: Sequence[int]
    """These are the seats at a distance that this visitor holds."""
    behind: bool
    """There are later steps to show."""
    waiting: bool
    """The program is about to make one."""
    beats: Sequence[Beat]
    board: BoardArt | None
    scene: Scene
    actions: str
    ask: str
    tips: str
    log: str
    log_span: Span
    whose: str = ""
    foregone: str = ""
    """The page makes this move without asking."""


def live_frame(
    table: Table, access: Access, shown: int | None, board: str, plan: Sequence[str]
) -> Frame:
    """Return the frame from the `shown` step to the next redraw, or else to the present."""
    match, ui = table.match, game_of(table.match).ui.table
    latest = len(match.steps)
    first = latest if shown is None else min(shown, latest)
    step = ui.next_redraw(match, first)
    if step >= match.sealed_from():
        step = latest  # To stop among sealed orders would take a person's choices off the screen.
    if _turn(match, step) > first:
        plan = ()
    live = step == latest and not table.read_only
    if shown is None and not plan:
        plan = opening_drawing(table, access, _at_the_screen(table, access))
    frame = _frame(table, access, range(first, step), ui.live_beats, board, plan, live)
    return structs.replace(frame, whose=whose_turn(table, access, live))


def replay_frame(table: Table, access: Access, shown: int | None, step: int, board: str) -> Frame:
    """Return the frame of any step. Moving forward within one turn is animated."""
    match, ui = table.match, game_of(table.match).ui.table
    step = min(step, len(match.steps))
    near = shown is not None and _turn(match, max(step - 1, 0)) <= shown < step
    first = shown if near and shown is not None else step
    return _frame(table, access, range(first, step), ui.replayed_beats, board, (), live=False)


def live_sketch(
    table: Table, access: Access, seen: int, plan: Sequence[str], gesture: Gesture
) -> Sketch:
    """Orders that others have sealed since the page looked change nothing that it shows."""
    match = table.match
    if not table.log.moved_on_at <= seen <= table.version:
        raise Stale
    view = match.view(_at_the_screen(table, access))
    return game_of(match).ui.table.sketch(match, view, plan, gesture)


def _at_the_screen(table: Table, access: Access) -> int | None:
    """Bots that decide in the open alongside go first, so that nothing shifts under a person."""
    match, pending = table.match, table.match.pending
    if table.status != "racing" or not isinstance(pending, Decide):
        return None
    if not pending.sealed and table.bot_to_move() is not None:
        return None
    mine = [seat for seat in pending.seats if access.drives(seat) and not match.seats[seat].bot]
    return min(mine, key=table.log.answered.__contains__, default=None)


def _may_take_back(table: Table, access: Access) -> bool:
    """A foregone move would only be made again."""
    if (point := moves.take_back_point(table, access)) is None:
        return False
    match, step = table.match, table.match.steps[point]
    assert isinstance(step.given, Decision)
    view = match.rules.view(step.before, step.given.seat)
    made: str = match.rules.write_move(step.given.move)
    return game_of(match).ui.table.foregone(match, view) != made


def turn_starts(match: Match) -> list[int]:
    latest = len(match.steps)
    return [0, *(n for n in range(1, latest) if _begins_turn(match, n)), latest]


def _turn(match: Match, step: int) -> int:
    return next((n for n in range(step, 0, -1) if _begins_turn(match, n)), 0)


def _begins_turn(match: Match, step: int) -> bool:
    """A round of sealed orders is one turn, whoever seals or takes a hint in the course of it."""
    if not match.game.turns.begins(state := match.state_at(step)):
        return False
    last = match.steps[step - 1]
    if not (isinstance(last.pending, Decide) and last.pending.sealed):
        return True
    pending = match.rules.pending(state)
    goes_on = isinstance(pending, Decide) and set(pending.seats) <= set(last.pending.seats)
    return not (goes_on and isinstance(last.given, Decision | Hint))


def _frame(
    table: Table,
    access: Access,
    steps: range,
    animate: Callable[[Match, Sequence[Step]], list[Beat]],
    board: str,
    plan: Sequence[str],
    live: bool,
) -> Frame:
    match, ui, step = table.match, game_of(table.match).ui.table, steps.stop
    state = match.state_at(step)
    pending = match.rules.pending(state)
    seat = _at_the_screen(table, access) if live else None
    view = match.rules.view(state, seat)
    art = ui.board(match, view)
    # Sealed steps are always the last ones, so what is open is numbered like the whole.
    known = match.open_steps()
    typing = live and access.every_seat and table.waits_for_typed_roll()
    may_resign = match.rules.running(state) if match.rules.takes_resignations else ()
    actions = render(
        "actions.html",
        ui=ui,
        table=table,
        match=match,
        live=live,
        result=pending if isinstance(pending, Result) else None,
        roll=pending if typing else None,
        access=access,
        takes_back=live and _may_take_back(table, access),
        sealed=live and bool(moves.sealed_by(table, access)),
        people=[s for s in may_resign if access.drives(s) and not match.seats[s].bot],
    )
    beats = animate(match, known[steps.start : step])
    scene = ui.scene_at(match, step, seat, plan, own_device=len(access.seats) == 1)
    asked = table.log.moved_on_at if seat is None else table.log.asked_at(seat)
    if scene.rulings:
        drawer = render("drawer.html", table=table, rulings=Markup(scene.rulings))
        scene = structs.replace(scene, rulings=drawer if access.referee else "")
    aided = coached(table, scene, steps, seat, access)
    log, log_span = log_of(table, 0, step, IN_A_FRAME)
    return Frame(
        version=table.version,
        revision=table.revision or 0,
        question=f"{seat}/{asked}" if live else f"step {step}",
        step=step,
        turn=_turn(match, step),
        seat=seat,
        mine=access.seats,
        behind=step < len(match.steps),
        waiting=table.waits_for_program(),
        beats=beats + aided.beats,
        board=None if art.key == board else art,
        scene=aided.scene,
        actions=f"{plan_form(table, access, seat, scene.plan) if live else ''}{actions}",
        ask=aided.ask,
        tips=aided.tips,
        log=log,
        log_span=log_span,
        foregone="" if seat is None else ui.foregone(match, view),
    )
