"""What was asked for, and the page that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import Query, Response
from markupsafe import Markup

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.kit import svg
from pacenote.kit.game import Game
from pacenote.kit.printing.interface import Part, PrintedBoard, PrintUI, Size
from pacenote.kit.printing.tiling import Disc, Tiling, joined, tiled, whole
from pacenote.kit.web.browser import offered
from pacenote.web.printing import tiles
from pacenote.web.printing.lettering import lettering_of
from pacenote.web.templating import page, render

MOST_TILES = 400
"""So many print at one go. A browser's preview gives up long before the longest rally does."""
_USUAL_PLAYERS = 4


@dataclass(frozen=True)
class PrintSettings:
    """This is the address's query."""

    part: Annotated[list[str] | None, Query()] = None
    paper: Literal["a4", "letter"] = "a4"
    size: str = ""
    ink: Literal["colour", "saving"] = "colour"
    tiles: Literal["needed", "all"] = "needed"
    players: int | None = None
    picture: str = ""
    """It names a board, to get its drawing in place of the page."""

    def sized(self, ui: PrintUI) -> Size:
        sizes = {size.name: size for size in ui.sizes}
        if self.size and self.size not in sizes:
            raise BadInput(f"there is no size {quoted(self.size)}", nearest(self.size, sizes))
        return sizes.get(self.size, ui.sizes[0])

    def blank_names(self, ui: PrintUI) -> list[str]:
        if not ui.players:
            return []
        players = _USUAL_PLAYERS if self.players is None else self.players
        if players not in ui.players:
            cure = f"Choose from {ui.players[0]} to {ui.players[-1]}"
            raise BadInput(f"this kit is not printed for {quoted(players)} players", cure)
        return [""] * players

    def tilings(self, board: PrintedBoard, sizes: Sequence[Size]) -> dict[Size, Tiling]:
        windows = {size: tiles.PAPERS[self.paper].window / size.scale for size in sizes}
        if self.tiles == "all":
            return {size: whole(board.extent, window) for size, window in windows.items()}
        needed = self.needed(board)
        return {size: joined(tiled(needed, window)) for size, window in windows.items()}

    def needed(self, board: PrintedBoard) -> tuple[Disc, ...]:
        return board.needed + lettering_of(self.art(board), board.extent)

    def art(self, board: PrintedBoard) -> str:
        if self.ink == "saving":
            return board.line_art()
        return board.whole_art() if board.whole_art and self.tiles == "all" else board.art()


class Checkbox(NamedTuple):
    name: str
    label: str
    pages: int
    chosen: bool


def _chosen(
    settings: PrintSettings, ui: PrintUI, offered: Sequence[PrintedBoard | Part]
) -> set[str]:
    if settings.part is None:
        return {each.name for each in offered if each.usual}
    known = [*(each.name for each in offered), *ui.part_names]
    # The form sends an empty name too, so that no ticks at all is not taken for the usual ones.
    for name in filter(None, settings.part):
        if name not in known:
            raise BadInput(f"there is no part {quoted(name)} to print", nearest(name, known))
    return set(settings.part)


def _drawing(settings: PrintSettings, boards: Sequence[PrintedBoard]) -> Response:
    named = {board.name: board for board in boards}
    if settings.picture not in named:
        raise BadInput(
            f"there is no board {quoted(settings.picture)}", nearest(settings.picture, named)
        )
    board = named[settings.picture]
    drawn = svg.document(board.title, tiles.frame_of(board), settings.art(board))
    return Response(drawn, media_type="image/svg+xml")


def _pages(
    game: Game, settings: PrintSettings, board: PrintedBoard, size: Size, tiling: Tiling
) -> Markup:
    paper = tiles.PAPERS[settings.paper]
    board = board._replace(needed=settings.needed(board))  # The targets keep off lettering too.
    address = "?" + urlencode({"picture": board.name, "ink": settings.ink, "tiles": settings.tiles})
    return render(
        "printing/board.html",
        game=game,
        board=board,
        size=size,
        paper=paper,
        tiling=tiling,
        map=tiles.assembly_map(board, address, tiling),
        tiles=[tiles.tile(board, address, tiling, cell, paper) for cell in tiling.cells],
    )


def answer(
    game: Game,
    settings: PrintSettings,
    boards: Sequence[PrintedBoard],
    parts: Sequence[Part],
    **context: object,
) -> Response:
    if settings.picture:
        return _drawing(settings, boards)
    ui = offered(game.ui.printing)
    size, chosen = settings.sized(ui), _chosen(settings, ui, [*boards, *parts])

    tilings = {board.name: settings.tilings(board, ui.sizes) for board in boards}

    def pages(board: PrintedBoard, size: Size = size) -> int:
        return len(tilings[board.name][size].cells) + 1  # With its map.

    wanted = [board for board in boards if board.name in chosen]
    too_many = sum(map(pages, wanted)) > MOST_TILES
    printed = [] if too_many else wanted
    leaves = [_pages(game, settings, board, size, tilings[board.name][size]) for board in printed]
    rest = [part for part in parts if part.name in chosen]
    return page(
        "printing/page.html",
        game=game,
        ui=ui,
        settings=settings,
        size=size,
        papers=tiles.PAPERS,
        boards=[Checkbox(b.name, b.title, pages(b), b.name in chosen) for b in boards],
        parts=[Checkbox(p.name, p.label, p.pages, p.name in chosen) for p in parts],
        sizes=[(each, sum(pages(board, each) for board in wanted or boards)) for each in ui.sizes],
        too_many=MOST_TILES if too_many else 0,
        tiled=bool(printed),
        total=sum(map(pages, printed)) + sum(part.pages for part in rest),
        leaves=leaves + [part.leaves for part in rest],
        **context,
    )
