"""A line of figures alone below some orders: their last corner, or part of a signature."""

import re
from itertools import pairwise
from typing import Literal

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.corners import split_corners
from pacenote.games.bobsleigh.desk.reading import Lines
from pacenote.games.bobsleigh.desk.words import LONGEST, name_key, words

_FIGURES = re.compile(r"[0-9][0-9 /.-]*|-")
_MOST_LINES = 60


def judge_figures(
    text: str, body: Lines, track: Track, after_gap: bool
) -> Literal["orders", "signature", "doubtful"]:
    """`body` is the orders so far, and `after_gap` says that an empty line follows them."""
    if not (_FIGURES.fullmatch(text) and 0 < len(body) < _MOST_LINES):
        return "orders"
    above, wanted = "\n".join(name_key(line) for _, line in body), len(track.corners)
    found = words(above[:LONGEST], track)
    corners = split_corners([w for w in found if w.kind not in ("push", "steady")], wanted)
    if not corners or not (corners[-1].digits or corners[-1].line or corners[-1].dash):
        return "orders"
    figures = len(re.findall("[0-9]+", text)) or 1
    bare = any(not corner.line for corner in corners)
    spaced = len(body) > 1 and all(b - a > 1 for (a, _), (b, _) in pairwise(body[1:]))
    if len(corners) >= wanted and not (bare and spaced and len(body) < wanted):
        if after_gap:
            return "signature" if figures < 3 else "doubtful"
        return "doubtful" if corners[-1].line else "orders"
    if not after_gap or above[-1] in "|,;" or len(corners) + figures < wanted:
        return "orders"
    # Only a writer who leaves out lines, and spaces the orders out, would end them so.
    return "orders" if bare and (figures > 2 or (spaced and len(body) > 2)) else "doubtful"
