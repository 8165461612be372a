"""A game's `rules.md`, as the pages show it.

Our rulings are inside `<mark>`, or for a table or chapter `<div class="ours">`. `[R]` labels one.
"""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

from pacenote.kit.game import Game
from pacenote.kit.web.templating import has_file


class Rulebook(Struct, frozen=True):
    chapters: Sequence[Markup]
    body: Markup
    in_short: Markup
    """This is the first chapter, which is enough to start racing on."""


@cache
def rulebook(game: Game) -> Rulebook | None:
    if not has_file(game, "rules.md"):
        return None
    text = files(game.package).joinpath("ui", "rules.md").read_text(encoding="utf-8")
    html = MarkdownIt("commonmark").enable("table").render(text)
    in_short = re.split(r"<h2>.*?</h2>", html)[:2][-1]
    chapters: list[Markup] = []

    def anchored(heading: re.Match[str]) -> str:
        chapters.append(Markup(re.split(r" [(\[]", heading[1])[0]))
        return f'<h2 id="chapter-{len(chapters)}">{heading[1]}</h2>'

    html = re.sub(r"<h2>(.*?)</h2>", anchored, html)
    html = re.sub(r"\[R([:,][^\]]*)?\]", r'<small class="ruling"><b>our ruling</b>\1</small>', html)
    return Rulebook(chapters, Markup(html), Markup(in_short))
