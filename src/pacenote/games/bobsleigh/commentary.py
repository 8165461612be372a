from collections.abc import Iterator

from pacenote.core.chance import percent
from pacenote.core.wording import count, sentence
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import RunOdds
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules.competition import merged
from pacenote.games.bobsleigh.rules.push import push_time
from pacenote.games.bobsleigh.state import Sliding, View
from pacenote.kit.commentary import Commentary


def _push(push: Push) -> str:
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
        f"bob {number}: " * several + " · ".join([_push(orders.push), *map(_take, orders.corners)])
        for number, orders in sheet.bobs
    )
    return sentence("; ".join(parts) or "no orders")


class BobsleighCommentary(Commentary[Bobsleigh]):
    def turn(self, step: int) -> str:
        view = self.rules.view(self.match.state_at(step), None)
        if isinstance(view.phase, Sliding):
            return f"Run {view.run + 1}, {self.rules.setup.track.corners[view.phase.corner].name}"
        return f"Run {view.run + 1}"

    def move(self, view: View, move: Sheet) -> str:
        return sheet_name(move)

    def faults(self, view: View, played: Sheet, best: Sheet) -> Iterator[str]:
        """They are those of the seat's most promising bob, which is what the coach values."""
        played = merged(view.posted, played)
        totals = {bob.number: bob.total for bob in view.team.bobs}
        ours, theirs = (dict(self.rules.preview(view, [sheet]).bobs) for sheet in (played, best))
        lead = min(dict(best.bobs), key=lambda number: totals.get(number, 0) + theirs[number].time)
        if (orders := dict(played.bobs).get(lead)) is None:
            yield f"it gives bob {lead} no orders, so that it runs as an NMR"
            return
        found = list(self._slower(orders, ours[lead], dict(best.bobs)[lead], theirs[lead]))
        yield from found or ["it spends its points where they do less for this run and later ones"]

    def _slower(self, orders: Orders, odds: RunOdds, best: Orders, aim: RunOdds) -> Iterator[str]:
        names = [corner.name for corner in self.rules.setup.track.corners]
        corners = list(zip(names, orders.corners, odds.corners, aim.corners, strict=True))
        if odds.crash > aim.crash:
            name, take, _, _ = max(corners, key=lambda each: each[2].crash - each[3].crash)
            chances = f"{percent(odds.crash)} of the time, against {percent(aim.crash)}"
            yield f"it crashes {chances}, most of all with {_take(take)} at {name}"
        if odds.points_left > aim.points_left:
            yield f"it leaves {count(odds.points_left, 'point')} unspent"
        if (slower := push_time(0, orders.push) - push_time(0, best.push)) > 0:
            yield f"its push is {write_time(slower)} s slower, which tells all the way down"
        if best.push.kind == "permanent" and orders.push.kind != "permanent":
            yield "it makes no cut for good, which would have paid again in every later run"
        name, take, mine, ideal = max(corners, key=lambda c: c[2].adjustment - c[3].adjustment)
        if (gap := mine.adjustment - ideal.adjustment) >= 0.05:
            yield f"at {name}, {_take(take)} is {float(gap) / 100:.3f} s slower on average"
