"""Rallyman's positions on the analysis board."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from pacenote.core.language import tr, tr_later, translated
from pacenote.games.rallyman import position as codes
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.moves import TYRES
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.position import CHOOSE, Position
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import START, Space
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.rules.repairs import MOST_DAMAGE, MOST_FLATS
from pacenote.games.rallyman.state import ChoosingTyres, State
from pacenote.kit.positions import Dial, Positions, numbers, write_value

_LABELS = {
    "stage": tr_later("Stage"),
    "space": tr_later("Space"),
    "lane": tr_later("Lane"),
    "gear": tr_later("Gear"),
    "markers": tr_later("Markers"),
    "damage": tr_later("Damage"),
    "flats": tr_later("Flats"),
    "spare": tr_later("Spare"),
    "sisu": tr_later("Sisu"),
    "tyres": tr_later("Tyres"),
}
_MARKERS_OFFERED = 60


def standing(rules: Rallyman, state: State, seat: int) -> Position | None:
    """Return a car's position at the start of its turn, or as it chooses tyres."""
    choosing = isinstance(state.phase, ChoosingTyres) and seat in state.phase.seats
    if not choosing and (state.phase != NEW_TURN or state.driver != seat):
        return None
    tyres = CHOOSE if choosing else state.cars[seat].tyres
    return replace(codes.position_of(rules.setup, state, seat), tyres=tyres)


def moved(position: Position, space: Space, gear: int) -> Position:
    """Return the same car on another space, in the nearest gear that can leave it there."""
    lane = next(name for name, lane in codes.lanes_of(space).items() if lane == space.id)
    return replace(
        position,
        space=space.place,
        lane=lane,
        gear=min(codes.gears_on(space), key=lambda each: (not each and gear, abs(each - gear))),
        markers=position.markers if space.id != START else 0,
        tyres=None if position.tyres == CHOOSE else position.tyres,
    )


def _lane_name(lane: str) -> str:
    if lane.startswith("slide"):
        return tr("slide{n}", n=lane.removeprefix("slide"))
    return tr("inside") if lane == "inside" else tr("shortcut")


class RallymanPositions(Positions[Rally, Options, Rallyman]):
    first = "space=0"

    def set_up(self, layout: Rally, options: Options, code: str) -> tuple[Rallyman, State]:
        rules, position = Rallyman(layout, options, 1), codes.read_position(code)
        tyres = position.tyres
        if tyres is None:
            from pacenote.games.rallyman.solver.positions import in_seconds

            tyres = in_seconds(rules, position, TYRES).tyres
        state = codes.state_at(rules.setup, position, "asphalt" if tyres == CHOOSE else tyres)
        if tyres == CHOOSE:
            cars = (replace(state.car, status="waiting"),)
            state = replace(state, phase=ChoosingTyres((0,)), cars=cars, to_move=(), arrivals=())
        rules.set_up_at = state
        return rules, state

    def write(self, rules: Rallyman, state: State, seat: int) -> str | None:
        position = standing(rules, state, seat)
        return codes.write_position(position) if position else None

    def dials(self, rules: Rallyman, state: State, seat: int) -> Sequence[Dial]:
        setup, car, position = rules.setup, state.cars[seat], standing(rules, state, seat)
        assert position is not None
        options, road = setup.options, setup.roads[state.stage]
        space, values = road.spaces[car.space], asdict(position) | {"sisu": car.sisu}
        tyres, answers = (
            {"asphalt": tr("asphalt"), "snow": tr("snow")},
            {"yes": tr("yes"), "no": tr("no")},
        )
        if not car.space and codes.chooses_tyres(setup, state.stage):
            tyres[CHOOSE] = tr("choose")
        most_markers = max(car.markers, _MARKERS_OFFERED * bool(options.time_attack and car.space))
        choices = {
            "stage": numbers(1, len(setup.roads)),
            "space": numbers(0, road.length),
            "lane": {lane: _lane_name(lane) for lane in codes.lanes_of(space)},
            "gear": {str(gear): str(gear) for gear in codes.gears_on(space)},
            "markers": numbers(0, most_markers),
            "damage": numbers(0, MOST_DAMAGE),
            "flats": numbers(0, 0 if options.shakedown else MOST_FLATS),
            "spare": answers,
            "sisu": answers if options.sisu else {},
            "tyres": tyres,
        }
        lanes = {name: road.spaces[lane] for name, lane in codes.lanes_of(space).items()}
        places = {str(each.place): each for each in road.places[:-1]}
        starts = {
            str(number): moved(replace(position, stage=number, snow=()), each.places[START], 0)
            for number, each in enumerate(setup.roads, 1)
        }
        leads_to = {
            "stage": starts,
            "space": {key: moved(position, to, car.gear) for key, to in places.items()},
            "lane": {key: moved(position, to, car.gear) for key, to in lanes.items()},
        }
        dials = [
            Dial(
                name,
                translated(_LABELS[name]),
                write_value(values[name]),
                each,
                {key: codes.write_position(to) for key, to in leads_to.get(name, {}).items()},
            )
            for name, each in choices.items()
            if len(each) > 1
        ]
        if options.weather == "variable":
            dials.append(Dial("snow", tr("Snowy zones, as 1+3"), write_value(position.snow)))
        return dials
