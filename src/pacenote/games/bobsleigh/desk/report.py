"""The zine report is made from runs that are over, and never from sealed orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacenote.core.match import Match
from pacenote.core.protocol import Outcome
from pacenote.core.wording import listed
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.receipts import spell_out
from pacenote.games.bobsleigh.notation import write_line, write_orders, write_push, write_time
from pacenote.games.bobsleigh.orders import Orders, Push, Take, bob_label
from pacenote.games.bobsleigh.rules import game_master, ordering, timing
from pacenote.games.bobsleigh.rules.push import push_time
from pacenote.games.bobsleigh.rules.standings import Placing, placings
from pacenote.games.bobsleigh.state import Descent, Taken

_PACES = {"push": "this run's push time", "momentum": "the time before it", "flat": "5.00"}


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: Sequence[str] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    figures: Sequence[str] = ()
    """These are the columns that line up on the right."""
    minor: bool = False
    """A minor section is one bob's, under the section before it."""


def numbers(values: Sequence[int], between: str = " ") -> str:
    return between.join(map(str, values))


class Report:
    """It covers one run, by default the latest. Before run 1 it gives the course and entries."""

    def __init__(self, match: Match, run: int | None = None) -> None:
        if run is not None:
            game_master.check_raced(match.state, run)
        self.match, self.setup = match, competition.setup_of(match)
        self.run: int = run or match.state.run
        self.state = competition.state_after(match, self.run)
        self.placings = placings(self.state)
        self.corners = self.setup.track.corners
        latest = self.run == match.state.run
        self.final = latest and match.finished
        self.deadline = self.state.deadline if latest and not self.final else ""
        self.corrections = sorted({each for each in self.state.amended if each[0] <= self.run})
        stage = f"run {self.run} of {self.setup.options.runs}" if self.run else "before run 1"
        self.title = f"Bobsleigh at {self.setup.track.name}: {stage}"

    def label(self, row: Placing) -> str:
        return bob_label(self.match.names[row.seat], row.bob.number)

    def place(self, row: Placing) -> int | None:
        """With every bob out nobody wins, so no bob has a place."""
        return None if self.placings[0].out else row.place

    def results(self) -> list[dict[str, object]]:
        """Return every bob entered, in the order of entry."""
        rows = []
        for row in sorted(self.placings, key=lambda row: (row.seat, row.bob.number)):
            descent = row.bob.descent_in(self.run)
            rows.append(
                {
                    "player": self.match.names[row.seat],
                    "bob": row.bob.number,
                    "seconds": descent.time / 100 if descent and descent.time else None,
                    "total_seconds": None if row.out else row.bob.total / 100,
                    "nmr": bool(descent and descent.nmr),
                    "place": self.place(row),
                    "crashed": bool(descent and descent.crashed),
                    "out": bool(row.out),
                }
            )
        return rows

    def sections(self) -> Iterator[Section]:
        if not self.run:
            yield from self._opening()
        else:
            yield from self.summary()
            if not self.final:
                yield self._carried()
            yield from self._arithmetic()

    def summary(self) -> Iterator[Section]:
        yield self._best_lines()
        yield self._standings()
        descents = ((row, row.bob.descent_in(self.run)) for row in self.placings)
        if late := [self.label(row) for row, descent in descents if descent and descent.nmr]:
            rule = (
                "An NMR repeats the bob's previous orders."
                if self.run > 1
                else "An NMR takes the standard push, and the safe line on 3 at every corner."
            )
            yield Section("No moves received", [f"NMR: {', '.join(late)}.", rule])
        yield from self._corrections()
        yield self._next()

    def _corrections(self) -> Iterator[Section]:
        runs = sorted({run for run in self.state.amended_lines if run <= self.run})
        amended = [f"The best lines of run {run} were corrected." for run in runs] + [
            f"Run {run} was amended for {bob_label(self.match.names[seat], bob)}."
            for run, seat, bob in self.corrections
        ]
        if amended:
            times = "The times" if runs else "The rolls stand, and the times"
            yield Section("Corrections", [*amended, f"{times} here include every correction."])

    def _opening(self) -> Iterator[Section]:
        course = [(str(n), c.name, c.kind) for n, c in enumerate(self.corners, 1)]
        options = self.setup.options
        points = (
            f"A first bob has {options.points} points for each run, "
            f"and a second or a third has {options.extra_points}."
        )
        yield Section("The course", [points], ("No.", "Corner", "Kind"), course, ("No.",))
        entered = zip(self.match.names, self.state.teams, strict=True)
        names = ", ".join(name for name, team in entered if not team.resigned) or "nobody yet"
        yield Section("Entries", [f"Entered: {names}."])
        yield self._how_to_order()
        yield self._next()

    def _how_to_order(self) -> Section:
        takes = (Take((2, 5), tight=True), *[Take((3,))] * (len(self.corners) - 1))
        how = (
            "Start with your name as it is entered, and a colon. Give the push, and then each "
            "corner's numbers and line, in course order. Like this:"
        )
        example = f"Your name: {spell_out(Orders(Push('cut', 1), takes))}"
        second = "For a second bob, put /2 after your name."
        return Section("Sending orders", [how, example, second])

    def _next(self) -> Section:
        if self.final:
            winners = [row for row in self.placings if row.place == 1 and not row.out]
            if not winners:
                return Section("Result", ["The competition is over, and no bob finished."])
            names, total = listed([*map(self.label, winners)]), write_time(winners[0].bob.total)
            return Section("Result", [f"The competition is won by {names}, in {total}."])
        if self.run < self.match.state.run:
            return Section("Next run", [f"Run {self.run + 1} has since been raced."])
        deadline = (self.deadline or "to be announced").removesuffix(".")
        return Section("Next deadline", [f"Orders for run {self.run + 1}: {deadline}."])

    def _best_lines(self) -> Section:
        rolls = [step.given for step in self.match.steps if isinstance(step.given, Outcome)]
        typed = rolls[(self.run - 1) * len(self.corners)].typed
        rolled = enumerate(zip(self.corners, self.state.lines[-1], strict=True), 1)
        rows = [(str(n), each.name, each.kind, write_line(line)) for n, (each, line) in rolled]
        who = "Rolled by the game master." if typed else "Rolled by the program."
        return Section("Best lines", [who], ("No.", "Corner", "Kind", "Best line"), rows, ("No.",))

    def note(self, row: Placing) -> str:
        descent, notes = row.bob.descent_in(self.run), []
        if descent and descent.nmr:
            notes.append("NMR")
        if descent and descent.crashed:
            notes.append(f"crashed at {self.corners[len(descent.corners) - 1].name}")
        elif row.out == "resigned":
            raced = len(row.bob.descents)
            notes.append(f"resigned after run {raced}" if raced else "resigned")
        elif row.out:
            notes.append(f"{row.out} in run {len(row.bob.descents)}")
        return ", ".join(notes)

    def _standings(self) -> Section:
        lead, rows = self.placings[0].bob.total, []
        for row in self.placings:
            descent, gap = row.bob.descent_in(self.run), row.bob.total - lead
            time = write_time(descent.time) if descent and descent.time else "-"
            total = "out" if row.out else write_time(row.bob.total)
            behind = f"+{write_time(gap)}" if gap and not row.out else ""
            place = str(self.place(row) or "-")
            rows.append((place, self.label(row), time, total, behind, self.note(row)))
        columns = ("Place", "Bob", f"Run {self.run}", "Total", "Gap", "Note")
        heading = "Final standings" if self.final else "Standings"
        return Section(heading, (), columns, rows, ("Place", *columns[2:5]))

    def next_push(self, row: Placing) -> str:
        return write_time(push_time(row.bob.cut, Push()))

    def _carried(self) -> Section:
        rows = []
        for row in self.placings:
            if not row.out:
                named = zip(self.corners, row.bob.fixed, strict=True)
                fixed = ", ".join(f"{corner.name} {numbers(ns, '+')}" for corner, ns in named if ns)
                points = ordering.points(self.setup.options, row.bob)
                rows.append((self.label(row), self.next_push(row), str(points), fixed or "none"))
        columns = ("Bob", "Push", "Points", "Fixed numbers")
        return Section(f"Carried into run {self.run + 1}", (), columns, rows, columns[1:3])

    def _arithmetic(self) -> Iterator[Section]:
        key = (
            "Off is the distance from the best line, plus any carried from the corner before. "
            "Adj is the adjustment in hundredths. "
            f"A corner's time is its adjustment plus {_PACES[self.setup.options.pace]}."
        )
        yield Section("Orders and arithmetic", [key])
        columns = ("Corner", "Covers", "Line", "Best", "Off", "Adj", "Time", "Note")
        for row in self.placings:
            if descent := row.bob.descent_in(self.run):
                orders = f"Orders{' (NMR)' * descent.nmr}: {write_orders(descent.orders)}"
                rows = list(self._segments(descent))
                yield Section(self.label(row), [orders], columns, rows, columns[3:7], minor=True)

    def _segments(self, descent: Descent) -> Iterator[Sequence[str]]:
        def sum_row(title: str, time: int, note: str = "") -> Sequence[str]:
            return (title, "", "", "", "", "", write_time(time), note)

        yield sum_row("Push", descent.push, write_push(descent.orders.push))
        takes, lines = descent.orders.corners, self.state.lines[-1]
        for index, taken in enumerate(descent.corners):
            corner, take, line = self.corners[index], takes[index], lines[index]
            yield (
                corner.name,
                numbers(taken.covered),
                "tight" if take.tight else "safe",
                write_line(line),
                f"{taken.distance}+{taken.carried}" if taken.carried else str(taken.distance),
                f"{taken.adjustment:+}" if taken.adjustment else "-" if taken.crash else "0",
                "-" if taken.crash and not descent.time else write_time(taken.time),
                _remark(taken),
            )
        if descent.time and descent.crashed:
            if rest := descent.time - descent.split - timing.CRASH_PENALTY:
                yield sum_row("The rest", rest)
            yield sum_row("Penalty", timing.CRASH_PENALTY)
        if descent.time:
            yield sum_row("Run", descent.time)


def _remark(taken: Taken) -> str:
    remarks = (
        "CRASH" * taken.crash,
        f"carry {taken.carry}" * bool(taken.carry),
        f"fixes {numbers(taken.learned, '+')}" * bool(taken.learned),
    )
    return ", ".join(filter(None, remarks))
