from collections.abc import Iterator

from pacenote.core.wording import sentence
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules.ordering import covered
from pacenote.games.bobsleigh.slips import slips
from pacenote.games.bobsleigh.state import Bob, Sliding, View
from pacenote.kit.commentary import Commentary


def push_name(push: Push) -> str:
    size = write_time(push.hundredths)
    return {
        "standard": "standard push",
        "cut": f"push −{size} this run",
        "permanent": f"push −{size} for good",
        "ease": f"ease up +{size}",
    }[push.kind]


def _take(take: Take) -> str:
    return f"{' '.join(map(str, take.numbers)) or 'fixed'} {'tight' if take.tight else 'safe'}"


def sheet_name(sheet: Sheet) -> str:
    several = [number for number, _ in sheet.bobs] != [1]
    parts = (
        f"bob {number}: " * several
        + " · ".join([push_name(orders.push), *map(_take, orders.corners)])
        for number, orders in sheet.bobs
    )
    return sentence("; ".join(parts) or "no orders")


def changes(track: Track, bob: Bob, given: Orders, orders: Orders) -> str:
    """Name orders by how they differ from those that a position opened with."""
    parts = [push_name(orders.push)] * (orders.push != given.push)
    named = zip(track.corners, bob.fixed, given.corners, orders.corners, strict=True)
    for corner, fixed, was, take in named:
        now = Take(covered(take, fixed), take.tight)
        if now != Take(covered(was, fixed), was.tight):
            parts.append(f"{_take(now)} at {corner.name}")
    return f"Change to {' · '.join(parts)}" if parts else "The sheet as it was"


class BobsleighCommentary(Commentary[Bobsleigh]):
    def turn(self, step: int) -> str:
        view = self.rules.view(self.match.state_at(step), None)
        if isinstance(view.phase, Sliding):
            return f"Run {view.run + 1}, {self.rules.setup.track.corners[view.phase.corner].name}"
        return f"Run {view.run + 1}"

    def move(self, view: View, move: Sheet) -> str:
        return sheet_name(move)

    def faults(self, view: View, played: Sheet, best: Sheet) -> Iterator[str]:
        told = [words for _, words in slips(self.rules, view, played, best)]
        yield from told or ["it spends its points where they do less for this run and later ones"]
