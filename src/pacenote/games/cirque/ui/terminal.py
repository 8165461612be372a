"""Le Grand Cirque's screen for `pacenote play`."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from pacenote.core.wording import sentence
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Enter, Move, Plot
from pacenote.games.cirque.outlook import AttackOutlook, PlotOutlook
from pacenote.games.cirque.phases import Entering, Quizzing
from pacenote.games.cirque.state import View
from pacenote.games.cirque.ui.guidance import CATEGORIES, SIZES
from pacenote.games.cirque.ui.terminal_choices import Menu
from pacenote.games.cirque.ui.terminal_gallery import gallery_table, kind
from pacenote.games.cirque.ui.terminal_map import KEY, arrow, close_up, whole_table
from pacenote.games.cirque.ui.terminal_sheets import field_table, sheet_lines
from pacenote.kit.terminal.screen import Screen, heading


class CirqueScreen(Screen[Cirque]):
    help = (
        ("s", "make the suggested move; * on the map"),
        ("2, steam a", "pick by number, or an action by its start"),
        ("straight", "drive the whole roll without turning"),
        ("left 30 at 4.5, r45 at 8", "turn so many degrees, so many inches along"),
        ("..., brake at 12", "stop short, for 1 EP"),
        ("..., ram", "ram a rival in the way, rather than brake"),
        ("manhandle 3 toward 90 facing 45", "push it, as an action; 0 is up, 90 is right"),
        ("3 wheels, pass", "attack rival 3, or do not"),
        ("map, field, gallery", "show the table, the order, the conveyances"),
    )

    def __init__(self, rules: Cirque, names: Sequence[str]) -> None:
        super().__init__(rules, names)
        self._latest: Menu | None = None
        self._width = 80
        self._key_shown = False

    def _menu(self, view: View) -> Menu:
        """The menu is kept, so that the suggestion that is played is the one that was shown."""
        if self._latest is None or self._latest.view != view:
            self._latest = Menu(self.rules, self.names, view)
        return self._latest

    def board(self, view: View, width: int) -> RenderableType:
        menu, race, self._width = self._menu(view), view.race, width
        if isinstance(race.phase, Entering):
            return Group(heading(f"A conveyance for {self.names[menu.seat]}"), menu.shown())
        if isinstance(race.phase, Quizzing):
            return Group(heading("Johnny Lightning asks"), menu.shown())
        turn = f"{'Lightning turn' if race.lightning else 'Turn'} {race.turn}"
        key = [] if self._key_shown else [Text(KEY, "dim")]
        self._key_shown = True
        return Group(
            heading(f"{turn}, wind toward {race.wind} {arrow(race.wind)}"),
            self._close_up(menu, menu.suggested),
            *key,
            sheet_lines(self.rules, race, menu.seat, self.names[menu.seat]),
            menu.shown(),
        )

    def _close_up(self, menu: Menu, move: Move | None) -> Text:
        outlook = self.rules.preview(menu.view, [move]) if isinstance(move, Plot) else None
        survey = outlook.survey if isinstance(outlook, PlotOutlook) else None
        return close_up(self.rules, menu.race, menu.seat, self._width, survey)

    def page(self, view: View, words: Sequence[str], width: int) -> RenderableType | None:
        assert view.seat is not None
        match words:
            case ["map"]:
                return Group(whole_table(self.rules, view.race, view.seat, width), Text(KEY, "dim"))
            case ["field"]:
                return field_table(self.rules, view.race, self.names)
            case ["gallery"]:
                entering = isinstance(view.race.phase, Entering)
                return gallery_table(self.rules.setup.pack, numbered=entering)
        return None

    def choices(self, view: View) -> RenderableType:
        return self._menu(view).shown()

    def read_plan(self, view: View, text: str) -> list[Move]:
        return [self._menu(view).read(text)]

    def preview(self, view: View, text: str) -> RenderableType:
        menu = self._menu(view)
        move = menu.read(text)
        if isinstance(move, Enter):
            own = move.conveyance
            return f"{own.name}, {kind(own)}: {SIZES[own.size]}. {CATEGORIES[own.category]}"
        odds = menu.odds.in_full(self.rules.preview(view, [move]))
        told = f"{sentence(self.rules.write_move(move))}: {odds}."
        return Group(self._close_up(menu, move), Text(told)) if isinstance(move, Plot) else told

    def warning(self, view: View, plan: Sequence[Move]) -> str:
        match self.rules.preview(view, plan):
            case PlotOutlook(ram=ram) if ram and ram.cad:
                cad = ram.cad
            case AttackOutlook(cad=deed) if deed:
                cad = deed
            case _:
                return ""
        return "If a referee sees this, you are disqualified." * bool(cad.disqualifies and cad.seen)
