"""Finds a drawing's lettering, so that none of it runs off the printed tiles."""

import re
from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, radians
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from pacenote.kit import svg
from pacenote.kit.printing.tiling import Disc

_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class _Pen(NamedTuple):
    origin: complex = 0j
    heading: complex = 1
    anchor: str = "start"


@lru_cache(maxsize=32)
def lettering_of(art: str, extent: complex) -> tuple[Disc, ...]:
    """Give discs that cover every text with a margin, and any box of the class `legend`."""
    discs = _discs(fromstring(svg.tag("g", art)), _Pen())
    return tuple((_kept_in(centre, radius, extent), radius) for centre, radius in discs)


def _kept_in(centre: complex, radius: float, extent: complex) -> complex:
    x = min(max(centre.real, radius), extent.real - radius)
    return complex(x, min(max(centre.imag, radius), extent.imag - radius))


def _discs(element: Element, pen: _Pen) -> Iterator[Disc]:
    if element.tag == "g":
        pen = _within(element, pen)
        for child in element:
            yield from _discs(child, pen)
    elif element.tag == "text":
        pen = _within(element, pen)
        x, y, size = (float(element.attrib[key]) for key in ("x", "y", "font-size"))
        width = float(element.get("textLength", svg.widest(element.text or "", size)))
        start = complex(x - width * _LEFT_OF_ANCHOR[pen.anchor], y - size * svg.BASELINE)
        yield from _along(start, width, size, pen)
    elif element.get("class") == "legend":
        x, y, width, height = (float(element.attrib[key]) for key in ("x", "y", "width", "height"))
        yield from _along(complex(x, y + height / 2), width, height / 2, pen)


def _along(start: complex, length: float, radius: float, pen: _Pen) -> Iterator[Disc]:
    steps = ceil(length / max(radius, 1)) or 1
    for step in range(steps + 1):
        yield pen.origin + pen.heading * (start + length * step / steps), radius * abs(pen.heading)


def _within(element: Element, pen: _Pen) -> _Pen:
    origin, heading, anchor = pen
    for kind, given in re.findall(r"(\w+)\(([^)]*)\)", element.get("transform", "")):
        figures = [float(each) for each in given.split()]
        if kind == "translate":
            origin += heading * complex(*figures)
        elif kind == "rotate":
            heading *= rect(1, radians(figures[0]))
        elif kind == "scale":
            heading *= figures[0]
    return _Pen(origin, heading, element.get("text-anchor", anchor))
