"""A puzzle before and after its answer. A worker makes all of it."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from pacenote.analysis.training import lines, puzzles
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.language import tr, translated
from pacenote.core.match import Match
from pacenote.kit.registry import game_of
from pacenote.web.templating import render
from pacenote.web.training.address import Address, Source, exercise_at, reached
from pacenote.web.training.frames import Frame, frame_of, scene_of

_STEPS_TOLD = 8


class Judged(Struct, frozen=True):
    frame: Frame
    right: bool


def _asked(source: Source, address: Address, site: str) -> tuple[Match, int, dict[str, Any]]:
    match, _ = reached(source)
    if lines.decider(match, source.seat) != source.seat:
        raise BadInput(
            tr("this seat has nothing to decide here"), tr("Open it on the analysis board")
        )
    if not (address.lesson or match.coach.judges(match.view(source.seat))):
        raise BadInput(
            tr("the co-driver cannot judge this decision"), tr("Open it on the analysis board")
        )
    game = game_of(match)
    shared = {
        "match": match,
        "game": game,
        "address": address,
        "exercise": exercise_at(game, address.lesson) if address.lesson else None,
        "link": site + address.link("puzzle"),
    }
    return match, source.seat, shared


def puzzle_frame(source: Source, address: Address, site: str) -> Frame:
    """Nothing in it comes from the coach, so that the page cannot give the answer away."""
    match, seat, shared = _asked(source, address, site)
    steps = match.steps[-_STEPS_TOLD:] if source.at else ()
    told = [line for step in steps for line in match.narrate(step)]
    head = render("training/puzzle_head.html", told=told, **shared)
    foot = render("training/puzzle_foot.html", answered=False, **shared)
    return frame_of(match, scene_of(match, seat, address.plan), address.query(), head, foot)


def judge(source: Source, address: Address, site: str, move: str, then: Sequence[str]) -> Judged:
    """Grade an answer. Without a `move`, the driver has given up."""
    match, seat, shared = _asked(source, address, site)
    training, view, exercise = game_of(match).trainer, match.view(seat), shared["exercise"]
    answer = training.answer(match.rules, view, match.rules.read_move(move), then) if move else ()
    if exercise and exercise.check:
        fault = exercise.check(match, answer) if answer else translated(exercise.task)
        right = not fault
        drawn = _drawn(match, view, answer, right) if answer else Markup()
        panel = render("training/checked.html", right=right, fault=fault, **shared)
    else:
        right, panel, drawn = _verdict(match, seat, answer, shared)
    scene = scene_of(match, None)
    focus = scene_of(match, seat).focus
    scene = replace(scene, overlay=Markup(scene.overlay) + drawn, panel=panel, focus=focus)
    head = render("training/puzzle_head.html", told=(), right=right, **shared)
    foot = render("training/puzzle_foot.html", answered=True, **shared)
    return Judged(frame_of(match, scene, address.query(), head, foot), right)


def _drawn(match: Match, view: Any, answer: Sequence[Any], right: bool) -> Markup:
    """Draw a lesson's answer. Its check may have faulted a move that cannot be made at all."""
    try:
        match.rules.preview(view, answer[:1])
    except IllegalMove:
        return Markup()
    ui = game_of(match).ui.coaching
    played = ui.trace(match, view, answer[0], answer[1:])
    return ui.drawn(played, f"option option-1 {'' if right else 'played'}")


def _trap(match: Match, view: Any, natural: puzzles.Verdict) -> dict[str, Any]:
    """Tell what is wrong with the natural move, for a driver who has no fault of their own."""
    game, slip = game_of(match), natural.worst
    first, *rest = game.trainer.natural(match, view)
    trace = game.ui.coaching.trace(match, view, first, rest)
    told = slip and not slip.after and game.commentary(match).fault(view, slip.played, slip.best)
    return {"trace": trace, "cost": natural.cost, "fault": told or ""}


def _verdict(
    match: Match, seat: int, answer: Sequence[Any], shared: dict[str, Any]
) -> tuple[bool, Markup, Markup]:
    game, coach, view = game_of(match), match.coach, match.view(seat)
    ui, words = game.ui.coaching, game.commentary(match)
    verdict = puzzles.grade(match, seat, answer)
    advice = coach.advise(view, 1)[0]
    better = ui.trace(match, view, advice.move, None)
    played = ui.trace(match, view, answer[0], answer[1:]) if answer else None
    slip, right = verdict.worst, bool(answer) and verdict.right
    natural = puzzles.trap(match, seat) if game.trainer.themes and not shared["exercise"] else None
    habit = puzzles.habit_of(match, natural or verdict)
    trap = _trap(match, view, natural) if natural and (right or not answer) else {}
    panel = render(
        "training/verdict.html",
        right=right,
        verdict=verdict,
        played=played,
        better=better,
        reason=advice.reason,
        fault=slip and words.fault(slip.view, slip.played, slip.best),
        before=[words.move(view, each) for each in answer[: slip.after]] if slip else (),
        trap=trap,
        margin=puzzles.margin_of(match),
        theme=habit and game.trainer.themes.get(habit.theme),
        level=natural and puzzles.LEVELS[puzzles.level_of(match, seat, natural)],
        coach=coach,
        **shared,
    )
    drawn = ui.drawn(better, "option option-1", trap.get("trace", played))
    if played:
        drawn += ui.drawn(played, f"option option-2 {'' if right else 'played'}", better)
    return right, panel, drawn
