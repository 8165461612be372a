"""The analysis board at one position. A worker makes all of it."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from pacenote.analysis import hints
from pacenote.analysis.training import lines
from pacenote.core.chance import Roll
from pacenote.core.coaching import Value
from pacenote.core.language import tr, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Outcome, Result
from pacenote.kit.registry import game_of
from pacenote.kit.web.coaching import Trace
from pacenote.web.templating import render
from pacenote.web.training.address import Address, Source, reached
from pacenote.web.training.frames import Frame, frame_of, scene_of

OWN_MOVE = "own"
"""This tab has the table's own controls, for a move that is not listed."""

_MOST_MOVES = 200
_STEPS_TOLD = 12
_LONG_LINE = 100
"""A longer one starts again from its next code, so that a whole rally can be followed."""


class Fall(Struct, frozen=True):
    faces: tuple[str, ...]
    chance: Fraction
    value: Value | None
    """It is left out where it would take a sample to find."""


def board_frame(source: Source, address: Address, site: str) -> Frame:
    match, first = reached(source)
    game, mover = game_of(match), lines.decider(match, source.seat)
    roller = match.pending.seat if isinstance(match.pending, Roll) else None
    seat = next(each for each in (mover, roller, source.seat) if each is not None)
    ui = game.ui.coaching
    code = game.positions and game.positions.write(match.rules, match.state, seat)
    # Where a code gives a position that was set up, its link needs no line.
    editable = bool(source.at and code)
    own = address.model_copy(update={"at": code, "then": []}) if editable else address
    if editable and len(source.line) > _LONG_LINE:
        return board_frame(source._replace(at=own.at, line=()), own, site)
    if not source.line:
        address = own
    tabs = {"": tr("Moves")} | ({OWN_MOVE: tr("My move")} if mover is not None else {})
    tabs |= {name: translated(label) for name, label in ui.charts.items() if editable}
    # The address keeps its tab through a roll, and its plan with it.
    tab, view = address.tab if address.tab in tabs else "", match.view(seat)
    if mover is not None and not match.coach.judges(view):
        tabs, tab = {}, OWN_MOVE
    scene = scene_of(match, mover if tab == OWN_MOVE else None, address.plan)
    value = match.coach.value(match.state, seat)
    shared = {"match": match, "game": game, "coach": match.coach, "address": address, "code": code}
    shared |= {"seat": seat, "value": value, "tab": tab}
    if tab != OWN_MOVE:
        spots = ui.spots(match, view) if editable else ()
        if tab:
            chart = ui.chart(match, view, tab)
            panel, drawn = Markup(chart.html), Markup(chart.overlay)
        else:
            panel, drawn = _moves(match, seat, address, value)
        overlay = render("training/overlay.html", scene=scene, drawn=drawn, spots=spots)
        focus = scene_of(match, mover).focus or scene.focus
        scene = replace(scene, overlay=overlay, panel=panel, focus=focus, plan=address.plan)
    positions = game.positions if editable else None
    dials = positions.dials(match.rules, match.state, seat) if positions else ()
    told = [line for step in match.steps[first:][-_STEPS_TOLD:] for line in match.narrate(step)]
    head = render("training/board_head.html", tabs=tabs, dials=dials, **shared)
    foot = render("training/board_foot.html", told=told, link=site + own.link("analysis"), **shared)
    return frame_of(match, scene, address.query(), head, foot)


def _moves(match: Match, seat: int, address: Address, value: Value) -> tuple[Markup, Markup]:
    """Return the list of what may happen next, and its moves drawn on the board."""
    game, pending = game_of(match), match.pending
    ui, shared = game.ui.coaching, {"match": match, "address": address, "coach": match.coach}
    if isinstance(pending, Roll):
        falls = _falls(match, pending, seat, exact=not value.margin)
        panel = render("training/roll.html", roll=pending, falls=falls, ui=game.ui.table, **shared)
        return panel, Markup()
    if isinstance(pending, Result):
        return render("training/over.html", result=pending, **shared), Markup()
    view, read = match.view(seat), match.rules.read_move
    tips = hints.tips(match.coach, view, _MOST_MOVES)
    traces: list[Trace] = [ui.trace(match, view, read(tip.move), None) for tip in tips]
    calm = [_calm_line(match, seat, read(tip.move)) if not n else [] for n, tip in enumerate(tips)]
    moves = list(zip(tips, traces, calm, strict=True))
    drawn = (ui.drawn(trace, f"option option-{number}") for number, trace in enumerate(traces, 1))
    panel = render("training/moves.html", moves=moves, risk=ui.risk, listing=ui.listing, **shared)
    return panel, Markup().join(drawn)


def _calm_line(match: Match, seat: int, first: Any) -> list[str]:
    """Return the steps of a turn that begins with this move, and meets no trouble."""
    match, before = match.snapshot(), len(match.steps)

    def choose(view: Any) -> Any:
        return first if len(match.steps) == before else match.coach.best(view)

    for _ in lines.calm_turn(match, seat, choose):
        pass
    steps = (s for s in match.steps[before:] if not getattr(s.pending, "certain", False))
    return [match.text(step).partition(": ")[2] for step in steps]


def _falls(match: Match, roll: Roll, seat: int, exact: bool) -> list[Fall]:
    """Return every fall of a single die. Several dice are entered one by one instead."""
    if roll.dice[1:]:
        return []

    def value(faces: tuple[str, ...]) -> Value:
        return match.coach.value(match.rules.apply(match.state, Outcome(faces))[0], seat)

    return [
        Fall(faces, chance, value(faces) if exact else None) for faces, chance in roll.outcomes()
    ]
