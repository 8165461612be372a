"""Where to strike. A sportsman goes for the machine, and a cad, when it pays, for the pilot."""

from collections.abc import Sequence
from functools import lru_cache

from pacenote.games.cirque.bots.setbacks import OUT, setback
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.facts import Near
from pacenote.games.cirque.moves import Attack, Part
from pacenote.games.cirque.pack import COMPONENTS, Chart
from pacenote.games.cirque.rules.attacks import attack_dice, can_strike, parries
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.ramming import ram_dice
from pacenote.games.cirque.state import Pilot, State

SPITE = 3.0
SEEN = 1 / 3
"""This is about how often a referee sees a foul."""
_UPSETS = frozenset({"easy check", "hard check", "dodge", "displaced", "crash"})


def is_cad(pilot: Pilot) -> bool:
    return pilot.card.endswith("S")


def dares(setup: Setup, pilot: Pilot) -> bool:
    """A cad behaves once one more mark would disqualify."""
    return is_cad(pilot) and pilot.cad_marks + 1 < setup.pack.figures.cad_marks


def prevailing(dice: int, against: int) -> float:
    return (1 - (5 / 6) ** dice) * (5 / 6) ** against


def harm(setup: Setup, chart: Sequence[Effect], target: Pilot) -> float:
    """Return the mean turns that a roll on this chart costs. Putting out a rival is worth a few."""
    tips, left = setup.build(target).tips, setup.pack.figures.hit_points - target.wounds
    return _harm(tuple(chart), target.crashed, tips, left, setup.options.check_die)


@lru_cache(maxsize=1024)
def _harm(chart: Chart, crashed: bool, tips: bool, hit_points: int, check_die: str) -> float:
    effects = (effect for effect in chart if not (crashed and effect in _UPSETS))
    return sum(min(setback(e, tips, hit_points, check_die), OUT / 3) for e in effects) / len(chart)


def _disgrace(setup: Setup, pilot: Pilot) -> float:
    """Return the turns that a foul costs. Only the last mark matters to a cad."""
    return 0.0 if pilot.cad_marks + 1 < setup.pack.figures.cad_marks else SEEN * OUT / 3


def ram_gain(setup: Setup, pilot: Pilot, target: Pilot, forced: bool, threat: float) -> float:
    gain = prevailing(*ram_dice(setup, pilot, target)) * harm(setup, setup.pack.charts.ram, target)
    return threat * gain - (0 if forced else _disgrace(setup, pilot))


def blow_gain(
    setup: Setup, state: State, seat: int, near: Near, part: Part, threat: float
) -> float:
    """Return the turns gained on the field, where the target is this share of the `threat`."""
    pilot, target = state.pilots[seat], state.pilots[near.seat]
    dice, against = attack_dice(setup, pilot, target, parries(setup, target, near))
    hits = threat * prevailing(dice, against)
    if part != "pilot":
        return hits * harm(setup, getattr(setup.pack.charts, part), target)
    gain = hits * harm(setup, setup.weapon(pilot).chart, target) - _disgrace(setup, pilot)
    if can_strike(setup, target, pilot):
        gain -= prevailing(against, dice) * harm(setup, setup.weapon(target).chart, pilot)
    return gain


def best_blow(
    setup: Setup, state: State, seat: int, near: Near, threat: float, spite: float = 1.0
) -> tuple[float, Attack]:
    """Return the best blow after its gain. A cad overrates by `spite` what it does to a pilot."""
    blows = [
        (blow_gain(setup, state, seat, near, part, threat), Attack(near.seat, part))
        for part in COMPONENTS
    ]
    if dares(setup, state.pilots[seat]):
        gain = blow_gain(setup, state, seat, near, "pilot", threat * spite)
        blows.append((gain, Attack(near.seat, "pilot")))
    return max(blows, key=lambda blow: blow[0])
