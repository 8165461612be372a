"""These functions write the report in each format. In all of them a name stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.names import spreadsheet_cell
from pacenote.games.bobsleigh.desk.fixed_width import fixed_width
from pacenote.games.bobsleigh.desk.report import Report, Section, numbers
from pacenote.games.bobsleigh.notation import write_line, write_orders, write_time
from pacenote.games.bobsleigh.rules.standings import Placing

_STYLE = """
:root { color-scheme: light dark; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.45 sans-serif; }
h1, h2, h3, p { overflow-wrap: anywhere; }
h2 { margin-top: 2rem; border-bottom: 2px solid #2b7bb9; }
section { break-inside: avoid; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #8886; text-align: left; }
.figure { text-align: right; }
"""
_CORNER_FACTS = ("best line", "covers", "distance", "carried", "adjustment", "seconds", "fixed")


def _inert(text: str) -> str:
    """Use entities for HTML's marks, as some Markdown readers let a backslashed tag through."""
    return escape(re.sub(r"[\\`*_\[\]|~#$@]|:(?=/)", r"\\\g<0>", text), quote=False)


def _markdown(report: Report) -> str:
    blocks = [f"# {_inert(report.title)}"]
    for section in report.sections():
        blocks.append(f"{'###' if section.minor else '##'} {_inert(section.heading)}")
        blocks += map(_inert, section.paragraphs)
        if section.rows:
            rule = ["--:" if column in section.figures else "---" for column in section.columns]
            rows = (section.columns, rule, *section.rows)
            blocks.append("\n".join(f"| {' | '.join(map(_inert, row))} |" for row in rows))
    return "\n\n".join(blocks) + "\n"


def _html_row(section: Section, row: Sequence[str], tag: str) -> str:
    marks = (' class="figure"' * (column in section.figures) for column in section.columns)
    cells = (f"<{tag}{mark}>{escape(cell)}</{tag}>" for mark, cell in zip(marks, row, strict=True))
    return f"<tr>{''.join(cells)}</tr>"


def html_sections(sections: Iterable[Section], level: int = 2) -> str:
    lines = []
    for section in sections:
        tag = f"h{level + section.minor}"
        lines.append(f"<section>\n<{tag}>{escape(section.heading)}</{tag}>")
        lines += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
        if section.rows:
            lines.append('<div class="scroll" tabindex="0"><table>')
            lines.append(f"<thead>{_html_row(section, section.columns, 'th')}</thead><tbody>")
            lines += [_html_row(section, row, "td") for row in section.rows]
            lines.append("</tbody></table></div>")
        lines.append("</section>")
    return "\n".join(lines)


def _html(report: Report) -> str:
    title = escape(report.title)
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>\n"
        f"<h1>{title}</h1>\n{html_sections(report.sections())}\n</main>\n</body>\n</html>\n"
    )


def _corner_cells(report: Report, row: Placing) -> Iterator[object]:
    descent = row.bob.descent_in(report.run)
    for index in range(len(report.corners)):
        yield write_line(report.state.lines[-1][index]) if report.run else ""
        if descent and index < len(descent.corners):
            taken = descent.corners[index]
            yield from (numbers(taken.covered), taken.distance, taken.carried)
            yield "crash" if taken.crash else taken.adjustment
            yield "" if taken.crash and not descent.time else write_time(taken.time)
        else:
            yield from [""] * 5
        yield numbers(row.bob.fixed[index])


def _csv(report: Report) -> str:
    """Write one row for each bob, so that a spreadsheet can sort it."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    heads = "run place player bob seconds total_seconds nmr note amended_runs orders push next_push"
    corners = [
        f"{number} {corner.name} {fact}"
        for number, corner in enumerate(report.corners, 1)
        for fact in _CORNER_FACTS
    ]
    writer.writerow([*heads.split(), "deadline", *corners])
    amended: dict[tuple[int, int], list[int]] = {}
    for run, seat, bob in report.corrections:
        amended.setdefault((seat, bob), []).append(run)
    for row in report.placings:
        descent = row.bob.descent_in(report.run)
        writer.writerow(
            [
                report.run,
                report.place(row),
                spreadsheet_cell(report.match.names[row.seat]),
                row.bob.number,
                write_time(descent.time) if descent and descent.time else "",
                "" if row.out else write_time(row.bob.total),
                "yes" if descent and descent.nmr else "no",
                report.note(row),
                numbers(amended.get((row.seat, row.bob.number), ())),
                spreadsheet_cell(write_orders(descent.orders)) if descent else "",
                write_time(descent.push) if descent else "",
                "" if row.out or report.final else report.next_push(row),
                spreadsheet_cell(report.deadline),
                *_corner_cells(report, row),
            ]
        )
    return text.getvalue()


class Format(NamedTuple):
    label: str
    suffix: str
    media_type: str
    write: Callable[[Report], str]
    mark: str = ""
    """This is what a file of it starts with. Without one, Excel takes UTF-8 for Windows-1252."""


FORMATS = {
    "text": Format("Text", "txt", "text/plain", lambda r: fixed_width(r.title, r.sections())),
    "md": Format("Markdown", "md", "text/markdown", _markdown),
    "html": Format("HTML", "html", "text/html", _html),
    "csv": Format("CSV", "csv", "text/csv", _csv, "\ufeff"),
}


def find_format(name: str) -> Format:
    for key, each in FORMATS.items():
        if name.casefold() in (key, each.suffix, each.label.casefold()):
            return each
    raise BadInput(f"there is no format {quoted(name)}", nearest(name, FORMATS))
