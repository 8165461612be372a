"""One bob's orders, from their words to `Orders`."""

import re
from collections.abc import Sequence

from pacenote.core.errors import nearest, quoted
from pacenote.core.wording import count
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.corners import Written, split_corners
from pacenote.games.bobsleigh.desk.reading import Lines, Posted
from pacenote.games.bobsleigh.desk.words import KEYWORDS, LONGEST, Word, misspelt, name_key, words
from pacenote.games.bobsleigh.orders import Orders, Push, Take

EXAMPLE = "Write a push such as 'push 2', then each corner such as '2 5 tight' or '25T'"
_AS_BEFORE = ("same", "as", "again", "repeat", "ditto", "unchanged", "usual", "nmr")


def read_push(word: Word, posted: Posted, line: int) -> Push:
    if word.kind == "steady":
        return Push()
    digits = re.findall("[0-9]+", word.text)[0]
    eased = bool(re.search(r"\be(ase|[ :=]*[0-9])", word.text))
    for_good = "!" in word.text or "perm" in word.text
    if len(digits) > 2:
        posted.refuse(f"{quoted(word.text)} is too much", "Give hundredths, as in 'push 2'", line)
    elif eased and for_good:
        posted.refuse("an eased push cannot be permanent", "Ease it, or cut it for good", line)
    elif size := int(digits):
        return Push("ease" if eased else "permanent" if for_good else "cut", size)
    return Push()


def refuse_word(word: Word, track: Track, posted: Posted, line: int) -> None:
    if word.kind == "span":
        problem = f"{quoted(word.text)} could mean two things"
        posted.refuse(problem, "Name each number, with spaces between, as in '2 3 4'", line)
        return
    cure = nearest(word.text, [*KEYWORDS, *(corner.name for corner in track.corners)])
    if word.text in _AS_BEFORE:
        cure = "Write the orders out in full, or send nothing and be an NMR"
    elif word.text in KEYWORDS or not (misspelt(word.text) or cure.startswith("Write")):
        cure = f"{EXAMPLE}, and keep remarks to a line of their own"
    posted.refuse(f"{quoted(word.text)} is not an order", cure, line)


def corner_title(track: Track, index: int) -> str:
    return f"corner {index + 1}, {quoted(track.corners[index].name)},"


def set_orders(
    posted: Posted, track: Track, push: Push, corners: Sequence[Written], lines: Sequence[int]
) -> None:
    """A 7 or a missing corner is left for the rules to refuse, along with any overspending."""
    for index, (corner, line) in enumerate(zip(corners, lines, strict=True)):
        if corner.repeats and len(corners) == len(track.corners):
            problem = f"{corner_title(track, index)} names a number twice"
            posted.refuse(problem, "Name each once, and put | between corners", line)
    takes = (Take(tuple(sorted(set(map(int, c.digits)))), c.line == "t") for c in corners)
    posted.orders, posted.corner_lines = Orders(push, tuple(takes)), lines
    if bare := [at.name for at, c in zip(track.corners, corners, strict=False) if not c.line]:
        posted.unlined = True
        where = "every corner" if len(bare) == len(corners) > 1 else ", ".join(bare)
        posted.notes.append(f"Numbers with no line were read as safe, at {where}.")


class _Phrase:
    def __init__(self, posted: Posted, lines: Lines, track: Track) -> None:
        self.posted, self.track = posted, track
        self.numbers = [number for number, _ in lines]
        self.text = "\n".join(name_key(text) for _, text in lines)

    def line(self, offset: int) -> int:
        return self.numbers[self.text.count("\n", 0, offset)]

    def read(self) -> None:
        push, rest, readable = None, list[Word](), True
        for word in words(self.text, self.track):
            if word.kind in ("strange", "span"):
                # One is enough for a line of prose.
                if readable or word.kind == "span" or misspelt(word.text):
                    refuse_word(word, self.track, self.posted, self.line(word.offset))
                readable = False
            elif word.kind not in ("push", "steady"):
                rest.append(word)
            elif push is None and not any(w.kind in ("numbers", "line") for w in rest):
                push = read_push(word, self.posted, self.line(word.offset))
                rest.clear()
            else:
                problem = f"{quoted(word.text)} comes after other orders"
                self.posted.refuse(problem, "Give one push, first", self.line(word.offset))
        if readable:
            self._read_corners(push or Push(), rest)

    def _read_corners(self, push: Push, rest: Sequence[Word]) -> None:
        corners = split_corners(rest, len(self.track.corners))
        if corners is None:
            self.posted.refuse(
                "this could mean two things: a corner is missing, or a number has no line",
                "Give every corner its line, safe or tight, and put | between corners",
            )
        elif not corners:
            self.posted.refuse("no corners follow the name", EXAMPLE)
        elif corners := self._in_course_order(corners):
            lines = [self.line(corner.offset) for corner in corners]
            set_orders(self.posted, self.track, push, corners, lines)

    def _meant(self, corner: Written) -> set[int]:
        """The corners that all of its labels fit."""
        meant = set(range(len(self.track.corners)))
        for label in corner.labels:
            if label.kind == "named":
                meant = {i for i in meant if name_key(self.track.corners[i].name) == label.text}
            else:
                meant &= {int(re.findall("[0-9]+", label.text)[0]) - 1}
        return meant

    def _in_course_order(self, corners: list[Written]) -> list[Written]:
        """Corners that are all numbered or named may come in any order. Empty after a fault."""
        if not any(corner.labels for corner in corners):
            return corners
        every = all(corner.labels for corner in corners)
        placed: dict[int, Written] = {}
        faults = len(self.posted.faults)
        for position, corner in enumerate(corners):
            meant, line = self._meant(corner), self.line(corner.offset)
            label = quoted(" ".join(word.text for word in corner.labels))
            if not corner.labels:
                placed[position] = corner
            elif not meant:
                cure = f"Number the corners from 1 to {len(self.track.corners)}, in course order"
                self.posted.refuse(f"{label} is no corner of this course", cure, line)
            elif not every and position not in meant:
                problem = f"{label} comes after {count(position, 'corner')}"
                self.posted.refuse(problem, "Give each corner once, in course order", line)
            elif not (free := meant - placed.keys()):
                problem = f"{corner_title(self.track, min(meant))} is given twice"
                self.posted.refuse(problem, "Give each corner once", line)
            elif corner.digits or corner.line or corner.dash:
                placed[min(free) if every else position] = corner
            else:
                self.posted.refuse(f"{label} has no orders", "Give its numbers and its line", line)
                placed[min(free)] = corner
        for index in range(len(self.track.corners) if every else 0):
            if index not in placed:
                self.posted.refuse(f"{corner_title(self.track, index)} is missing", "Add it")
        return [] if len(self.posted.faults) > faults else [placed[i] for i in sorted(placed)]


def read_phrase(posted: Posted, lines: Lines, track: Track) -> None:
    """Fill in `posted` from what follows its name."""
    if sum(len(text) + 1 for _, text in lines) > LONGEST:
        posted.refuse("these orders are far too long", "Start each bob's with a name and a colon")
    else:
        _Phrase(posted, lines, track).read()
