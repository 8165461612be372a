"""A game's `rules.md`, as the pages show it.

Our rulings are inside `<mark>`, or for a table or chapter `<div class="ours">`. `[R]` labels one.
"""

import re
from collections.abc import Sequence
from importlib.resources import files

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

from pacenote.core.language import ENGLISH, cached_per_language, language, tr
from pacenote.kit.game import Game
from pacenote.kit.web.templating import has_file


class Rulebook(Struct, frozen=True):
    chapters: Sequence[Markup]
    body: Markup
    in_short: Markup
    """This is the first chapter, which is enough to start racing on."""
    language: str


@cached_per_language(64)
def rulebook(game: Game) -> Rulebook | None:
    """Return the rules from `rules.<code>.md` if the game has them so, and otherwise in English."""
    own = has_file(game, name := f"rules.{language().code}.md")
    if not has_file(game, name := name if own else "rules.md"):
        return None
    text = files(game.package).joinpath("ui", name).read_text(encoding="utf-8")
    html = MarkdownIt("commonmark").enable("table").render(text)
    in_short = re.split(r"<h2>.*?</h2>", html)[:2][-1]
    chapters: list[Markup] = []

    def anchored(heading: re.Match[str]) -> str:
        chapters.append(Markup(re.split(r" [(\[]", heading[1])[0]))
        return f'<h2 id="chapter-{len(chapters)}">{heading[1]}</h2>'

    html = re.sub(r"<h2>(.*?)</h2>", anchored, html)
    ruling = f'<small class="ruling"><b>{tr("our ruling")}</b>'
    html = re.sub(r"\[R(\s?[:,][^\]]*)?\]", lambda note: f"{ruling}{note[1] or ''}</small>", html)
    return Rulebook(chapters, Markup(html), Markup(in_short), (language() if own else ENGLISH).tag)
