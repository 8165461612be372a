"""What a plan would come to, for people and for their bots."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pacenote.core.protocol import AnyRules


@dataclass(frozen=True, kw_only=True)
class Preview:
    """This is what some moves would come to."""

    risk: Fraction
    """It is the exact chance that they go wrong."""
    seconds: float | None
    """The turn would cost this if it ended there, in a game that times its turns."""


def preview_of(rules: AnyRules, view: Any, moves: Iterable[str]) -> Preview:
    found = rules.preview(view, [rules.read_move(str(move)) for move in moves])
    return Preview(risk=found.risk, seconds=getattr(found, "seconds", None))
