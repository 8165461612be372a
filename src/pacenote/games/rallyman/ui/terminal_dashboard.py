"""Every car's state, and the dice of the turn in progress."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pacenote.core.wording import listed
from pacenote.games.rallyman.hand import GAS, Hand, dice_in, gas_in, holds
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.notation import write_die
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules.dice import gas_dice, gear_dice
from pacenote.games.rallyman.rules.driving import hazard_limit
from pacenote.games.rallyman.state import Car, Turn, View
from pacenote.games.rallyman.ui.terminal_road import car_letter
from pacenote.kit.times import clock

_POSTURES = {"road": "", "spun": ", spun", "left": ", off left", "right": ", off right"}


def dashboard(rules: Rallyman, view: View, names: Sequence[str]) -> RenderableType:
    road = rules.setup.roads[view.stage]
    cars = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("Driver", "Where", "Gear", "Stage", "Before", "Car"):
        figures = heading in ("Gear", "Stage", "Before")
        cars.add_column(heading, justify="right" if figures else "left")
    for seat, car in enumerate(view.cars):
        before = sum(time.seconds for time in car.times[: view.stage])
        so_far = car.times[view.stage].seconds if car.times[view.stage :] else car.clock
        cars.add_row(
            Text.assemble(car_letter(seat), " ", (names[seat], "bold" * (seat == view.seat))),
            Text(_place(road, car)),
            str(car.gear) if car.status == "running" else "",
            clock(so_far),
            clock(before) if view.stage else "",
            _condition(car),
        )
    assert view.seat is not None
    lines = [_kit(view.cars[view.seat])]
    if turn := getattr(view.phase, "turn", None):
        lines.append(_turn(rules, view, turn))
    return Group(cars, Text("\n".join(lines)))


def _place(road: Road, car: Car) -> str:
    if car.towed:
        return "retired, with a penalty"
    if car.status != "running":
        return car.status
    return where(road, car.space).removeprefix("the ") + _POSTURES[car.posture]


def _condition(car: Car) -> str:
    faults = [f"{car.damage} damage"] * bool(car.damage)
    faults += ["a flat" if car.flats == 1 else f"{car.flats} flats"] * bool(car.flats)
    return ", ".join([car.tyres, *faults])


def _kit(car: Car) -> str:
    held = [f"{car.markers} s of markers", *["the spare"] * car.spare, *["Sisu"] * car.sisu]
    return f"Dice a turn: {gear_dice(car)} gear, {gas_dice(car)} gas. You hold {listed(held)}."


def _turn(rules: Rallyman, view: View, turn: Turn) -> str:
    played = " ".join(map(write_die, dice_in(turn.played))) or "nothing yet"
    limit = hazard_limit(rules.setup, view, view.car, view.car.space)
    text = f"Played: {played}. Hazards: {turn.hazards}; here, {limit} lose control."
    if rules.setup.options.shakedown:
        text = f"Played: {played}. A shakedown ignores hazards."
    return text + (f" In hand: {_hand(turn.hand, turn.showing)}." if turn.hand else "")


def _hand(hand: Hand, showing: Hand) -> str:
    gears = [die for die in dice_in(hand) if die != GAS]
    dice = [f"{die}{' (hazard)' * holds(showing, die)}" for die in gears]
    dice += ["gas"] * (gas_in(hand) - gas_in(showing)) + ["gas (hazard)"] * gas_in(showing)
    return ", ".join(dice)
