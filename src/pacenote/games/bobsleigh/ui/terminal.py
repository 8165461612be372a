import re
from collections.abc import Sequence
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from pacenote.core.errors import IllegalMove
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.desk.letters import Parsed, Source
from pacenote.games.bobsleigh.desk.parser.orders import parse_orders
from pacenote.games.bobsleigh.orders import Orders, Sheet
from pacenote.games.bobsleigh.rules.descent import standing_orders
from pacenote.games.bobsleigh.state import View
from pacenote.games.bobsleigh.ui import terminal_tables
from pacenote.games.bobsleigh.ui.guidance import guidance
from pacenote.kit.terminal.screen import Screen, heading

_RASH = Fraction(1, 10)
_WASTED_POINTS = 3


class BobsleighScreen(Screen[Bobsleigh]):
    help = (
        ("P2 3S 25T -S", "seal a push, then each corner's numbers and line: S safe, T tight"),
        ("push 2 | 3 safe | 2 5 tight", "the same, in full"),
        ("P2, P2!, E2", "cut the push for this run, cut it for good, or ease up for points"),
        ("-S, -T", "rely on a corner's fixed numbers"),
        ("...; bob 2 3S 4T", "order a second or third bob too; the first run enters it"),
        ("same", "give last run's orders again"),
    )

    def board(self, view: View, width: int) -> RenderableType:
        setup, bobs = self.rules.setup, view.team.racing
        title = f"Run {view.run + 1} of {setup.options.runs}: {setup.track.name}"
        parts: list[RenderableType] = [heading(title)]
        if view.run:
            parts += [terminal_tables.standings(view, self.names), Text()]
        example = self.rules.write_move(self._same(view))
        return Group(
            *parts,
            terminal_tables.corners(setup, bobs),
            Text(),
            *(terminal_tables.purse(setup, bob) for bob in bobs),
            Text(guidance(setup.options, bobs[0]), "italic"),
            Text(f"Type orders such as {example}, or put ? first to see their odds.", "italic"),
        )

    def choices(self, view: View) -> RenderableType:
        return terminal_tables.pushes(self.rules.setup, view.team.racing[0])

    def _same(self, view: View) -> Sheet:
        track, bobs = self.rules.setup.track, view.team.racing
        return Sheet(tuple((bob.number, standing_orders(track, bob)) for bob in bobs))

    def read_plan(self, view: View, text: str) -> list[Sheet]:
        word = text.strip().casefold()
        named = {"same": self._same(view), notation.NMR: Sheet()}
        sheet = named[word] if word in named else self._sheet(text)
        self.rules.preview(view, [sheet])
        return [sheet]

    def _sheet(self, text: str) -> Sheet:
        first, *rest = re.split(r"(?i)[;,|]?\s*\bbob\s*([0-9])(?:\s*:|\b)", text)
        written = [("1", first)] * bool(first.strip() or not rest)
        bobs: dict[int, Orders] = {}
        for digit, words in (*written, *zip(rest[::2], rest[1::2], strict=True)):
            parsed = Parsed("", int(digit), Source(""), 1)
            if parsed.bob in bobs:
                raise IllegalMove(f"bob {digit} has two sets of orders", "Give each bob's once")
            parse_orders(parsed, [(1, words)], self.rules.setup.track)
            if parsed.same:
                raise IllegalMove("'same' must stand alone", "Write the orders out in full")
            if parsed.faults or parsed.orders is None:
                fault = parsed.faults[0]
                raise IllegalMove(fault.problem, fault.cure, f"bob {digit}" if rest else "")
            bobs[parsed.bob] = parsed.orders
        return Sheet(tuple((number, bobs[number]) for number in sorted(bobs)))

    def preview(self, view: View, text: str) -> str:
        plan = self.read_plan(view, text)
        forecasts = (
            f"Bob {number}: {float(odds.time) / 100:.3f} s expected, crash risk"
            f" {float(odds.crash):.1%}, points left {odds.points_left}."
            for number, odds in self.rules.preview(view, plan).bobs
        )
        return " ".join((f"{self.rules.write_move(plan[0])}.", *forecasts))

    def warning(self, view: View, plan: Sequence[Sheet]) -> str:
        for number, odds in self.rules.preview(view, plan).bobs:
            if number not in dict(plan[0].bobs):
                return f"Bob {number} has no orders, so it runs as an NMR."
            if odds.crash >= _RASH:
                return f"Bob {number} has a crash risk of {float(odds.crash):.0%}."
            if odds.points_left >= _WASTED_POINTS:
                return f"Bob {number} leaves {odds.points_left} points unspent, and they are lost."
        return ""
