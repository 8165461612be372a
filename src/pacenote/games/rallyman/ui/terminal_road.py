"""The road ahead, as a strip of text and as a co-driver's calls."""

from rich.text import Text

from pacenote.core.wording import count
from pacenote.games.rallyman.road import Road, Space
from pacenote.games.rallyman.rules.corners import notes
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.weather import snow_ahead
from pacenote.games.rallyman.state import View

LEGEND = (
    "On the road, L2 and R3 are corners with their inside notes, ^3 is a bump, * is snow, "
    "a single line is narrow, and cp is a checkpoint. A small letter is a car off the road. "
    "Beside the road is the damage for going off."
)
_COLOURS = ("red", "blue", "yellow", "green")
_CELL = 4
_LABEL = 9
_ROWS = ("space", "left", "road", "right", "slide", "shortcut", "cars")


def car_letter(seat: int, off_road: bool = False) -> Text:
    """Cars have letters, because every number on the strip is a note or a cost."""
    letter = chr(ord("A") + seat)
    return Text(letter.lower() if off_road else letter, f"bold {_COLOURS[seat % len(_COLOURS)]}")


def road_strip(road: Road, view: View, width: int) -> Text:
    fitting = max(3, (width - _LABEL) // _CELL)
    first = max(0, road.spaces[view.car.space].place - 1)
    columns = [_column(road, view, space) for space in road.places[first : first + fitting]]
    lines = []
    for row in _ROWS:
        cells = [column.get(row, Text()) for column in columns]
        if any(cells):
            for cell in cells:
                cell.align("center", _CELL - 1 if len(cell) < _CELL else _CELL)
                cell.align("left", _CELL)
            lines.append(Text.assemble((row.ljust(_LABEL), "dim"), *cells))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _column(road: Road, view: View, space: Space) -> dict[str, Text]:
    cars = [
        car_letter(seat, car.posture in ("left", "right"))
        for seat, car in enumerate(view.cars)
        if car.status == "running" and road.spaces[car.space].place == space.place
    ]
    column = {"cars": Text().join(cars)}
    if space.kind in ("start", "finish"):
        return column | {"road": Text("GO" if space.kind == "start" else "END", "bold")}
    column["space"] = Text("cp" if space.checkpoint else str(space.place), "dim")
    for side, damage in zip(("left", "right"), space.part.damage, strict=True):
        column[side] = Text(str(damage or ""), "dim red")
    snow = "*" * road.snowy(space.id, view.weather)
    if corner := space.corner:
        inside, slide = _notes(road, view, space)
        column["road"] = Text(f"{corner.turns[0].upper()}{inside}{snow}", "bold magenta")
        column["slide"] = Text(str(slide or ""), "magenta")
        column["shortcut"] = Text(str(corner.shortcut_note or ""), "magenta")
    elif space.kind == "bump":
        column["road"] = Text(f"^{space.part.bump}{snow}", "bold cyan")
    else:
        line = "─" if space.part.narrow else "═"
        column["road"] = Text(line + (snow or line) + line)
    return column


def _notes(road: Road, view: View, space: Space) -> tuple[int, int]:
    """A car keeps the notes that it entered a corner with, whatever dirt has fallen since."""
    assert space.corner
    in_it = road.spaces[view.car.space].place == space.place
    return notes(space.corner, view.car.dirt if in_it else view.dirt.count(space.place))


def pace_notes(road: Road, view: View) -> Text:
    here = road.spaces[view.car.space].place
    calls = [f"in {space.place - here}, {_call(road, view, space)}" for space in road.calls(here)]
    return Text.assemble(("ahead".ljust(_LABEL), "dim"), f"\n{' ' * _LABEL}".join(calls))


def _call(road: Road, view: View, space: Space) -> str:
    corner = space.corner
    if corner is None:
        return f"bump {space.part.bump}" if space.kind == "bump" else "the finish"
    inside, slide = _notes(road, view, space)
    ways = [f"{corner.turns} {inside}"]
    ways += [f"slide {slide} over {len(corner.slide)}"] * bool(slide)
    ways += [f"shortcut {corner.shortcut_note}"] * bool(corner.shortcut_note)
    ways += ["dirty"] * (space.place in view.dirt)
    return ", ".join(ways) + (f" ({space.part.name})" if space.part.name else "")


def stage_card(setup: Setup, view: View) -> Text:
    """Tell what a choice of tyres rests on: the snow on each stage up to the next assistance."""
    lines = []
    for road, white in snow_ahead(setup, view):
        if white is None:
            snow = "weather not yet known"
        else:
            snow = f"{white} under snow" if white else "no snow"
        lines.append(f"{road.name}: {count(road.length, 'space')}, {snow}")
    return Text("\n".join(lines))
