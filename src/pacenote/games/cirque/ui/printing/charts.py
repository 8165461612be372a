"""A pack's charts in words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pacenote.core.wording import sentence
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.pack import SIZES, BadThing, Category, Chart, Pack
from pacenote.games.cirque.rules.balance import outcome
from pacenote.kit.printing.interface import runs

_PLAINER: dict[Effect, str] = {
    "lose energy": "lose 1d6 EP",
    "lose activation": "lose an activation",
    "lose a die": "one die fewer until mended",
    "no turning": "no turning next move",
    "bad things": "roll on Bad Things",
    "wrecked": "wrecked: out",
}

Cells = list[tuple[int, str]]
"""These are one die's faces from 1 to 6, in runs: how many faces, and what they bring."""


def effect(name: Effect) -> str:
    return _PLAINER.get(name, name)


def told(text: str, who: str = "the pilot") -> str:
    opened = re.sub(r"(^|[.!?] )\{pilot\}", lambda start: start[1] + sentence(who), text)
    return opened.replace("{pilot}", who)


def cells(chart: Chart) -> Cells:
    return runs([effect(name) for name in chart])


def balance(hard: bool) -> Cells:
    """Return the outcomes of a check, by the die that decides."""
    words = {"failed": "fails", "stayed up": "stays up, for 1 EP", "passed": "passes"}
    return runs([words[outcome((face,), hard, "lowest")] for face in range(1, 7)])


def attacks(pack: Pack) -> list[tuple[str, Cells]]:
    charts = pack.charts
    parts = [("Wheels", charts.wheels), ("Engine", charts.engine), ("Steering", charts.steering)]
    blows = [(f"Pilot, by {weapon.name}", weapon.chart) for weapon in pack.weapons]
    return [(name, cells(chart)) for name, chart in parts + blows]


def most_energy(pack: Pack, category: Category) -> int:
    return max(pack.energy(category, size) for size in SIZES) + 6 * pack.sheet(category).energy_dice


def bad_things(rows: Sequence[BadThing]) -> list[tuple[str, BadThing]]:
    """Return each row with the totals that read it."""
    totals = [
        f"{row.least}–{after.least - 1}" if after.least - row.least > 1 else str(row.least)
        for row, after in pairwise(rows)
    ]
    return list(zip([*totals, f"{rows[-1].least}+"], rows, strict=True))
