"""Matplotlib's charts, as SVG that may stand in a page: no styles, and the page's own colours."""

import io
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from threading import Lock
from typing import Any
from xml.etree import ElementTree

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from pacenote.analysis.evidence import quantile
from pacenote.analysis.report.facts import Habit, Share

# These only stand for classes, which the stylesheet colours for light and dark.
_INK, _BAR, _HOT, _RULE = "#010101", "#020202", "#030303", "#040404"
_CLASSES = {_INK: "ink", _BAR: "bar", _HOT: "hot", _RULE: "rule"}
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pacenote",
    "text.parse_math": False,
    "font.size": 11,
    "axes.edgecolor": _RULE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _RULE,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}
_WIDTH = 4.6
_LONGEST_LABEL = 32
_MOST_BINS = 30
_ROUND = (1, 2, 5, 10)
_DRAWING = Lock()
"""Matplotlib's settings are shared by every thread."""


@contextmanager
def _axes(height: float) -> Iterator[Axes]:
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", "Glyph")  # The reader's own fonts draw the text.
        yield Figure((_WIDTH, height), layout="constrained").subplots()


def _rows(axes: Axes, names: Sequence[str], label: str) -> None:
    cut = [n if len(n) <= _LONGEST_LABEL else n[: _LONGEST_LABEL - 1] + "…" for n in names]
    axes.set_yticks(range(len(names)), cut)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(length=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.set_xlabel(label)
    axes.grid(axis="x")


def shares(rows: Sequence[Share], label: str) -> str:
    """Draw bars with their intervals, against a dashed line for what luck alone would give."""
    with _axes(0.75 + 0.36 * len(rows)) as axes:
        places, values = range(len(rows)), [row.rate.value for row in rows]
        axes.barh(places, values, 0.62, color=[_HOT if row.lean else _BAR for row in rows])
        below = [row.rate.value - row.rate.low for row in rows]
        above = [row.rate.high - row.rate.value for row in rows]
        axes.errorbar(values, places, xerr=(below, above), fmt="none", ecolor=_INK, lw=1.6)
        if rows[0].fair:
            axes.axvline(rows[0].fair, color=_INK, linestyle=(0, (3, 3)), linewidth=1)
        beside = axes.get_yaxis_transform()
        for place, row in enumerate(rows):
            mark = {1: " ▲", -1: " ▼", 0: ""}[row.lean]
            axes.text(1.02, place, f"{row.rate.value:.0%}{mark}", va="center", transform=beside)
        axes.set_xlim(0, min(1, 1.1 * max(max(row.rate.high, row.fair or 0) for row in rows)))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=_ROUND))
        _rows(axes, [row.name for row in rows], label)
        return _svg(axes, f"{label}: " + ", ".join(f"{r.name} {r.rate.value:.0%}" for r in rows))


def habits(rows: Sequence[Habit]) -> str:
    label = "Taken when offered"
    with _axes(0.75 + 0.27 * len(rows)) as axes:
        values = [row.taken / row.offered for row in rows]
        axes.barh(range(len(rows)), values, 0.62, color=_BAR)
        beside = axes.get_yaxis_transform()
        for place, (row, value) in enumerate(zip(rows, values, strict=True)):
            words = "never" if not value else "<1%" if value < 0.01 else f"{value:.0%}"
            weight = "bold" if row.shunned else "normal"
            axes.text(1.02, place, words, va="center", transform=beside, weight=weight)
        axes.set_xlim(0, 1)
        axes.set_xticks([0, 0.5, 1])
        _rows(axes, [row.name for row in rows], label)
        return _svg(axes, "How often the best bot takes each choice. The table has the figures.")


def histogram(
    counts: Counter[Any], label: str, grain: float = 1, write: Callable[[float], str] | None = None
) -> str:
    """Draw values that are multiples of `grain`. The last bar takes in any stragglers."""
    least, most = min(counts), max(counts)
    usual = quantile(counts, 0.75) - quantile(counts, 0.25)
    top = min(most, quantile(counts, 0.75) + max(4 * usual, 10 * grain))
    width = ceil((round((top - least) / grain) + 1) / _MOST_BINS)
    bars: Counter[int] = Counter()
    for value, races in counts.items():
        bars[round((min(value, top) - least) / grain) // width] += races
    with _axes(2.3) as axes:
        middles = [least + (bar * width + (width - 1) / 2) * grain for bar in sorted(bars)]
        heights = [bars[bar] / counts.total() for bar in sorted(bars)]
        axes.bar(middles, heights, 0.88 * width * grain, color=_BAR)
        ticks = MaxNLocator(5 if write else 8, steps=_ROUND, integer=grain == 1, min_n_ticks=1)
        axes.xaxis.set_major_locator(ticks)
        if write:
            axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: write(value)))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=_ROUND))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.set_xlabel(label + " (last bar: or more)" * (top < most))
        axes.set_ylabel("Races")
        axes.tick_params(length=0, pad=7)
        axes.grid(axis="y")
        told = write or str
        return _svg(axes, f"{label}: from {told(least)} to {told(most)}")


def _svg(axes: Axes, description: str) -> str:
    text = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.savefig(text, format="svg", transparent=True)
    root = ElementTree.fromstring(text.getvalue())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        _restyle(element)
    # Nothing is drawn outside its axes, and without clips no two charts share an id.
    for unwanted in (*root.findall("metadata"), *root.findall("defs")):
        root.remove(unwanted)
    root.attrib = {"viewBox": root.attrib["viewBox"], "class": "chart", "role": "img"}
    root.set("aria-label", description)
    return ElementTree.tostring(root, "unicode")


def _restyle(element: ElementTree.Element) -> None:
    """The server's pages allow no `style`, so it becomes attributes and classes."""
    for unwanted in ("id", "clip-path"):
        element.attrib.pop(unwanted, None)
    classes = []
    for rule in filter(str.strip, element.attrib.pop("style", "").split(";")):
        name, _, value = map(str.strip, rule.partition(":"))
        if value in _CLASSES:
            classes.append(f"{name}-{_CLASSES[value]}")
        elif name != "font-family":
            element.set(name, value)
    if classes:
        element.set("class", " ".join(classes))
