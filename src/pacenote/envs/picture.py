"""A race as pixels: the page's own board and pieces, as a spectator sees them."""

from functools import lru_cache
from html.parser import HTMLParser
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from resvg_py import svg_to_bytes

from pacenote.core.match import Match
from pacenote.kit.registry import game_of
from pacenote.kit.web.table import BoardArt

SIZE = 960, 640
"""It is the same for every board, so that a race's frames make one film."""


class _Pieces(HTMLParser):
    """This writes an overlay's pieces as XML, less what only its style sheet would paint."""

    def __init__(self) -> None:
        super().__init__()
        self.xml = ""
        self._kept = [False]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        styled = "class" in given and "fill" not in given
        self._kept.append("data-piece" in given or (self._kept[-1] and not styled))
        if self._kept[-1]:
            self.xml += f"<{tag}{''.join(f' {k}={quoteattr(v)}' for k, v in given.items())}>"

    def handle_endtag(self, tag: str) -> None:
        if self._kept.pop():
            self.xml += f"</{tag}>"

    def handle_data(self, data: str) -> None:
        if self._kept[-1]:
            self.xml += escape(data)


def _painted(board: BoardArt, content: str, background: str | None = None) -> Image.Image:
    frame = f'width="{SIZE[0]}" height="{SIZE[1]}" viewBox="0 0 {board.width} {board.height}"'
    document = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{content}</svg>'
    png = svg_to_bytes(document, background=background, sans_serif_family="DejaVu Sans")
    return Image.open(BytesIO(png)).convert("RGBA")


@lru_cache(maxsize=8)
def _backdrop(board: BoardArt) -> Image.Image:
    return _painted(board, board.art, board.ground)


def picture(match: Match) -> NDArray[np.uint8]:
    ui, view = game_of(match).ui.table, match.view(None)
    board = ui.board(match, view)
    pieces = _Pieces()
    pieces.feed(str(ui.scene(match, view, ()).overlay))  # As Markup it would escape itself.
    frame = Image.alpha_composite(_backdrop(board), _painted(board, pieces.xml))
    return np.array(frame.convert("RGB"))
