"""A review in words, the same on the page, in the terminal and in the library."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from pacenote.analysis.hints import exactness
from pacenote.analysis.review import Account, Graded
from pacenote.analysis.totals import totals
from pacenote.core.coaching import to_win
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Result, Ruling, Standing
from pacenote.core.wording import count, ordinal, sentence
from pacenote.kit.registry import game_of
from pacenote.kit.solving.coach import RulesCoach

_ORDER = (
    *("Par", "Chance at the start", "Decisions", "Luck", "The rest", "Errors"),
    *("Expected from here", "Chance from here", "Result"),
)


class Figure(Struct, frozen=True):
    label: str
    text: str
    tone: Literal["", "for", "against", "result"] = ""


class Remark(Struct, frozen=True):
    """This words one graded decision."""

    graded: Graded
    turn: str
    situation: str
    played: str
    better: str
    """It is empty if nothing was better."""
    cost: str
    fault: str
    """It says what was wrong with it, for an inaccuracy or worse."""

    @property
    def stakes(self) -> str:
        """Tell its chance of winning in a timed race with rivals, and any better move's."""
        it = self.graded
        if it.winning is None or it.best_winning is None:
            return ""
        own, most = (to_win(each, it.winning_estimate) for each in (it.winning, it.best_winning))
        against = f", against {most} with the better move" * bool(self.better and own != most)
        return f"It leaves {own}{against}. That is {exactness(it.winning_estimate)}."

    @property
    def moment(self) -> str:
        return ", ".join(filter(None, (self.turn, self.situation)))


class Debrief:
    """It shows a total only where one race's total can be believed."""

    def __init__(self, match: Match) -> None:
        self.match, self.coach = match, match.coach
        self.commentary = game_of(match).commentary(match)
        self.plain = isinstance(self.coach, RulesCoach)
        self._timed = self.coach.unit == "seconds"
        result = match.pending.standings if isinstance(match.pending, Result) else ()
        self._rows: dict[int, Standing] = {row.seat: row for row in result}

    def remark(self, account: Account, graded: Graded) -> Remark:
        match, words = self.match, self.commentary
        given, turn = match.steps[graded.step].given, words.turn(graded.step)
        cost = self.coach.worded_loss(graded.lost, graded.ground, graded.chance)
        if not isinstance(given, Decision):
            fault = "It gives up a race that could still be finished." * graded.slip
            return Remark(graded, turn, "", "Resign", "Race on" * bool(cost), cost, fault)
        view: Any = match.rules.view(match.state_at(graded.step), account.seat)
        best = match.rules.read_move(graded.best)
        bettered = bool(cost) if graded.winning is None else graded.best != graded.move
        return Remark(
            graded=graded,
            turn=turn,
            situation=words.situation(view),
            played=words.move(view, given.move),
            better=words.advice(view, best) if bettered else "",
            cost=cost,
            fault=words.fault(view, given.move, best) if graded.slip else "",
        )

    def figures(self, account: Account) -> list[Figure]:
        """Return the totals to show. Where `account.adds_up`, they do so digit for digit."""
        worded, shown = self.coach.worded, totals(self.coach, account)
        start = self.coach.with_margin(shown.expected, account.margins[0])
        found = [Figure("Par" if self._timed else "Chance at the start", start)]
        if account.adds_up:
            skill, luck = (worded(each, each != 0) for each in (shown.skill, shown.luck))
            found += [
                Figure("Decisions", skill, "against" if shown.skill else ""),
                Figure("Luck", luck, ("for" if shown.lucky else "against") if shown.luck else ""),
                *[Figure("The rest", worded(shown.rest, signed=True))] * bool(shown.rest),
            ]
        else:
            tally = f"{len(account.slips)} of {len(account.decisions)}"
            found.append(Figure("Errors", tally, "against" if account.slips else ""))
        row = self._rows.get(account.seat)
        if row is None:
            label = "Expected from here" if self._timed else "Chance from here"
            ahead = self.coach.with_margin(shown.actual, account.margins[-1])
            return [*found, Figure(label, ahead, "result")]
        result = worded(shown.actual) if account.adds_up or self._timed else self._place(row)
        return [*found, Figure("Result", result, "result")]

    def field(self, accounts: Sequence[Account]) -> tuple[list[str], list[list[str]]]:
        """Return headings, and each seat's figures under them. One that it lacks is a dash."""
        if self.plain and not all(each.adds_up for each in accounts):
            accounts = [replace(each, adds_up=False) for each in accounts]
        figures = [{it.label: it.text for it in self.figures(each)} for each in accounts]
        labels = [each for each in _ORDER if any(each in own for own in figures)]
        return labels, [[own.get(label, "–") for label in labels] for own in figures]

    def _place(self, row: Standing) -> str:
        return sentence(row.reason) or f"{ordinal(row.place)} of {len(self._rows)}"

    def summary(self, account: Account) -> str:
        name = self.match.names[account.seat]
        start = self.coach.with_margin(account.expected, account.margins[0])
        if self.coach.rough:
            opening = f"By the bots’ reckoning, {name} began with a {start} chance of winning."
        else:
            claim = f"would take {start}" if self._timed else f"had a {start} chance of winning"
            opening = f"With {self.coach.premise()} and average dice, {name} {claim}."
        said = [opening, self._decisions(account)]
        if account.adds_up:
            said.append(self._dice(account))
        elif self.coach.sampling():
            said.append("Only errors and luck that are beyond the sample’s margin are counted.")
        elif not self.coach.rough:
            said.append("The chances swung too far in this race for totals to mean anything.")
        return " ".join(said)

    def _decisions(self, account: Account) -> str:
        if not account.decisions:
            return "There is no decision to grade."
        if account.adds_up:
            skill = abs(totals(self.coach, account).skill)
            little = "next to nothing" if account.lost else "nothing"
            return f"Decisions cost {self.coach.worded(skill) if skill else little}."
        slips = len(account.slips)
        among = f"{slips or 'None'} of {count(len(account.decisions), 'decision')}"
        return f"{among} {'was an error' if slips < 2 else 'were errors'}: an inaccuracy or worse."

    def _dice(self, account: Account) -> str:
        shown, worded = totals(self.coach, account), self.coach.worded
        if not account.throws:
            return "No roll has made a difference."
        if not shown.luck:
            return "The dice came out even."
        verb = ("saved" if self._timed else "added") if shown.lucky else "cost"
        told = f"The dice {verb} {worded(abs(shown.luck))}."
        if self._timed and self.match.finished and not (account.stood_in or self.out(account)):
            return f"{told} With luck removed, the time is {worded(shown.actual - shown.luck)}."
        return told

    def out(self, account: Account) -> bool:
        """Return whether its time bears the penalty for not finishing."""
        row = self._rows.get(account.seat)
        return self._timed and bool(row and row.reason)

    def notes(self, account: Account) -> list[str]:
        """Say what the figures hold or leave out."""
        name, notes = self.match.names[account.seat], []
        if self.out(account):
            notes.append("The result includes the penalty for not finishing.")
        if self._rows and account.adds_up and not self._timed and 0 < account.actual < 1:
            notes.append("Nobody won outright, so the win is shared.")
        traded = sum(each.lost for each in account.decisions if each.grade == "best")
        if self._timed and self.coach.rounded(traded):
            spent = self.coach.worded(traded)
            notes.append(
                f"Of what decisions cost, {spent} was well spent on the chance of winning."
            )
        if account.stood_in:
            made = f"{count(account.stood_in, 'move')} made for {name} by a stand-in"
            notes.append(f"The grades leave out {made}.")
        if account.adds_up and totals(self.coach, account).rest:
            causes = (
                ["what the stand-in lost"] * bool(account.stood_in)
                + ["what rivals did"] * (len(self.match.seats) > 1 and not self._timed)
                + ["a ruling"] * any(isinstance(step.given, Ruling) for step in self.match.steps)
                + ["what the estimate missed"] * bool(account.estimate)
            )
            cause = f": {', or '.join(causes)}" if causes else ""
            notes.append(f"The rest is neither {name}’s decisions nor the dice{cause}.")
        if account.estimate:
            notes.append(self.coach.sampling() or f"Why it is not exact: {account.estimate}.")
        return notes
