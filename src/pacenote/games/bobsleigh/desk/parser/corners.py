"""This finds where one corner's orders end and the next one's begin.

A comma, a line's end or a space after a number may part two corners, or two numbers of one.
Each way is tried, and orders stand only if one way alone gives the course's corners.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from pacenote.games.bobsleigh.desk.parser.tokens import Token

_GAPS = ("space", "joint", "glue", "newline", "comma", "bar")
"""The weakest comes first."""


@dataclass
class ParsedCorner:
    """This is one corner's orders, as written."""

    offset: int
    labels: list[Token] = field(default_factory=list)
    digits: str = ""
    line: str = ""
    dash: bool = False

    @property
    def repeats(self) -> bool:
        return len(set(self.digits)) < len(self.digits)


Corners = list[ParsedCorner]
Parted = Sequence[tuple[str, Token]]
"""Each word follows the strongest gap that stands before it."""


def _parted(words: Sequence[Token]) -> Parted:
    parted, gap = [], "space"
    for word in words:
        if word.kind in _GAPS:
            gap = max(gap, word.kind, key=_GAPS.index)
        else:
            parted.append((gap, word))
            gap = "space"
    return parted


def _line_comes_first(parted: Parted, index: int, ends: Collection[str]) -> bool:
    """Return whether the line's word at `index` leads its numbers, as in `| tight 2 5 |`."""
    if index and parted[index][0] == "space" and parted[index - 1][1].kind in ("line", "numbers"):
        return False
    for gap, word in parted[index + 1 :]:
        if gap in ends or word.kind in ("label", "named"):
            break
        if word.kind != "numbers":
            return False
    return index + 1 < len(parted) and parted[index + 1][0] == "space"


def _split(parted: Parted, ends: Collection[str]) -> Corners:
    corners: Corners = []
    closed = True
    for index, (gap, word) in enumerate(parted):
        last = corners[-1] if corners else None
        begun = last is not None and bool(last.digits or last.line or last.dash)
        if word.kind in ("label", "named"):
            new = begun or gap in ("bar", "newline")
        elif word.kind == "dash":
            new = begun
        else:
            # "3, tight" may be one corner where "3, 4" is two, so a space never parts a line.
            new = begun and (closed or (gap in ends and (gap, word.kind) != ("space", "line")))
            new = new or (last is not None and word.kind == "numbers" and last.dash)
        if new or last is None:
            corners.append(last := ParsedCorner(word.offset))
        closed = False
        if word.kind == "numbers":
            last.digits += word.text
        elif word.kind == "dash":
            last.dash = True
        elif word.kind == "line":
            closed = bool(last.digits or last.dash) or not _line_comes_first(
                parted, index, {*ends, "comma"} - {"space"}
            )
            last.line = word.text[0]
        else:
            last.labels.append(word)
    return corners


def _doubtful(parted: Parted) -> list[str]:
    """Return the gaps that may part corners in orders written like these."""
    gaps = [gap for gap, _ in parted[1:]]
    doubtful = ["newline"]
    if gaps.count("bar") < 2:
        spelt_out = any(word.kind == "line" and len(word.text) > 1 for _, word in parted)
        if "comma" in gaps:
            doubtful.append("comma")
        elif "glue" in gaps:
            doubtful.append("glue")
        elif not spelt_out:
            doubtful.append("space")
    return [gap for gap in doubtful if gap in gaps]


def _one_to_a_line(parted: Parted) -> bool:
    rows: list[list[tuple[str, Token]]] = [[]]
    for gap, word in parted:
        if gap == "newline":
            rows.append([])
        rows[-1].append((gap, word))
    return len(rows) > 2 and all(len(_split(row, {"bar"})) < 2 for row in rows)


def _may_lack_a_corner(joined: Corners, split: Corners, ends: set[str]) -> bool:
    """Return whether `2, 5 tight` makes up the count only by being taken for two corners."""
    if len(joined) != len(split) - 1 or any(corner.repeats for corner in joined):
        return False
    # The writer's habits settle it: numbers joined in another way, or lines left out elsewhere.
    habit = any(len(c.digits) > 1 for c in split) or any(not c.line for c in joined)
    return "newline" in ends or not habit


def split_corners(words: Sequence[Token], wanted: int) -> Corners | None:
    """Return the corners, as near to the number wanted as can be, or None if it is ambiguous."""
    parted = _parted(words)
    if _one_to_a_line(parted):
        return _split(parted, {"bar", "newline"})
    doubtful = _doubtful(parted)
    ways = [set(ends) for size in range(3) for ends in combinations(doubtful, size)]
    readings = [(ends, _split(parted, {"bar", *ends})) for ends in ways]
    fits = [(ends, corners) for ends, corners in readings if len(corners) == wanted]
    if not fits:
        return min(
            (corners for _, corners in readings),
            key=lambda corners: (any(c.repeats for c in corners), abs(len(corners) - wanted)),
        )
    ends, corners = fits[0]
    if any(other != corners for _, other in fits):
        return None
    if any(_may_lack_a_corner(other, corners, ends - way) for way, other in readings):
        return None
    return corners


def one_corner(words: Sequence[Token]) -> Corners:
    """Parse one corner's orders, in which nothing but a second line begins another corner."""
    return _split(_parted(words), ())
