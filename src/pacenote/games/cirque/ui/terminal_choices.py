"""Each kind of decision: what is offered, and the short ways to type it."""

from collections.abc import Sequence
from contextlib import suppress

from rich.console import Group, RenderableType
from rich.text import Text

from pacenote.core.chance import percent
from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.wording import count, listed
from pacenote.games.cirque import bots
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import PARTS, Act, Answer, Attack, Mend, Move, Plot
from pacenote.games.cirque.notation.figures import tidy
from pacenote.games.cirque.outlook import of_action
from pacenote.games.cirque.phases import Acting, Attacking, Entering, Plotting, Quizzing
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.rules.sheet import hindrance
from pacenote.games.cirque.state import View
from pacenote.games.cirque.ui.terminal_gallery import gallery_table
from pacenote.games.cirque.ui.terminal_odds import Odds, tape
from pacenote.kit.terminal.output import table

SUGGESTED = "s"
_ENTER = (
    "Type a number, a name, or a kind such as small steam. Or build your own:\n"
    "build large wind, weapon cane, one wheel, faction French, named The Teapot"
)


class Menu:
    """This lists one seat's choices, and reads what is typed in answer."""

    def __init__(self, rules: Cirque, names: Sequence[str], view: View) -> None:
        assert view.seat is not None
        self.rules, self.names, self.view = rules, names, view
        self.race, self.seat = view.race, view.seat
        self.pilot = self.race.pilots[self.seat]
        self.odds = Odds(rules, names, self.race, self.seat)
        self._phase = self.race.phase
        asked = isinstance(self._phase, Entering | Quizzing)
        self.suggested: Move | None = None if asked else bots.suggest(rules, view)
        self.numbered = self._numbered()

    def _numbered(self) -> list[Move]:
        offered = self.rules.choices(self.view)
        match self._phase:
            case Attacking() | Quizzing():
                return []  # A number is a rival's, or may itself be the answer.
            case Acting() if not self.pilot.crashed:
                # In the sheet's order, allowed or not, so that each keeps its number.
                actions = [Act(each.name) for each in self.rules.setup.sheet(self.pilot).actions]
                return [*actions, *(move for move in offered if not isinstance(move, Act))]
            case Entering():
                return list(offered)
        # A ram that meets nobody, or a brake beyond an obstacle, is the same as a plot before it.
        by_outlook: dict[object, Move] = {}
        for move in (self.suggested, *offered):
            assert move is not None
            by_outlook.setdefault(self.rules.preview(self.view, [move]), move)
        return list(by_outlook.values())[1:]

    def read(self, text: str) -> Move:
        short = self._short(tidy(text))
        move = self._written(text) if short is None else short
        self.rules.check(self.race, self.seat, move)
        return move

    def _short(self, words: str) -> Move | None:
        if words == SUGGESTED and self.suggested is not None:
            return self.suggested
        if words.isdecimal() and self.numbered:
            keys = {str(number): move for number, move in enumerate(self.numbered, 1)}
            if words not in keys:
                cure = f"Type 1 to {len(keys)}, or a move in words"
                raise IllegalMove(f"there is no choice {quoted(words)}", cure)
            return keys[words]
        found = self._named(words)
        if len(found) > 1:
            meant = [quoted(self.rules.write_move(move)) for move in found]
            raise IllegalMove(f"{quoted(words)} starts {listed(meant)}", "Type more of it")
        return found[0] if found else None

    def _named(self, words: str) -> list[Move]:
        """Return the listed moves that the words start. A whole name means that one alone."""
        named: dict[str, Move] = {}
        match self._phase:
            case Quizzing(question=question):
                offered = self.rules.setup.pack.questions[question].offered
                named = {tidy(answer): Answer(index) for index, answer in enumerate(offered)}
                named |= {str(index + 1): Answer(index) for index in range(len(offered))}
            case Attacking(rivals=rivals):
                named = {f"{n.seat + 1} {p}": Attack(n.seat, p) for n in rivals for p in PARTS}
            case Acting():
                own = (move for move in self.numbered if isinstance(move, Act | Mend))
                named = {tidy(self.rules.write_move(move)): move for move in own}
        if words in named:
            return [named[words]]
        return [move for name, move in named.items() if name.startswith(words) and words != "pass"]

    def _written(self, text: str) -> Move:
        if isinstance(self._phase, Entering) and tidy(text).split()[0] not in ("enter", "build"):
            text = f"enter {text}"
        try:
            return self.rules.read_move(text)
        except IllegalMove as error:
            with suppress(IllegalMove):
                return self.rules.read_move(f"attack {text}")
            # The notation's own cure suits any sheet and any moment, unless it knew the first word.
            if error.cure.startswith("Write such as") or isinstance(self._phase, Entering):
                raise
            raise IllegalMove(error.problem, self._how().removesuffix(".")) from None

    def shown(self) -> RenderableType:
        return Group(self._rows(), Text(self._allowance() + self._how(), "italic"))

    def _allowance(self) -> str:
        if not isinstance(self.suggested, Plot):
            return ""
        rolled = self._phase.inches if isinstance(self._phase, Plotting) else self.pilot.dash
        build = self.rules.setup.build(self.pilot)
        turns = f"{count(build.turns, 'turn')}, checked if over {build.free_turn}°"
        turns = "jammed steering" if self.pilot.jammed else turns
        through = ", through any rival" * self.race.rolling(self.seat)
        return f"Drive {tape(rolled)}{through}, with {turns}. ? MOVE shows it first.\n"

    def _how(self) -> str:
        match self._phase:
            case Entering():
                return _ENTER
            case Quizzing():
                return "Type the answer's number, or pass."
            case Attacking(rivals=rivals):
                return f"Type pass, or a rival and {'/'.join(PARTS)}: {rivals[0].seat + 1} wheels."
            case _ if self.pilot.crashed:
                return "Right it: type s, a number, or such as: right facing 90 (0 is up)."
            case Acting():
                return "Type a number, an action's first letters, or s for the suggestion."
        return "Type s, a number, straight, or such as: left 30 at 4.5, brake at 9."

    def _rows(self) -> RenderableType:
        match self._phase:
            case Entering():
                return gallery_table(self.rules.setup.pack, numbered=True)
            case Quizzing(question=number):
                question = self.rules.setup.pack.questions[number]
                answers = [(str(n), answer) for n, answer in enumerate(question.offered, 1)]
                return table(("Type", question.ask), answers, figures=("Type",))
            case Attacking():
                return self._attacks(self._phase)
        keyed = [(str(number), move) for number, move in enumerate(self.numbered, 1)]
        if self.suggested in self.numbered:
            index = self.numbered.index(self.suggested)
            keyed[index] = f"{SUGGESTED} {index + 1}", self.numbered[index]
        elif self.suggested is not None:
            keyed.insert(0, (SUGGESTED, self.suggested))
        if isinstance(self._phase, Acting) and not self.pilot.crashed:
            headings = ("Type", "Action", "EP", "Dice", "Risk", "")
            rows = [(key, *self._action(move)) for key, move in keyed]
            return table(headings, rows, figures=("Type", "EP", "Dice", "Risk"))
        plots = [(key, *self._plot(move)) for key, move in keyed]
        return table(("Type", "Move", "Risk", ""), plots, figures=("Type", "Risk"))

    def _plot(self, move: Move) -> tuple[str, ...]:
        outlook = self.rules.preview(self.view, [move])
        risk = percent(outlook.risk) if outlook.risk else "-"
        return self.rules.write_move(move), risk, self.odds.notes(outlook)

    def _action(self, move: Move) -> tuple[str, ...]:
        setup = self.rules.setup
        for action in setup.sheet(self.pilot).actions:
            if move == Act(action.name):
                outlook = of_action(setup, self.race, self.seat, action)
                why = hindrance(setup, self.race, self.seat, action)
                risk = percent(outlook.risk) if outlook.risk and not why else "-"
                notes = f"not now: {why}" if why else self.odds.notes(outlook)
                return action.name, f"{outlook.energy:+}", str(outlook.dice), risk, notes
        written, risk, notes = self._plot(move)
        return written, "", "", risk, notes or "wins back the lost die"

    def _attacks(self, phase: Attacking) -> RenderableType:
        rows = []
        for near in phase.rivals:
            rival = f"{self.names[near.seat]}, {tape(near.gap / INCH)}"
            part, pilot = (
                self.odds.notes(self.rules.preview(self.view, [attack]))
                for attack in (Attack(near.seat, "wheels"), Attack(near.seat, "pilot"))
            )
            rows += [(str(near.seat + 1), rival, "any part", part), ("", "", "the pilot", pilot)]
        assert self.suggested is not None
        return Group(
            table(("#", "In reach", "At", ""), rows, figures=("#",)),
            Text(f"{SUGGESTED} is the suggestion: {self.rules.write_move(self.suggested)}"),
        )
