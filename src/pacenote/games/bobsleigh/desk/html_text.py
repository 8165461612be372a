"""This finds the text of an HTML message, as its sender saw it."""

import re
from collections import Counter
from html.parser import HTMLParser

_BLOCKS = ("p", "div", "li", "tr", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "hr")
_EMPTY = ("br", "hr", "img", "meta", "link", "col", "input", "wbr")
_EFFECTS = {
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("head", "style", "script", "title"), "hidden"),
    **dict.fromkeys(("td", "th"), "cell"),
}


class _Text(HTMLParser):
    """Unlike converters to Markdown, it adds no marks but those of quoting."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self.struck: list[str] = []
        self.open: list[tuple[str, str]] = []
        self.inside: Counter[str] = Counter()
        styled = re.findall(r"\.([\w-]{1,40})\s?\{[^{}]{0,500}?line-through", html)
        self.striking = set(styled)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        style, classes = (dict(attrs).get(key) or "" for key in ("style", "class"))
        struck = "line-through" in style.lower() or self.striking.intersection(classes.split())
        # Word puts a paragraph in every cell, and a row of those is still one line.
        in_row = self.inside["cell"] and self.lines[-1][-1:] in ([], ["\t"])
        if tag == "br" or (tag in _BLOCKS and self.lines[-1] and not in_row):
            self.lines.append([])
        if tag == "body":
            self.handle_endtag("head")
        if tag not in _EMPTY:
            self.open.append((tag, "struck" if struck else _EFFECTS.get(tag, "")))
            self.inside.update(self.open[-1])

    def handle_endtag(self, tag: str) -> None:
        depth = self.inside[tag]
        while depth and self.inside[tag] == depth:
            self.inside.subtract(self.open.pop())
        if tag in ("td", "th"):
            self._add("\t")
        elif tag in _BLOCKS and self.lines[-1] and (tag == "tr" or not self.inside["cell"]):
            self.lines.append([])

    def _add(self, text: str) -> None:
        if not self.lines[-1] and text.strip(" ") and self.inside["blockquote"]:
            self.lines[-1].append("> ")
        if text.strip(" ") or self.lines[-1][-1:] not in ([], ["\t"]):
            self.lines[-1].append(text)

    def handle_data(self, data: str) -> None:
        if self.inside["struck"]:
            self.struck += [" ".join(data.split())] * (not self.inside["blockquote"])
        elif not self.inside["hidden"]:
            for number, line in enumerate(data.split("\n") if self.inside["pre"] else [data]):
                self.lines += [[]] * bool(number)
                self._add(re.sub(r"\s+", " ", line))


def html_text(html: str) -> tuple[str, list[str]]:
    """Return the text that stands, and each piece that the sender struck out."""
    parser = _Text(html)
    parser.feed(html)
    parser.close()
    return "\n".join(map("".join, parser.lines)), list(filter(None, parser.struck))
