"""A position is one bob before a run, written such as `run=4,points=15,cut=3,c1=35,c4=2`."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.language import tr, tr_as, tr_n
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Corner, Track
from pacenote.games.bobsleigh.odds import lines_of, number_chances
from pacenote.games.bobsleigh.options import MOST_POINTS, Options
from pacenote.games.bobsleigh.orders import NUMBERS, Orders
from pacenote.games.bobsleigh.rules import descent, ordering, push
from pacenote.games.bobsleigh.state import Bob, Descent, Ordering, State, Team
from pacenote.kit.positions import (
    Dial,
    Positions,
    numbers,
    read_code,
    read_number,
    within,
    write_code,
)

LISTING = "Orders are too many to list. These are the best, and the best for each rival push."

_POINTS_OFFERED = 30


def given_orders(bob: Bob) -> Orders | None:
    """Return the last orders of a bob that was set up with them, and has not raced since."""
    last = bob.descents[-1] if bob.descents else None
    return last.orders if last and last.time == 0 and not last.nmr else None


def write_position(bob: Bob, run: int, points: int, last: Orders | None = None) -> str:
    fields: dict[str, object] = {"run": run, "points": points}
    fields |= {"cut": bob.cut} if bob.cut else {}
    fields |= {f"c{n}": _write_fixed(fixed) for n, fixed in enumerate(bob.fixed, 1) if fixed}
    fields |= {"last": notation.write_orders(last).replace(" ", "/")} if last else {}
    return write_code(fields)


class BobsleighPositions(Positions[Track, Options, Bobsleigh]):
    first = "run=1"

    def set_up(self, layout: Track, options: Options, code: str) -> tuple[Bobsleigh, State]:
        """The runs that are over take no time, so that every value is the time still to come."""
        corners = {f"c{number}": corner for number, corner in enumerate(layout.corners, 1)}
        readers: dict[str, Callable[[str], object]] = {"last": _read_orders}
        readers |= dict.fromkeys(("run", "points", "cut"), read_number)
        fields = read_code(code, readers | dict.fromkeys(corners, _read_fixed), "run=3,c1=35")
        raced, points = fields.get("run", 1) - 1, fields.get("points", options.points)
        bob = Bob(1, tuple(fields.get(name, ()) for name in corners), fields.get("cut", 0))
        options, last = replace(options, points=points), fields.get("last")
        with at("position"):
            within("run", raced + 1, 1, options.runs)
            within("points", points, len(corners), MOST_POINTS)
            for (name, corner), fixed in zip(corners.items(), bob.fixed, strict=True):
                with at(name):
                    _check_fixed(corner, fixed, raced)
            _check_push(bob, points, raced)
            if last:
                _check_orders(layout, options, bob, last, raced)
        over = Descent(last or descent.standing_orders(layout, bob), not last, 0, time=0)
        team = Team((replace(bob, descents=(over,) * raced, sent=(last,) * raced),))
        rules = Bobsleigh(layout, options, 1)
        return rules, replace(rules.opening(), teams=(team,), run=raced, lines=((),) * raced)

    def write(self, rules: Bobsleigh, state: State, seat: int) -> str | None:
        if (bob := _waiting(state, seat)) is None:
            return None
        points = ordering.points(rules.setup.options, bob)
        return write_position(bob, state.run + 1, points, given_orders(bob))

    def dials(self, rules: Bobsleigh, state: State, seat: int) -> Sequence[Dial]:
        options, corners, bob = (
            rules.setup.options,
            rules.setup.track.corners,
            _waiting(state, seat),
        )
        assert bob is not None
        points = ordering.points(options, bob)
        most = max(points, options.points, _POINTS_OFFERED)
        dials = [
            Dial("run", tr_as("of a bob", "Run"), str(state.run + 1), numbers(1, options.runs)),
            Dial("points", tr("Points"), str(points), numbers(len(corners), most)),
        ]
        if not state.run:
            return dials
        cuts = range(max(_deepest_cut(bob, points, state.run), bob.cut) + 1)
        pushes = {str(cut): notation.write_time(push.STANDARD - cut) for cut in cuts}
        dials.append(Dial("cut", tr_as("of a bob", "Push"), str(bob.cut), pushes))
        for number, (corner, fixed) in enumerate(zip(corners, bob.fixed, strict=True), 1):
            sizes = range(_most_fixed(corner, state.run) + 1)
            sets = (each for size in sizes for each in combinations(_possible(corner), size))
            words = {_write_fixed(it): f"★ {' '.join(map(str, it))}" if it else "–" for it in sets}
            dials.append(Dial(f"c{number}", corner.name, _write_fixed(fixed), words))
        return dials


def _waiting(state: State, seat: int) -> Bob | None:
    """Return the seat's leading bob, if a run is about to begin."""
    if not isinstance(state.phase, Ordering) or seat >= len(state.teams):
        return None
    return min(state.teams[seat].racing, key=lambda bob: bob.total, default=None)


def _write_fixed(fixed: tuple[int, ...]) -> str:
    return "".join(map(str, fixed)) or "no"


def _read_fixed(value: str) -> tuple[int, ...]:
    """Read `35` as orders have it, or `3+5`."""
    if value != "no" and not re.fullmatch(r"[1-6](\+?[1-6])*", value):
        raise BadInput(
            tr("{text} is not numbers from 1 to 6", text=quoted(value)),
            tr("Write 3 and 5 as 35, and none as no"),
        )
    return tuple(number for number in NUMBERS if str(number) in value)


def _read_orders(value: str) -> Orders:
    try:
        return notation.read_orders(value.replace("/", " "))
    except IllegalMove as error:
        raise BadInput(error.problem, tr("Write orders such as P2/3S/25T/-S")) from None


def _possible(corner: Corner) -> list[int]:
    return [number for number in NUMBERS if number_chances(corner.kind)[number - 1]]


def _most_fixed(corner: Corner, raced: int) -> int:
    """Each run fixes at most one number for each of a corner's best lines (5.5)."""
    return raced * len(lines_of(corner.kind)[0][0])


def _check_fixed(corner: Corner, fixed: tuple[int, ...], raced: int) -> None:
    name, possible = quoted(corner.name), _possible(corner)
    if never := [number for number in fixed if number not in possible]:
        cure = tr("Give numbers from {least} to {most}", least=possible[0], most=possible[-1])
        raise BadInput(tr("{n} is never the best line at {corner}", n=never[0], corner=name), cure)
    if len(fixed) > (most := _most_fixed(corner, raced)):
        problem = tr_n(
            "{corner} cannot have {n} fixed number before run {run}",
            "{corner} cannot have {n} fixed numbers before run {run}",
            len(fixed),
            corner=name,
            run=raced + 1,
        )
        cure = tr("Give a later run, or {n} at most", n=most)
        raise BadInput(problem, cure if most else tr("Give a later run, or none"))


def _deepest_cut(bob: Bob, points: int, raced: int) -> int:
    """A corner takes a point from every run until it has a fixed number."""
    bare = sum(not fixed for fixed in bob.fixed)
    spares = [points - len(bob.fixed), *[points - bare] * raced][:raced]
    affordable = (push.affordable(spare, 0) for spare in spares)
    return sum(max(p.hundredths * (p.kind == "permanent") for p in each) for each in affordable)


def _check_push(bob: Bob, points: int, raced: int) -> None:
    most = _deepest_cut(bob, points, raced)
    if not 0 <= bob.cut <= most:
        said = {"n": bob.cut, "run": raced + 1}
        problem = tr("this bob cannot have cut {n} for good before run {run}", **said)
        cure = tr(
            "Give {range}, or a later run or more points",
            range=tr("0 to {n}", n=most) if most else 0,
        )
        raise BadInput(problem, cure, "cut")


def _check_orders(track: Track, options: Options, bob: Bob, last: Orders, raced: int) -> None:
    if not raced:
        raise BadInput(
            tr("no orders come before run 1"), tr("Leave it out, or give a later run"), "last"
        )
    if faults := ordering.faults(track, options, bob, last):
        raise BadInput(faults[0].problem, faults[0].cure, "last")
