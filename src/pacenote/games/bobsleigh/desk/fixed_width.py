"""A report for an email has no line over 72 columns, and lines up wide characters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from pacenote.games.bobsleigh.desk.report import Section

WIDTH = 72
_GUTTER = "  "


def _wrap(text: str, width: int) -> list[str]:
    """`textwrap` counts characters, where a terminal counts cells."""
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines


def _table(section: Section) -> Iterator[str]:
    """Rich's tables would take seconds over a large field's thousands."""
    rows = [section.columns, *section.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + len(_GUTTER) * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    rows.insert(1, ["-" * width for width in widths])
    right = [column in section.figures for column in section.columns]
    for row in rows:
        for line in zip_longest(*map(_wrap, row, widths), fillvalue=""):
            yield _GUTTER.join(map(_pad, line, widths, right)).rstrip()


def _pad(text: str, width: int, right: bool) -> str:
    space = " " * (width - cell_len(text))
    return space + text if right else text + space


def _underlined(text: str, rule: str) -> Sequence[str]:
    lines = _wrap(text, WIDTH)
    return [*lines, rule * max(map(cell_len, lines))]


def fixed_width(title: str, sections: Iterable[Section]) -> str:
    lines = [*_underlined(title, "=")]
    for section in sections:
        heading = section.heading
        lines += ["", *(_wrap(heading, WIDTH) if section.minor else _underlined(heading, "="))]
        for paragraph in section.paragraphs:
            lines += _wrap(paragraph, WIDTH)
        if section.rows:
            lines += _table(section)
    return "\n".join(lines) + "\n"
