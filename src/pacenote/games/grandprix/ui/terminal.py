from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pacenote.core.chance import percent
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import SPEED_NAMES, where
from pacenote.games.grandprix.preview import Outlook
from pacenote.games.grandprix.rules.order import up_next
from pacenote.games.grandprix.rules.winning import ranking
from pacenote.games.grandprix.state import State, View
from pacenote.games.grandprix.ui.guidance import advice, obstacle
from pacenote.games.grandprix.ui.terminal_track import markers_ahead, track_strip
from pacenote.kit.terminal.screen import Screen, heading


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, pad_edge=False, header_style="dim")


class GrandPrixScreen(Screen[GrandPrix]):
    help = (
        ("high, h", "move the higher die at High Speed"),
        ("controlled, c", "move the lower die at Controlled Speed"),
        ("", "On the track: #1 is a car, front of the queue on top; ! a marker; H, C the Sticker"),
    )

    def board(self, view: View, width: int) -> RenderableType:
        race, setup = view.race, self.rules.setup
        outlooks = self.rules.outlooks(race)
        return Group(
            heading(f"{setup.track.name}, round {race.round}"),
            track_strip(setup, race, outlooks, width),
            markers_ahead(setup, race),
            Text(),
            self._field(race),
            Text(),
            self.choices(view),
            Text(advice(race, *outlooks) if outlooks else "", "italic"),
        )

    def _field(self, race: State) -> Table:
        table, following = _table("Car", "Driver", "At", "Control", ""), up_next(race)
        for seat, reason in ranking(race):
            turn = "to move" if seat in race.to_move else "has moved"
            turn = {following: "goes next", race.driver: "driving"}.get(seat, reason or turn)
            table.add_row(
                f"#{seat + 1}",
                Text(self.names[seat]),
                where(race.spaces[seat], self.rules.setup.length),
                str(race.control[seat]),
                turn,
                style="bold" if seat == race.driver else "dim" if reason else "",
            )
        return table

    def choices(self, view: View) -> RenderableType:
        table = _table("Type", "Die", "Sticker", "Arrive", "Stopped", "Crash", "On the way")
        for each in self.rules.outlooks(view.race):
            table.add_row(
                Text(each.speed, "bold"),
                str(each.spaces),
                where(each.sticker, self.rules.setup.length),
                *map(percent, (each.arrives, each.stopped, each.crashes)),
                Text(self._way(each)),
            )
        return table

    def _way(self, outlook: Outlook) -> str:
        notes = [obstacle(met, self.names) for met in outlook.way] or ["open track"]
        if outlook.wins:
            notes.append(f"{percent(outlook.wins)} to win")
        if outlook.beaten:
            notes.append(f"{percent(outlook.beaten)} to push a rival over the line")
        return "; ".join(notes)

    def read_plan(self, view: View, text: str) -> list[Speed]:
        """A die's number will do for its speed, since the two dice differ."""
        by_die = {str(each.spaces): each.speed for each in self.rules.outlooks(view.race)}
        speed = by_die.get(text.strip()) or self.rules.read_move(text)
        self.rules.choosing(view.race, view.seat, speed)
        return [speed]

    def preview(self, view: View, text: str) -> str:
        it = self.rules.preview(view, self.read_plan(view, text))
        return (
            f"{it.spaces} at {SPEED_NAMES[it.speed]} ({self._way(it)}): "
            f"{percent(it.arrives)} to arrive, {percent(it.stopped)} to be stopped short, "
            f"{percent(it.crashes)} to crash, {percent(it.loses_control)} to lose Control."
        )

    def warning(self, view: View, plan: Sequence[Speed]) -> str:
        doomed = self.rules.preview(view, plan).crashes > 0.5
        return "At that speed a crash is more likely than not." if doomed else ""
