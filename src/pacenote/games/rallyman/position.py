"""The start of a turn for a car alone, as text: `space=5,lane=slide2,gear=3,markers=4`."""

import re

from msgspec import Struct
from msgspec.structs import asdict, replace

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.wording import count
from pacenote.games.rallyman.hand import GEARS
from pacenote.games.rallyman.moves import Tyres
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import START, Road, Space
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE, MOST_FLATS
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.weather import forecast
from pacenote.games.rallyman.state import Car, Driving, StageTime, State

MOST_MARKERS = 9999
_EXAMPLE = "Write one such as 'space=5,lane=slide2,gear=3,markers=4,sisu=no'"
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Position(Struct, frozen=True):
    """What is left out is a fresh car's, on the start line of the first stage."""

    stage: int = 1
    space: int = 0
    """It counts as the board does, from 1, with a corner as one space. The start is 0."""
    lane: str = "inside"
    gear: int = 0
    markers: int = 0
    damage: int = 0
    flats: int = 0
    sisu: bool | None = None
    """Without it, the car has the card if the options give one."""
    spare: bool = True
    snow: tuple[int, ...] = ()
    """In variable weather, these zones of the stage are snowy, counted from 1."""


def read_position(text: str) -> Position:
    """Return the position as written, or raise `BadInput`. `state_at` holds it to a course."""
    fields: dict[str, object] = {}
    with at("position"):
        for pair in re.findall(r"[^\s,]+", "=".join(map(str.strip, text.casefold().split("=")))):
            name, equals, value = pair.partition("=")
            if not (name and equals and value):
                raise BadInput(f"{quoted(pair)} is not a field with its value", _EXAMPLE)
            if name not in Position.__struct_fields__:
                cure = nearest(name, Position.__struct_fields__)
                raise BadInput(f"there is no field {quoted(name)}", cure)
            if name in fields:
                raise BadInput("it is given twice", "Give it once", name)
            with at(name):
                fields[name] = _read_field(name, value)
    return replace(Position(), **fields)


def _read_field(name: str, value: str) -> object:
    if name == "lane":
        return value
    if name == "snow":
        return () if value == "no" else tuple(sorted(set(map(_read_number, value.split("+")))))
    if name not in ("sisu", "spare"):
        return _read_number(value)
    if value not in _ANSWERS:
        raise BadInput(f"{quoted(value)} is neither yes nor no", "Write yes or no")
    return _ANSWERS[value]


def _read_number(value: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", value):
        raise BadInput(f"{quoted(value)} is not a small whole number", "Write one such as 2")
    return int(value)


def write_position(position: Position) -> str:
    """Return text that reads back as the position, with its space and whatever is not fresh."""
    fresh, pairs = asdict(Position()), []
    for name, value in asdict(position).items():
        if value == fresh[name] and name != "space":
            continue
        if isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, tuple):
            value = "+".join(map(str, value))
        pairs.append(f"{name}={value}")
    return ",".join(pairs)


def position_of(setup: Setup, state: State, seat: int) -> Position:
    """Return where a running car stands between its turns, without its rivals or their dirt."""
    car, road = state.cars[seat], setup.roads[state.stage]
    space = road.spaces[car.space]
    return Position(
        stage=state.stage + 1,
        space=space.place,
        lane=next(name for name, lane in _lanes(space).items() if lane == space.id),
        gear=car.gear,
        markers=car.markers,
        damage=car.damage,
        flats=car.flats,
        sisu=None if car.sisu == setup.options.sisu else car.sisu,
        spare=car.spare,
        snow=tuple(zone for zone, snowy in enumerate(state.weather or (), 1) if snowy),
    )


def state_at(setup: Setup, position: Position, tyres: Tyres) -> State:
    """Return the state of a car alone there with no time behind it, or raise `BadInput`.

    How the car came there is not asked: it may have brought its flats from another rally.
    """
    options = setup.options
    with at("position"):
        _within("stage", position.stage, 1, len(setup.roads))
        stage = position.stage - 1
        road = setup.roads[stage]
        space = _space(road, position)
        _check_gear(space, position)
        _check_dashboard(options, position)
        _check_snow(options, road, position)
    car = Car(
        status="running",
        space=space.id,
        gear=position.gear,
        tyres=tyres,
        damage=position.damage,
        flats=position.flats,
        spare=position.spare,
        sisu=options.sisu if position.sisu is None else position.sisu,
        markers=position.markers,
        times=(StageTime(0, ()),) * stage,
    )
    sky = forecast(setup, stage)
    if position.snow:
        sky = tuple(zone + 1 in position.snow for zone in range(len(road.zones)))
    return State(Driving(), (car,), (0,), setup.full_deck, stage, sky, (0,), (0,))


def _within(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        cure = f"Give {least} to {most}" if least < most else f"Give {least}"
        raise BadInput(f"{quoted(value)} is out of range", cure, name)


def _lanes(space: Space) -> dict[str, int]:
    if not (corner := space.corner):
        return {"inside": space.id}
    lanes = {"inside": corner.inside}
    lanes |= {f"slide{number}": slide for number, slide in enumerate(corner.slide, 1)}
    return lanes if corner.shortcut is None else lanes | {"shortcut": corner.shortcut}


def _space(road: Road, position: Position) -> Space:
    _within("space", position.space, 0, road.length)
    place = road.places[position.space]
    lanes = _lanes(place)
    if position.lane in lanes:
        return road.spaces[lanes[position.lane]]
    if not place.corner:
        raise BadInput(f"space {position.space} is not a corner", "Leave the lane out", "lane")
    problem = f"the corner at {position.space} has no lane {quoted(position.lane)}"
    raise BadInput(problem, "Use one of: " + ", ".join(lanes), "lane")


def _check_gear(space: Space, position: Position) -> None:
    """Refuse a gear that cannot leave a car on this space (1.5, 5.2 and 6)."""
    gear, corner = position.gear, space.corner
    _within("gear", gear, 0, GEARS[-1])
    if corner and space.kind == "slide":
        if gear not in (0, corner.slide_note):
            cure = f"Give {corner.slide_note}, or 0 after a loss of control"
            raise BadInput(f"no car is on this slide in gear {gear}", cure, "gear")
        return
    fastest, spot = GEARS[-1], ""
    if space.id == START:
        fastest, spot = 0, "the start line"
    elif space.kind == "bump" and space.part.bump:
        fastest, spot = space.part.bump - 1, "this bump"
    elif corner and space.kind == "shortcut":
        fastest, spot = corner.shortcut_note, "this shortcut"
    elif corner:
        fastest, spot = corner.inside_note, "the inside of this corner"
    if gear > fastest:
        cure = f"Give at most {fastest}" if fastest else "Give 0"
        raise BadInput(f"no car is on {spot} in gear {gear}", cure, "gear")


def _check_dashboard(options: Options, position: Position) -> None:
    _within("markers", position.markers, 0, MOST_MARKERS)
    _within("damage", position.damage, 0, MOST_DAMAGE)
    _within("flats", position.flats, 0, MOST_FLATS)
    if position.markers and position.space == START:
        raise BadInput("a car starts a stage with none", "Give 0, or a later space", "markers")
    if position.markers and not options.time_attack:
        cure = "Give 0, or set time_attack=true"
        raise BadInput("only a time attack gains any", cure, "markers")
    if position.flats and options.shakedown:
        raise BadInput("a shakedown has none", "Give 0, or set shakedown=false", "flats")
    if position.sisu and not options.sisu:
        raise BadInput("this rally has no Sisu card", "Write no, or set sisu=true", "sisu")


def _check_snow(options: Options, road: Road, position: Position) -> None:
    if position.snow and options.weather != "variable":
        cure = "Leave it out, or set weather=variable"
        raise BadInput("the weather is not rolled for", cure, "snow")
    if not all(1 <= zone <= len(road.zones) for zone in position.snow):
        problem = f"the stage has {count(len(road.zones), 'zone')}"
        raise BadInput(problem, "Number the snowy ones from 1, joined by +", "snow")
