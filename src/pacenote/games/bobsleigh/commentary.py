from collections.abc import Iterator

from pacenote.core.language import tr, tr_as
from pacenote.core.wording import sentence
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.narration import clauses, way_words
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules.ordering import covered
from pacenote.games.bobsleigh.slips import slips
from pacenote.games.bobsleigh.state import Bob, Sliding, View
from pacenote.kit.commentary import Commentary


def push_name(push: Push) -> str:
    size = write_time(push.hundredths)
    return {
        "standard": tr("standard push"),
        "cut": tr("push −{time} this run", time=size),
        "permanent": tr("push −{time} for good", time=size),
        "ease": tr("ease up +{time}", time=size),
    }[push.kind]


def _take(take: Take) -> str:
    return way_words(" ".join(map(str, take.numbers)) or tr_as("numbers", "fixed"), take.tight)


def sheet_name(sheet: Sheet) -> str:
    parts = {
        number: " · ".join([push_name(orders.push), *map(_take, orders.corners)])
        for number, orders in sheet.bobs
    }
    named = [tr("bob {n}: {words}", n=number, words=words) for number, words in parts.items()]
    return sentence(parts[1] if [*parts] == [1] else clauses(named) or tr("no orders"))


def changes(track: Track, bob: Bob, given: Orders, orders: Orders) -> str:
    """Name orders by how they differ from those that a position opened with."""
    parts = [push_name(orders.push)] * (orders.push != given.push)
    named = zip(track.corners, bob.fixed, given.corners, orders.corners, strict=True)
    for corner, fixed, was, take in named:
        now = Take(covered(take, fixed), take.tight)
        if now != Take(covered(was, fixed), was.tight):
            parts.append(tr("{way} at {corner}", way=_take(now), corner=corner.name))
    return (
        tr("Change to {changes}", changes=" · ".join(parts)) if parts else tr("The sheet as it was")
    )


class BobsleighCommentary(Commentary[Bobsleigh]):
    def turn(self, step: int) -> str:
        view = self.rules.view(self.match.state_at(step), None)
        run = tr("Run {run}", run=view.run + 1)
        if isinstance(view.phase, Sliding):
            return f"{run}, {self.rules.setup.track.corners[view.phase.corner].name}"
        return run

    def move(self, view: View, move: Sheet) -> str:
        return sheet_name(move)

    def faults(self, view: View, played: Sheet, best: Sheet) -> Iterator[str]:
        told = [words for _, words in slips(self.rules, view, played, best)]
        yield from told or [
            tr("it spends its points where they do less for this run and later ones")
        ]
