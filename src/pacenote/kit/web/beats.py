"""Beats of animation that most games have."""

from collections.abc import Sequence

from pacenote.core.match import Match
from pacenote.core.protocol import Event
from pacenote.kit.web.table import Beat
from pacenote.kit.web.templating import render


def thrown(
    faces: Sequence[int],
    verdict: str = "",
    note: str = "",
    *,
    kind: str = "",
    against: Sequence[int] = (),
    beside: str = "",
    haste: float = 1,
) -> Beat:
    """Throw ordinary dice on the board, with what they decide.

    `kind` is a class for the dice and the verdict, `against` is a rival's roll, and `beside` is
    markup for anything else that is turned up, such as a card.
    """
    words = {"verdict": verdict, "note": note, "kind": kind}
    html = render("thrown.html", faces=faces, against=against, beside=beside, **words)
    return Beat("dice", html=html, haste=haste)


def announced(match: Match, event: Event) -> Beat:
    """Show an event's narration as a banner across the board."""
    return Beat("banner", match.game.narrate(match.rules, match.names, event).rstrip("."))
