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
from pacenote.kit.printing.interface import Board, Part, PrintUI, Size
from pacenote.kit.printing.tiling import Disc, Tiling, joined, tiled, whole
from pacenote.web.printing import tiles
from pacenote.web.printing.lettering import lettering_of
from pacenote.web.templating import page, render

MOST_TILES = 400
"""At one go. A browser's print preview gives up long before the longest rally does."""
_USUAL_PLAYERS = 4


@dataclass(frozen=True)
class Order:
    """The address's query."""

    part: Annotated[list[str] | None, Query()] = None
    paper: Literal["a4", "letter"] = "a4"
    size: str = ""
    ink: Literal["colour", "saving"] = "colour"
    tiles: Literal["needed", "all"] = "needed"
    players: int | None = None
    picture: str = ""
    """A board's name, to get its drawing in place of the page."""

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

    def tilings(self, board: Board, sizes: Sequence[Size]) -> dict[Size, Tiling]:
        windows = {size: tiles.PAPERS[self.paper].window / size.scale for size in sizes}
        if self.tiles == "all":
            return {size: whole(board.extent, window) for size, window in windows.items()}
        needed = self.needed(board)
        return {size: joined(tiled(needed, window)) for size, window in windows.items()}

    def needed(self, board: Board) -> tuple[Disc, ...]:
        return board.needed + lettering_of(self.art(board), board.extent)

    def art(self, board: Board) -> str:
        if self.ink == "saving":
            return board.line_art()
        return board.whole_art() if board.whole_art and self.tiles == "all" else board.art()


class Offer(NamedTuple):
    name: str
    label: str
    pages: int
    chosen: bool


def _chosen(order: Order, ui: PrintUI, offered: Sequence[Board | Part]) -> set[str]:
    if order.part is None:
        return {each.name for each in offered if each.usual}
    known = [*(each.name for each in offered), *ui.part_names]
    # The form sends an empty name too, so that no ticks at all is not taken for the usual ones.
    for name in filter(None, order.part):
        if name not in known:
            raise BadInput(f"there is no part {quoted(name)} to print", nearest(name, known))
    return set(order.part)


def _drawing(order: Order, boards: Sequence[Board]) -> Response:
    named = {board.name: board for board in boards}
    if order.picture not in named:
        raise BadInput(f"there is no board {quoted(order.picture)}", nearest(order.picture, named))
    board = named[order.picture]
    drawn = svg.document(board.title, tiles.frame_of(board), order.art(board))
    return Response(drawn, media_type="image/svg+xml")


def _leaves(game: Game, order: Order, board: Board, size: Size, tiling: Tiling) -> Markup:
    paper = tiles.PAPERS[order.paper]
    board = board._replace(needed=order.needed(board))  # The targets keep off lettering too.
    address = "?" + urlencode({"picture": board.name, "ink": order.ink, "tiles": order.tiles})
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
    game: Game, order: Order, boards: Sequence[Board], parts: Sequence[Part], **context: object
) -> Response:
    if order.picture:
        return _drawing(order, boards)
    ui = game.ui.printing
    size, chosen = order.sized(ui), _chosen(order, ui, [*boards, *parts])

    tilings = {board.name: order.tilings(board, ui.sizes) for board in boards}

    def pages(board: Board, size: Size = size) -> int:
        return len(tilings[board.name][size].cells) + 1  # With its map.

    wanted = [board for board in boards if board.name in chosen]
    too_many = sum(map(pages, wanted)) > MOST_TILES
    printed = [] if too_many else wanted
    leaves = [_leaves(game, order, board, size, tilings[board.name][size]) for board in printed]
    rest = [part for part in parts if part.name in chosen]
    return page(
        "printing/page.html",
        game=game,
        ui=ui,
        order=order,
        size=size,
        papers=tiles.PAPERS,
        boards=[Offer(b.name, b.title, pages(b), b.name in chosen) for b in boards],
        parts=[Offer(p.name, p.label, p.pages, p.name in chosen) for p in parts],
        sizes=[(each, sum(pages(board, each) for board in wanted or boards)) for each in ui.sizes],
        too_many=MOST_TILES if too_many else 0,
        tiled=bool(printed),
        total=sum(map(pages, printed)) + sum(part.pages for part in rest),
        leaves=leaves + [part.leaves for part in rest],
        **context,
    )
