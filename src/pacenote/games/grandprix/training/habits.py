"""What a choice of speed is about, and the kinds of mistake that are made in it."""

from fractions import Fraction
from types import MappingProxyType

from pacenote.core.language import tr_later
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.preview import Marker, Outlook, Pass
from pacenote.games.grandprix.state import State
from pacenote.kit.training import Habit

THEMES = MappingProxyType(
    {
        "checks": tr_later("Risking a check"),
        "wear": tr_later("Spending Control"),
        "stops": tr_later("Stop markers"),
        "passing": tr_later("Pass or follow"),
        "flag": tr_later("The run to the flag"),
    }
)
_HABITS = {
    "checks": (
        tr_later("you risk checks that do not pay"),
        tr_later("you shy from checks that pay"),
    ),
    "wear": (
        tr_later("you spend Control too freely"),
        tr_later("you save Control where ground matters more"),
    ),
    "stops": (
        tr_later("you charge stop markers when it does not pay"),
        tr_later("you hang back from stop markers"),
    ),
    "passing": (tr_later("you pass when following pays"), tr_later("you follow when passing pays")),
    "flag": (tr_later("you rush for the flag"), tr_later("you hold back with the flag in sight")),
}
"""In each pair the bold mistake comes first."""


def _met(outlook: Outlook, kind: str) -> list[Marker]:
    return [it for it in outlook.way if isinstance(it, Marker) and it.effect.kind == kind]


def _passes(outlook: Outlook) -> int:
    return sum(isinstance(it, Pass) for it in outlook.way)


def _more(fast: int | Fraction, slow: int | Fraction) -> Speed:
    return "high" if fast >= slow else "controlled"


def issue(rules: GrandPrix, race: State) -> tuple[str, Speed] | None:
    """Return the theme of a choice, and which speed is the bold one."""
    high, low = rules.outlooks(race)
    wear = len(_met(high, "wear")) - len(_met(low, "wear"))
    if max(high.end, low.end) + 2 > rules.setup.length:
        return "flag", _more(high.end, low.end)
    if _passes(high) != _passes(low) and abs(wear) < 2:  # Beside more wear, a pass is a detail.
        return "passing", _more(_passes(high), _passes(low))
    if _met(high, "stop") != _met(low, "stop"):
        return "stops", _more(len(_met(high, "stop")), len(_met(low, "stop")))
    if _met(high, "check") != _met(low, "check"):
        return "checks", _more(high.crashes, low.crashes)
    return ("wear", _more(wear, 0)) if wear else None


def habit(rules: GrandPrix, race: State, played: Speed) -> Habit | None:
    if not (found := issue(rules, race)):
        high, low = rules.outlooks(race)
        timid = played == "controlled" and high.end > low.end
        return Habit("", tr_later("you take the lower die on open track")) if timid else None
    theme, bold = found
    return Habit(theme, _HABITS[theme][played != bold])
