"""The pieces of the plain table, which are made from a game's rules and its views alone."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from pacenote.core.chance import D6_FACES, Roll
from pacenote.core.game import Course
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decide, Decision, Outcome, Progress, Result
from pacenote.kit import svg
from pacenote.kit.fields import view_fields
from pacenote.kit.track import GROUND, Track, empty_track
from pacenote.kit.web import overlay
from pacenote.kit.web.templating import render

CARD = 480 + 340j
"""A game that has no track has a board of this size, where a card lists the view's fields."""


class Row(Struct, frozen=True):
    """This is one seat's line in the standings."""

    seat: int
    space: int | None
    note: str
    out: bool


def pieces(progress: Progress, shape: Callable[[int], str]) -> str:
    """Return SVG of each seat's piece, where it stands on the track."""
    spots = enumerate(Track(progress).spots(progress.spaces))
    return "".join(
        overlay.Piece(seat, at, 1, shape(seat), scale).movable() for seat, (at, scale) in spots
    )


def card(view: Any) -> str:
    """Return SVG of a card that lists a view's fields, in letters as large as will fit."""
    fields, left, right = view_fields(view), 50, CARD.real - 50
    pitch = min(52, (CARD.imag - 110) / max(len(fields), 1))
    lines = [svg.box(20 + 50j, CARD - 40 - 80j, svg.PAPER, rx=14)]
    for number, (label, value) in enumerate(fields):
        down = (CARD.imag / 2 + 10 + pitch * (number - (len(fields) - 1) / 2)) * 1j
        small = svg.size_to_fit(label, 130, pitch * 0.4)
        large = svg.size_to_fit(value, 210, pitch * 0.6)
        lines += (
            svg.text(label, left + down, small, "#5e564a", text_anchor="start"),
            svg.text(value, right + down, large, svg.INK, text_anchor="end"),
        )
    return svg.lettering(*lines)


def poster(course: Course, shape: Callable[[int], str]) -> Markup:
    """Return a picture for the front page: a race under way, or else the course's own drawing."""
    game = course.definition
    if game.draw or not (empty := empty_track(game, course.layout)):
        return Markup(course.draw().replace(">", ' preserveAspectRatio="xMidYMid slice">', 1))
    track = Track(empty)
    field = [empty.length * (seat + 1) // 9 for seat in range(min(game.seats[-1], 4))]
    race = pieces(Progress(empty.length, field), shape)
    ground = svg.box(0j, track.size, GROUND)
    return overlay.poster(0j, track.size, ground, track.art(), race, align="xMidYMin")


def rows(match: Match, state: Any, view: Any) -> list[Row]:
    """Return the standings: in the order of the result, or until then the furthest first."""
    progress, pending = match.rules.progress(view), match.rules.pending(state)
    spaces = dict(enumerate(progress.spaces if progress else ()))
    notes = dict(enumerate(progress.notes if progress else ()))
    if isinstance(pending, Result):
        order = [(row.seat, bool(row.reason)) for row in pending.standings]
    else:
        running = set(match.rules.running(state))
        seats = sorted(range(len(match.seats)), key=lambda seat: -spaces.get(seat, 0))
        # One who is over the line has stopped running too, and is not out.
        short = {s for s in seats if not progress or spaces.get(s, 0) < progress.length}
        order = [(seat, seat in short and seat not in running) for seat in seats]
    return [Row(seat, spaces.get(seat), notes.get(seat, ""), out) for seat, out in order]


def standings(match: Match, state: Any, view: Any) -> Markup:
    pending = match.rules.pending(state)
    return render(
        "plain/standings.html",
        names=match.names,
        rows=rows(match, state, view),
        progress=match.rules.progress(view),
        deciding=pending.seats if isinstance(pending, Decide) and not pending.sealed else (),
    )


def panel(match: Match, step: int, view: Any, seat: int | None, covered: bool) -> Markup:
    """Return the choices of the seat at the screen. If they are `covered`, it is only called."""
    rules, pending = match.rules, match.rules.pending(match.state_at(step))
    earlier = (match.steps[number] for number in reversed(range(step)))
    rolled = next((each for each in earlier if isinstance(each.given, Outcome)), None)
    progress, deciding = rules.progress(view), isinstance(pending, Decide)
    moves = () if seat is None or covered else rules.choices(view)
    return render(
        "plain/panel.html",
        names=match.names,
        seat=seat,
        covered=covered,
        last_roll=rolled and thrown(rolled),
        roller=getattr(rolled and rolled.pending, "seat", None),
        sealed=deciding and pending.sealed,
        awaited=[match.names[each] for each in pending.seats] if deciding else [],
        choices=[(rules.write_move(move), rules.explain(view, move)) for move in moves],
        progress=progress,
        fields=[] if progress else view_fields(view),
    )


def thrown(step: Step) -> Markup:
    """Return the dice of a step as they fell, or nothing if it is not a roll."""
    if not (isinstance(step.pending, Roll) and isinstance(step.given, Outcome)):
        return Markup()
    fallen = zip(step.pending.dice, step.given.faces, strict=True)
    dice = [(die.name, face, die.faces == D6_FACES) for die, face in fallen]
    return render("plain/thrown.html", dice=dice)


def moves_made(match: Match) -> dict[int, list[str]]:
    """Return the moves of each seat that anybody may know."""
    made: dict[int, list[str]] = {seat: [] for seat in range(len(match.seats))}
    for step in match.open_steps():
        if isinstance(step.given, Decision):
            made[step.given.seat].append(match.rules.write_move(step.given.move))
    return made
