"""The terminal and the browser both use these words for a choice of speed."""

from collections.abc import Sequence

from pacenote.core.language import tr
from pacenote.core.wording import listed
from pacenote.games.grandprix.preview import Marker, Outlook, Pass
from pacenote.games.grandprix.state import State


def advice(race: State, high: Outlook, controlled: Outlook) -> str:
    """Return one line about whatever matters most in this choice."""
    met = [*high.way, *controlled.way]
    kinds = {each.effect.kind for each in met if isinstance(each, Marker)}
    if high.finishing:
        return tr("The line is in reach. The first to cross it wins at once.")
    if race.round == 1:
        return tr("Take the higher die and its risks, or the lower. The first over the line wins.")
    if "stop" in kinds:
        return tr("A stop ends the turn on its marker, however many spaces the die has left.")
    if "check" in kinds:
        return tr(
            "A check needs two dice at or under your Control, plus or minus the marker's number."
        )
    if "wear" in kinds:
        return tr("Wear costs 1 Control for good: checks get harder, and you may move later.")
    if any(isinstance(each, Pass) for each in met):
        return tr("Passing takes a Control Check from you, then one from each car that you pass.")
    return tr(
        "The higher die is High Speed, the lower Controlled. Nothing is in the way of either."
    )


def obstacle(met: Marker | Pass, names: Sequence[str]) -> str:
    if isinstance(met, Marker):
        return f"{met.name}: {met.effect.label}"
    return f"pass {listed([names[seat] for seat in met.rivals])}"
