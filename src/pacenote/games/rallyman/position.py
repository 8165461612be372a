"""The start of a turn for a car alone, as text: `space=5,lane=slide2,gear=3,markers=4`."""

from collections.abc import Callable, Sequence
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import asdict

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.language import tr, tr_n
from pacenote.games.rallyman.hand import GEARS
from pacenote.games.rallyman.moves import TYRES, Tyres
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import START, Road, Space
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE, MOST_FLATS
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.rules.weather import forecast
from pacenote.games.rallyman.state import Car, Driving, StageTime, State
from pacenote.kit.positions import (
    read_answer,
    read_code,
    read_number,
    read_numbers,
    within,
    write_code,
)

MOST_MARKERS = 9999
CHOOSE: Final = "choose"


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
    tyres: Tyres | Literal["choose"] | None = None
    """Without it, the car has the better ones. On a start line they may be still to `choose`."""
    snow: tuple[int, ...] = ()
    """In variable weather, these zones of the stage are snowy, counted from 1."""


def _read_tyres(value: str) -> str:
    if value not in (*TYRES, CHOOSE):
        problem = tr("there are no tyres {name}", name=quoted(value))
        raise BadInput(problem, nearest(value, (*TYRES, CHOOSE)))
    return value


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(Position.__struct_fields__, read_number),
    "lane": str,
    "sisu": read_answer,
    "spare": read_answer,
    "tyres": _read_tyres,
    "snow": lambda value: tuple(sorted(set(read_numbers(value)))),
}


def read_position(text: str) -> Position:
    """Return the position as written, or raise `BadInput`. `state_at` holds it to a course."""
    return Position(**read_code(text, _READERS, "space=5,lane=slide2,gear=3,markers=4,sisu=no"))


def write_position(position: Position) -> str:
    """Return text that reads back as the position, with its space and whatever is not fresh."""
    fresh, fields = asdict(Position()), asdict(position)
    return write_code({k: v for k, v in fields.items() if v != fresh[k] or k == "space"})


def position_of(setup: Setup, state: State, seat: int) -> Position:
    """Return where a running car stands between its turns, without its rivals or their dirt."""
    car, road = state.cars[seat], setup.roads[state.stage]
    space = road.spaces[car.space]
    return Position(
        stage=state.stage + 1,
        space=space.place,
        lane=next(name for name, lane in lanes_of(space).items() if lane == space.id),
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
        within("stage", position.stage, 1, len(setup.roads))
        stage = position.stage - 1
        road = setup.roads[stage]
        space = _space(road, position)
        _check_gear(space, position)
        _check_dashboard(options, position)
        _check_snow(options, road, position)
        if position.tyres == CHOOSE and (position.space or not chooses_tyres(setup, stage)):
            problem = tr("they are chosen only on the start line, after assistance")
            raise BadInput(problem, tr("Write asphalt or snow"), "tyres")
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


def chooses_tyres(setup: Setup, stage: int) -> bool:
    return stage == 0 or setup.rally.stages[stage - 1].assistance


def lanes_of(space: Space) -> dict[str, int]:
    if not (corner := space.corner):
        return {"inside": space.id}
    lanes = {"inside": corner.inside}
    lanes |= {f"slide{number}": slide for number, slide in enumerate(corner.slide, 1)}
    return lanes if corner.shortcut is None else lanes | {"shortcut": corner.shortcut}


def _space(road: Road, position: Position) -> Space:
    within("space", position.space, 0, road.length)
    place = road.places[position.space]
    lanes = lanes_of(place)
    if position.lane in lanes:
        return road.spaces[lanes[position.lane]]
    if not place.corner:
        problem = tr("space {n} is not a corner", n=position.space)
        raise BadInput(problem, tr("Leave the lane out"), "lane")
    problem = tr(
        "the corner at {n} has no lane {name}", n=position.space, name=quoted(position.lane)
    )
    raise BadInput(problem, tr("Use one of: {words}", words=", ".join(lanes)), "lane")


def gears_on(space: Space) -> Sequence[int]:
    """Return the gears that can leave a car on this space (1.5, 5.2 and 6)."""
    fastest, corner = GEARS[-1], space.corner
    if corner and space.kind == "slide":
        return 0, corner.slide_note
    if space.id == START:
        fastest = 0
    elif space.kind == "bump" and space.part.bump:
        fastest = space.part.bump - 1
    elif corner:
        fastest = corner.shortcut_note if space.kind == "shortcut" else corner.inside_note
    return range(fastest + 1)


def _check_gear(space: Space, position: Position) -> None:
    within("gear", position.gear, 0, GEARS[-1])
    if position.gear not in (gears := gears_on(space)):
        spot = {
            "start": tr("the start line"),
            "inside": tr("the inside of this corner"),
            "slide": tr("this slide"),
            "shortcut": tr("this shortcut"),
            "bump": tr("this bump"),
        }[space.kind]
        cure = tr("Give at most {n}", n=gears[-1]) if gears[-1] else tr("Give {least}", least=0)
        if space.kind == "slide":
            cure = tr("Give {n}, or 0 after a loss of control", n=gears[-1])
        problem = tr("no car is on {place} in gear {gear}", place=spot, gear=position.gear)
        raise BadInput(problem, cure, "gear")


def _check_dashboard(options: Options, position: Position) -> None:
    within("markers", position.markers, 0, MOST_MARKERS)
    within("damage", position.damage, 0, MOST_DAMAGE)
    within("flats", position.flats, 0, MOST_FLATS)
    if position.markers and position.space == START:
        raise BadInput(
            tr("a car starts a stage with none"), tr("Give 0, or a later space"), "markers"
        )
    if position.markers and not options.time_attack:
        cure = tr("Give 0, or set time_attack=true")
        raise BadInput(tr("only a time attack gains any"), cure, "markers")
    if position.flats and options.shakedown:
        raise BadInput(tr("a shakedown has none"), tr("Give 0, or set shakedown=false"), "flats")
    if position.sisu and not options.sisu:
        raise BadInput(tr("this rally has no Sisu card"), tr("Write no, or set sisu=true"), "sisu")


def _check_snow(options: Options, road: Road, position: Position) -> None:
    if position.snow and options.weather != "variable":
        cure = tr("Leave it out, or set weather=variable")
        raise BadInput(tr("the weather is not rolled for"), cure, "snow")
    if not all(1 <= zone <= len(road.zones) for zone in position.snow):
        problem = tr_n("the stage has {n} zone", "the stage has {n} zones", len(road.zones))
        raise BadInput(problem, tr("Number the snowy ones from 1, joined by +"), "snow")
