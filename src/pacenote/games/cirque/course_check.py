"""What a course's schema cannot check: that it can be laid out, lined up on and driven round."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.language import (
    cached_per_language,
    tr,
    tr_as,
)
from pacenote.games.cirque.course import Area, Circuit, Line, Referee, Spoiler

if TYPE_CHECKING:
    from pacenote.games.cirque.table.ground import Ground

FULLEST_FIELD = 30
LARGE = (3.0, 7.0)
OMENS = 6
MOST_CROSSINGS = 1000
MOST_RAGGED = 12
"""Beyond these two limits, laying out the ground can take minutes."""


@lru_cache(maxsize=64)
def checked(circuit: Circuit) -> Circuit:
    """Return the course, or raise its first fault."""
    for fault in faults_of(circuit):
        raise fault
    return circuit


def faults_of(circuit: Circuit) -> Iterator[BadInput]:
    """Yield every fault. Whatever needs Shapely is imported late, since it is slow to import."""
    from pacenote.games.cirque.table.ground import ground_of

    if len(circuit.fortune) not in (0, OMENS):
        cure = tr("Give {n}, one for each triple, or none", n=OMENS)
        problem = tr(
            "Dame Fortune's table has {n} of {all} rows", n=len(circuit.fortune), all=OMENS
        )
        yield BadInput(problem, cure).inside("fortune", "fortune")
    yield from _people_faults(circuit, "referee", circuit.referees)
    yield from _people_faults(circuit, "spoiler", circuit.spoilers)
    for index, area in enumerate(circuit.terrain):
        corners = (
            (tr_as("outline", "corner {n}", n=n), corner)
            for n, corner in enumerate(area.outline, 1)
        )
        for fault in filter(None, (_off_table(circuit, *corners), _misshapen(area))):
            yield fault.inside(f"terrain {index + 1}, outline", "terrain", index, "outline")
    if (index_past := _tangled(circuit.terrain)) is not None:
        yield BadInput(
            tr("the outlines up to here meet one another over {n:,} times", n=MOST_CROSSINGS),
            tr("Smooth them, or let fewer of them overlap"),
        ).inside(f"terrain {index_past + 1}", "terrain", index_past)
    if not circuit.gates and circuit.finish in (None, circuit.start):
        cure = tr("Add a gate, or a finish elsewhere")
        yield BadInput(tr("the race would end as it began"), cure).inside("gates", "gates")
    ground, started = ground_of(laid_out(circuit)), True
    for fault in _line_faults(ground):
        started &= fault.keys != ("start",)
        yield fault
    if started and not _has_grid(ground):
        yield BadInput(
            tr("there is no room behind it for a field of {n} Large conveyances", n=FULLEST_FIELD),
            tr("Move it further from the edge, or clear the impassable ground behind it"),
        ).inside("start", "start")


def laid_out(circuit: Circuit) -> Circuit:
    """Leave out the terrain that cannot be laid out, so that the rest can be checked and drawn."""
    pieces = circuit.terrain[: _tangled(circuit.terrain)]
    return replace(circuit, terrain=tuple(area for area in pieces if not _misshapen(area)))


def _off_table(circuit: Circuit, *things: tuple[str, Sequence[float]]) -> BadInput | None:
    """Return a fault for the first thing that is off the table."""
    for what, spot in things:
        x, y = (round(each, 2) + 0 for each in spot)
        if not (0 <= x <= circuit.width and 0 <= y <= circuit.depth):
            return BadInput(
                tr("{what} is off the table, at {spot}", what=what, spot=f"[{x:g}, {y:g}]"),
                tr(
                    "Keep it within {width} across and {depth} down,"
                    " or raise the table's 'width' or 'depth'",
                    width=circuit.width,
                    depth=circuit.depth,
                ),
            )
    return None


def _people_faults(
    circuit: Circuit, kind: str, people: Sequence[Referee | Spoiler]
) -> Iterator[BadInput]:
    names = [person.name.casefold() for person in people]
    for index, person in enumerate(people):
        place = f"{kind} {index + 1}"
        if fault := _off_table(circuit, (quoted(person.name), person.at)):
            yield fault.inside("at", "at").inside(place, f"{kind}s", index)
        if (first := names.index(names[index])) < index:
            problem = tr(
                "{place} is also called {name}",
                place=f"{kind} {first + 1}",
                name=quoted(person.name),
            )
            fault = BadInput(problem, tr("Rename one of the two"))
            yield fault.inside("name", "name").inside(place, f"{kind}s", index)


def crossing(area: Area) -> tuple[float, float] | None:
    """Return where its outline crosses or touches itself."""
    import shapely

    reason = shapely.is_valid_reason(shapely.Polygon(area.outline))
    where = reason.partition("[")[2].rstrip("]").split()
    return (float(where[0]), float(where[1])) if where else None


@cached_per_language(256)
def _misshapen(area: Area) -> BadInput | None:
    import shapely

    shape = shapely.Polygon(area.outline)
    hull = shapely.MultiPoint(area.outline).convex_hull
    if hull.area < 0.01:
        return BadInput(
            tr("it encloses no ground"), tr("Give three corners or more, not all in a line")
        )
    if where := crossing(area):
        return BadInput(
            tr(
                "it crosses or touches itself near {spot}", spot=f"[{where[0]:.1f}, {where[1]:.1f}]"
            ),
            tr("List the corners in order round the edge, or split it into two pieces"),
        )
    if shape.length > MOST_RAGGED * hull.length:
        return BadInput(
            tr("it is over {n} times as long as a string pulled tight round it", n=MOST_RAGGED),
            tr("Smooth away some of its spikes"),
        )
    return None


@lru_cache(maxsize=16)
def _tangled(terrain: tuple[Area, ...]) -> int | None:
    """Return the piece that takes the crossings past their limit."""
    import shapely

    indexes = [index for index, area in enumerate(terrain) if not _misshapen(area)]
    rings, crossings = [shapely.LinearRing(terrain[index].outline) for index in indexes], 0
    for n, ring in enumerate(rings[1:], 1):
        crossings += int(shapely.get_num_coordinates(ring.intersection(rings[:n])).sum())
        if crossings > MOST_CROSSINGS:
            return indexes[n]
    return None


def lines_of(circuit: Circuit) -> list[tuple[str, Keys, Line]]:
    """Return each line after its place in the file, in the order that they are met."""
    return [
        ("start", ("start",), circuit.start),
        *((f"gate {n + 1}", ("gates", n), gate) for n, gate in enumerate(circuit.gates)),
        *([("finish", ("finish",), circuit.finish)] if circuit.finish else []),
    ]


def _line_faults(ground: "Ground") -> Iterator[BadInput]:
    """One stretch of ground must meet them all, so any lap leads on to the next."""
    from pacenote.games.cirque.table.gates import Gate
    from pacenote.games.cirque.table.ways import WIDEST, drivable, meeting

    parts, before = list(drivable(ground)), ""
    for place, keys, line in lines_of(ground.circuit):
        gate = Gate.of(line)
        if fault := _off_table(ground.circuit, *((tr("a flag"), flag) for flag in gate.flags())):
            yield fault.inside(place, *keys)
        elif not meeting(drivable(ground), gate):
            yield BadInput(
                tr("impassable ground or the table's edge leaves no room to pass it"),
                tr("Move it, or clear more than {n:g} inches between its flags", n=WIDEST),
            ).inside(place, *keys)
        elif reached := meeting(parts, gate):
            parts, before = (
                reached,
                tr_as("line to cross", "the start") if place == "start" else place,
            )
        else:
            yield BadInput(
                tr("a Large conveyance cannot get here from {place}", place=before),
                tr(
                    "Leave a way more than {n:g} inches wide, or lay 'clear' terrain over"
                    " the obstacle as a bridge",
                    n=WIDEST,
                ),
            ).inside(place, *keys)


@lru_cache(maxsize=16)
def _has_grid(ground: "Ground") -> bool:
    from pacenote.games.cirque.table.grid import lined_up

    return None not in lined_up(ground, [LARGE] * FULLEST_FIELD, ())
