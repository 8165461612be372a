"""The chart of overall positions, stage by stage."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pacenote.clubs.classification import Line, overall_after

ROWS = 12


class Trace(NamedTuple):
    line: Line
    rows: list[int]
    """It has the driver's row after each stage, from 1. All below the chart are in the next."""
    places: list[int]

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in re.findall(r"[^\s(-]+", self.line.member.label)[:2])


def traces(lines: Sequence[Line], stages: int) -> list[Trace]:
    """Return one for each driver who was ever on the chart. Those who tie get a row each."""
    found: dict[str, Trace] = {}
    for stage in range(1, stages + 1):
        for row, (place, line) in enumerate(overall_after(lines, stage), 1):
            trace = found.setdefault(line.member.id, Trace(line, [], []))
            trace.rows.append(min(row, ROWS + 1))
            trace.places.append(place)
    return [trace for trace in found.values() if min(trace.rows) <= ROWS]
