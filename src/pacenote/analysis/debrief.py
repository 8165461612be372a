"""A review in words, the same on the page, in the terminal and in the library."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from pacenote.analysis.hints import exactness
from pacenote.analysis.review import Account, Graded
from pacenote.analysis.totals import totals
from pacenote.core.coaching import to_win, why_estimated
from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Result, Ruling, Standing
from pacenote.core.wording import ordinal, sentence
from pacenote.kit.registry import game_of
from pacenote.kit.solving.coach import RulesCoach

_ORDER = (
    tr_later("Par"),
    tr_later("Chance at the start"),
    tr_later("Decisions"),
    tr_later("Luck"),
    tr_later("The rest"),
    tr_later("Errors"),
    tr_later("Expected from here"),
    tr_later("Chance from here"),
    tr_later("Result"),
)


class Figure(Struct, frozen=True):
    label: str
    """It is English, and is translated where it is shown."""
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
        how = exactness(it.winning_estimate)
        if self.better and own != most:
            return tr(
                "It leaves {own}, against {most} with the better move. That is {exact}.",
                own=own,
                most=most,
                exact=how,
            )
        return tr("It leaves {own}. That is {exact}.", own=own, exact=how)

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
            fault = tr("It gives up a race that could still be finished.") * graded.slip
            return Remark(
                graded,
                turn,
                "",
                tr("Resign"),
                tr_as("better than resigning", "Race on") * bool(cost),
                cost,
                fault,
            )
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
            tally = tr("{some} of {all}", some=len(account.slips), all=len(account.decisions))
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
        place = tr("{some} of {all}", some=ordinal(row.place), all=len(self._rows))
        return sentence(translated(row.reason)) or place

    def summary(self, account: Account) -> str:
        name = self.match.names[account.seat]
        start = self.coach.with_margin(account.expected, account.margins[0])
        told = {"name": name, "start": start, "play": self.coach.premise()}
        if self.coach.rough:
            opening = tr(
                "By the bots’ reckoning, {name} began with a {start} chance of winning.", **told
            )
        elif self._timed:
            opening = tr("With {play} and average dice, {name} would take {start}.", **told)
        else:
            opening = tr(
                "With {play} and average dice, {name} had a {start} chance of winning.", **told
            )
        said = [opening, self._decisions(account)]
        if account.adds_up:
            said.append(self._dice(account))
        elif self.coach.sampling():
            said.append(tr("Only errors and luck that are beyond the sample’s margin are counted."))
        elif not self.coach.rough:
            said.append(tr("The chances swung too far in this race for totals to mean anything."))
        return " ".join(said)

    def _decisions(self, account: Account) -> str:
        if not account.decisions:
            return tr("There is no decision to grade.")
        if account.adds_up:
            if skill := abs(totals(self.coach, account).skill):
                return tr("Decisions cost {amount}.", amount=self.coach.worded(skill))
            if account.lost:
                return tr("Decisions cost next to nothing.")
            return tr("Decisions cost nothing.")
        made = tr_n("{n} decision", "{n} decisions", len(account.decisions))
        if not account.slips:
            return tr("None of {decisions} was an error: an inaccuracy or worse.", decisions=made)
        return tr_n(
            "{n} of {decisions} was an error: an inaccuracy or worse.",
            "{n} of {decisions} were errors: an inaccuracy or worse.",
            len(account.slips),
            decisions=made,
        )

    def _dice(self, account: Account) -> str:
        shown, worded = totals(self.coach, account), self.coach.worded
        if not account.throws:
            return tr("No roll has made a difference.")
        if not shown.luck:
            return tr("The dice came out even.")
        luck = worded(abs(shown.luck))
        if not shown.lucky:
            told = tr("The dice cost {amount}.", amount=luck)
        elif self._timed:
            told = tr("The dice saved {amount}.", amount=luck)
        else:
            told = tr("The dice added {amount}.", amount=luck)
        if self._timed and self.match.finished and not (account.stood_in or self.out(account)):
            time = worded(shown.actual - shown.luck)
            return " ".join((told, tr("With luck removed, the time is {time}.", time=time)))
        return told

    def out(self, account: Account) -> bool:
        """Return whether its time bears the penalty for not finishing."""
        row = self._rows.get(account.seat)
        return self._timed and bool(row and row.reason)

    def notes(self, account: Account) -> list[str]:
        """Say what the figures hold or leave out."""
        name, notes = self.match.names[account.seat], []
        if self.out(account):
            notes.append(tr("The result includes the penalty for not finishing."))
        if self._rows and account.adds_up and not self._timed and 0 < account.actual < 1:
            notes.append(tr("Nobody won outright, so the win is shared."))
        traded = sum(each.lost for each in account.decisions if each.grade == "best")
        if self._timed and self.coach.rounded(traded):
            spent = self.coach.worded(traded)
            notes.append(
                tr(
                    "Of what decisions cost, {amount} was well spent on the chance of winning.",
                    amount=spent,
                )
            )
        if account.stood_in:
            notes.append(
                tr_n(
                    "The grades leave out {n} move made for {name} by a stand-in.",
                    "The grades leave out {n} moves made for {name} by a stand-in.",
                    account.stood_in,
                    name=name,
                )
            )
        if account.adds_up and totals(self.coach, account).rest:
            notes.append(self._rest(account))
        if account.estimate:
            why = tr("Why it is not exact: {why}.", why=why_estimated(account.estimate))
            notes.append(self.coach.sampling() or why)
        return notes

    def _rest(self, account: Account) -> str:
        name, steps = self.match.names[account.seat], self.match.steps
        causes = (
            [tr("what the stand-in lost")] * bool(account.stood_in)
            + [tr("what rivals did")] * (len(self.match.seats) > 1 and not self._timed)
            + [tr("a ruling")] * any(isinstance(step.given, Ruling) for step in steps)
            + [tr("what the estimate missed")] * bool(account.estimate)
        )
        if not causes:
            return tr("The rest is neither {name}’s decisions nor the dice.", name=name)
        cause = reduce(lambda one, other: tr("{one}, or {other}", one=one, other=other), causes)
        return tr(
            "The rest is neither {name}’s decisions nor the dice: {cause}.", name=name, cause=cause
        )
