"""Rally Grand Prix's positions on the analysis board."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pacenote.core.language import tr, tr_as
from pacenote.games.grandprix import position as codes
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.position import AUTO, MOST_CARS, OUT
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Choosing, State
from pacenote.kit.positions import Dial, Positions, numbers, write_value

_DICE = [f"{high}-{low}" for high in range(2, 7) for low in range(1, high)]


def set_up(track: Track, options: Options, code: str) -> tuple[GrandPrix, State]:
    state = codes.read_position(track, code)
    rules = GrandPrix(track, options, len(state.spaces))
    rules.counts_rounds = False
    return rules, state


def with_driver_on(rules: GrandPrix, state: State, space: int) -> str:
    """Return the code with the driver's car at the back of a space, and the turn still its own."""
    assert state.driver is not None
    race = Race(rules.setup, state)
    race.join_queue(state.driver, space)
    code = codes.write_position(race.frozen(state.phase))
    assert code is not None
    return code


class GrandPrixPositions(Positions[Track, Options, GrandPrix]):
    first = "space1=0,space2=0"

    def set_up(self, layout: Track, options: Options, code: str) -> tuple[GrandPrix, State]:
        return set_up(layout, options, code)

    def write(self, rules: GrandPrix, state: State, seat: int) -> str | None:
        return codes.write_position(state)

    def dials(self, rules: GrandPrix, state: State, seat: int) -> Sequence[Dial]:
        return [dial for dial in _dials(rules, state) if len(dial.choices) > 1]


def _dials(rules: GrandPrix, race: State) -> Iterator[Dial]:
    assert race.driver is not None
    running, spaces = sorted(race.order), numbers(0, rules.setup.length)
    spare = [seat for seat in range(MOST_CARS) if seat not in running][:1]
    # Cars 1 and 2 are in a position unless it says otherwise, so each always has a dial.
    absent = sorted({*spare, *{0, 1}.difference(running)})
    for seat, car in zip(running, codes.numbered(running), strict=True):
        places = (
            spaces if seat == race.driver else spaces | {OUT: tr_as("a car in a position", "out")}
        )
        yield Dial(f"space{car}", tr("Car {car} on", car=car), str(race.spaces[seat]), places)
        control = numbers(LEAST_CONTROL, MOST_CONTROL)
        yield Dial(
            f"control{car}",
            tr_as("of the car with this number", "Control {car}", car=car),
            str(race.control[seat]),
            control,
        )
    for car in codes.numbered(absent):
        yield Dial(f"space{car}", tr("Add car {car}", car=car), OUT, {OUT: tr("no")} | spaces)
    cars = {str(car): tr("Car {car}", car=car) for car in codes.numbered(running)}
    yield Dial("turn", tr_as("whose it is", "Turn"), str(race.driver + 1), cars)
    dice = f"{race.phase.high}-{race.phase.low}" if isinstance(race.phase, Choosing) else "no"
    yield Dial("dice", tr("Dice"), dice, {"no": tr("to roll")} | {each: each for each in _DICE})
    yield _moved(race)
    yield _order(race)


def _moved(race: State) -> Dial:
    """The fewest that can have moved are `auto`, which stays true whichever dial is turned next."""
    free = codes.may_wait(race)

    def choice(waiting: Sequence[int]) -> tuple[str, str]:
        cars = codes.moved_cars(race, waiting)
        words = ", ".join(map(str, cars)) or tr_as("of the cars", "none")
        return AUTO if len(waiting) == len(free) else write_value(cars), words

    every = (each for size in range(len(free), -1, -1) for each in combinations(free, size))
    return Dial("moved", tr("Has moved"), choice(race.to_move)[0], dict(map(choice, every)))


def _order(race: State) -> Dial:
    """Each choice brings one car to the front of its space, which in turn gives any order."""
    queues = codes.queueing(race)
    orders = [
        codes.numbered(sorted(queues, key=lambda seat: (-race.spaces[seat], seat != front)))
        for front in queues
    ]
    choices = {write_value(cars): ", ".join(map(str, cars)) for cars in orders}
    return Dial("order", tr("Queue"), write_value(codes.numbered(queues)), choices)
