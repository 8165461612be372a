"""All that a balance report counts. It is exact, and grows with the course but not the races."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from pacenote.analysis.summaries import RaceSummary, best_play
from pacenote.core.match import Match

Amount = int | Fraction
QUARTERS = (1, 2, 3)


class Counts:
    """This holds named columns of exact amounts, each by keys of its own kind."""

    def __init__(self) -> None:
        self._columns: defaultdict[str, Counter[Any]] = defaultdict(Counter)

    def __getitem__(self, column: str) -> Counter[Any]:
        return self._columns[column]

    def __add__(self, other: "Counts") -> "Counts":
        both = Counts()
        for counts in (self, other):
            for column, amounts in counts._columns.items():
                both[column].update(amounts)
        return both

    def add(self, column: str, key: Hashable, amount: Amount = 1) -> None:
        # Whole numbers add many times faster than fractions.
        exact: Any = amount.numerator if amount.denominator == 1 else amount
        self[column][key] += exact

    def enter_race(self, match: Match, summary: RaceSummary) -> None:
        self._enter_wins(match, summary)
        self._enter_defeats(summary)
        self.add("length", summary.length)
        self.add("drivers", "out", sum(bool(row.reason) for row in summary.rows))
        self.add("races", "won", int(any(summary.wins)))
        if times := summary.times:
            self.add("winning time", times[0])
            if times[1:]:
                self.add("margin", round(times[1] - times[0], 2))
        if summary.leaders:
            self.add("lead changes", summary.lead_changes)
            for quarter in QUARTERS:
                if (leader := summary.leader_at(quarter)) is not None:
                    self.add("led", quarter)
                    self.add("led and won", quarter, summary.wins[leader])

    def _enter_wins(self, match: Match, summary: RaceSummary) -> None:
        """A group is a heading and a name, such as `("bot", "club")`."""
        groups: defaultdict[tuple[str, Any], list[int]] = defaultdict(list)
        for number, seat in enumerate(match.seats):
            for group in {"seat": number + 1, "bot": seat.bot, **summary.groups[number]}.items():
                groups[group].append(number)
        won = any(summary.wins)
        for group, seats in groups.items():
            self.add("starts", group, len(seats))
            self.add("wins", group, sum(summary.wins[seat] for seat in seats if summary.wins[seat]))
            if won:
                self.add("contests", group)
                self.add("contenders", group, len(seats))

    def _enter_defeats(self, summary: RaceSummary) -> None:
        """Each beaten driver's defeat is laid at its worst setback. Alone, every drive counts."""
        for win, setbacks in zip(summary.wins, summary.setbacks, strict=True):
            for setback in setbacks:
                self.add("setbacks", setback.place)
                self.add("put out", setback.place, int(setback.out))
            if win and len(summary.wins) > 1:
                continue
            self.add("drivers", "beaten")
            most = max((setback.weight for setback in setbacks), default=0)
            worst = [setback for setback in setbacks if setback.weight == most]
            for setback in worst:
                self.add("defeats", (setback.place, setback.what), Fraction(1, len(worst)))

    def enter_duel(self, rival: str, win: Fraction, loss: Fraction) -> None:
        """One that nobody wins is a draw."""
        self.add("duels", rival)
        self.add("duels won", rival, (1 + win - loss) / 2)

    def enter_choices(self, match: Match) -> None:
        offered, taken = best_play(match)
        self["offered"].update(offered)
        self["offered in races"].update(offered.keys())
        self["taken"].update(taken)
