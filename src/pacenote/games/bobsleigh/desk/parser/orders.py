"""This parses one bob's orders."""

import re
from collections.abc import Sequence
from itertools import accumulate

from pacenote.core.errors import nearest, quoted
from pacenote.core.wording import count
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.letters import Lines, Parsed, Same
from pacenote.games.bobsleigh.desk.parser.corners import ParsedCorner, one_corner, split_corners
from pacenote.games.bobsleigh.desk.parser.tokens import (
    KEYWORDS,
    LONGEST,
    Token,
    figure,
    misspelt,
    name_key,
    tokenize,
)
from pacenote.games.bobsleigh.orders import Orders, Push, Take

_EXAMPLE = "Write a push such as 'push 2', then each corner such as '2 5 tight' or '25T'"
_SAME = re.compile(
    r"""(?:(?:just|exactly|keep|use|do|run|race|the|my|it|all|everything|them|i'll|stick|go
        |with|please|and)\ )*
    (?P<when>(?:same|ditto|repeat|no\ changes?|unchanged|as(?=\ (?:before|last|per|for|in|above)))
        (?:[ ,]+(?:orders|moves|as|again|per|for|in|my|me|the|this|last|previous|before|usual|above
            |(?:time|run|month|round|turn)(?:'s)?|please|mate|from|to|(?<=run\ )[0-9]{1,2})\b)*)
    (?:[\s.!]*|[\s,.;:(-]+(?P<but>but\b|except\b|only\b|apart\ from\b)?(?P<changes>.*))""",
    re.VERBOSE | re.DOTALL,
)
_PADDING = re.compile(
    "make|change|take|go|put|use|the|an?|at|on|in|to|is|for|with|now|instead|please|that|this|time"
    "|should|be|becomes|which|though|i'll|:"
)


def corner_title(track: Track, index: int) -> str:
    return f"corner {index + 1}, {quoted(track.corners[index].name)},"


def _changes(text: str, track: Track) -> list[Token]:
    """Return the words of `make the Wall 4 tight`. In `the Wall one`, there may be no number."""
    found = []
    for word in tokenize(text, track):
        if word.kind == "strange" and _PADDING.fullmatch(word.text):
            word = word._replace(kind="padding")
        elif word.kind == "numbers" and re.match("one (?:safe|tight)", text[word.offset :][:9]):
            word = word._replace(kind="strange")
        found.append(word)
    return found


def says_same(text: str, track: Track) -> bool:
    """Return whether all of it is `same as last time`, with any changes written as orders."""
    found = _SAME.fullmatch(name_key(text[:LONGEST]).strip("*, "))
    return bool(found and all(w.kind != "strange" for w in _changes(found["changes"] or "", track)))


def take_of(corner: ParsedCorner) -> Take:
    return Take(tuple(sorted(set(map(int, corner.digits)))), corner.line == "t")


class _OrdersParser:
    def __init__(self, parsed: Parsed, lines: Lines, track: Track) -> None:
        self.parsed, self.track = parsed, track
        self.numbers = [number for number, _ in lines]
        self.text = "\n".join(name_key(text) for _, text in lines)

    def refuse(self, problem: str, cure: str, offset: int) -> None:
        self.parsed.refuse(problem, cure, self.numbers[self.text.count("\n", 0, offset)])

    def read(self) -> None:
        same = _SAME.fullmatch(self.text.strip("*, "))
        text = (same["changes"] or "") if same else self.text
        found = _changes(text, self.track) if same else tokenize(text, self.track)
        push, rest, slips = None, list[Token](), list[Token]()
        for word in found:
            if word.kind in ("strange", "span"):
                slips.append(word)
                if word.text[0] in "st" and misspelt(word.text):
                    rest.append(word._replace(kind="line"))
            elif word.kind not in ("push", "steady"):
                rest.append(word)
            elif push is None and (same or not any(w.kind in ("numbers", "line") for w in rest)):
                push, rest = self._push(word), rest if same else []
            else:
                problem = f"{quoted(word.text)} comes after other orders"
                self.refuse(problem, "Give one push, first", word.offset)
        if same:
            self.parsed.same = Same(same["when"], push, corners := self._changed(rest))
            if same["but"] and not (push or corners or self.parsed.faults):
                self.refuse("it does not say what changes", "Write 'same, but Wall 4 tight'", 0)
        else:
            self._corners(push or Push(), rest)
        if slips:  # The rest is read all the same, to fill in the game master's sheet.
            self.parsed.faults.clear()
            self._refuse_word(slips[0])

    def _refuse_word(self, word: Token) -> None:
        problem, cure = "is not an order", f"{_EXAMPLE}, and keep remarks to a line of their own"
        near = nearest(word.text, [*KEYWORDS, *(corner.name for corner in self.track.corners)])
        if word.kind == "span":
            problem, cure = "could mean two things", "Name each number, as in '2 3 4'"
        elif word.text not in KEYWORDS and (misspelt(word.text) or near.startswith("Write")):
            cure = near
        self.refuse(f"{quoted(word.text)} {problem}", cure, word.offset)

    def _push(self, word: Token) -> Push:
        if not (found := re.search(r"([-+]?)([0-9]?[.,](?=[0-9]))?([0-9]+)", word.text)):
            return Push()
        sign, point, digits = found.groups()
        eased = bool(re.search(r"\be(ase|[ :=-]*[.0-9])", word.text))
        for_good = bool(re.search("!|perm|good", word.text))
        # `push +2` may be a harder push or a slower one, and `push 4.98` a cut of either kind.
        unclear = sign == "-" if eased else sign == "+" and not point
        if unclear or len(digits) > 2 or (point and (len(digits) < 2 or point[0] in "45")):
            problem = f"{quoted(word.text)} is not a clear push"
            self.refuse(problem, "Give hundredths, as in 'push 2' or 'ease 2'", word.offset)
        elif (eased := eased or sign == "+") and for_good:
            self.refuse("an eased push cannot be permanent", "Ease it, or cut it", word.offset)
        elif size := int(digits):
            return Push("ease" if eased else "permanent" if for_good else "cut", size)
        return Push()

    def _changed(self, rest: Sequence[Token]) -> dict[int, ParsedCorner]:
        """Each corner is named before its orders, or else each after them, as in `4T at Wall`."""
        # Numbers that other words part, as in `Wall 2 to 4`, are not two to cover.
        partings = accumulate(word.kind in ("padding", "label", "named") for word in rest)
        group = {w: n for w, n in zip(rest, partings, strict=True) if w.kind == "numbers"}
        rest = [word for word in rest if word.kind in ("numbers", "line", "dash", "label", "named")]
        labels = [n for n, word in enumerate(rest) if word.kind in ("label", "named")]
        cuts = [0, *(labels[1:] if labels[:1] == [0] else [n + 1 for n in labels[:-1]]), len(rest)]
        changed: dict[int, ParsedCorner] = {}
        for start, end in zip(cuts, cuts[1:] if rest else (), strict=False):
            named = ParsedCorner(0, [rest[n] for n in labels if start <= n < end])
            given = one_corner([rest[n] for n in range(start, end) if n not in labels])
            meant = self._meant(named) - changed.keys() if named.labels else set()
            parted = len({group[word] for word in rest[start:end] if word in group}) > 1
            if len(meant) == len(given) == 1 and not (given[0].repeats or parted):
                changed[min(meant)] = given[0]
            else:
                cure = "Name each corner once, and then give its numbers and line"
                self.refuse("the changes could mean two things", cure, 0)
                return {}
        return changed

    def _corners(self, push: Push, rest: Sequence[Token]) -> None:
        """A 7 or a missing corner is left for the rules to refuse, along with any overspending."""
        parsed, course = self.parsed, self.track.corners
        if (corners := split_corners(rest, len(course))) is None:
            problem = "this could mean two things: a corner is missing, or a number has no line"
            return parsed.refuse(problem, "Give every corner its line, and put | between corners")
        if not corners:
            return parsed.refuse("no corners are given", _EXAMPLE)
        corners = self._in_course_order(corners)
        for index, corner in enumerate(corners if len(corners) == len(course) else ()):
            if corner.repeats:
                problem = f"{corner_title(self.track, index)} names a number twice"
                self.refuse(problem, "Name each once, and put | between corners", corner.offset)
        parsed.orders = Orders(push, tuple(map(take_of, corners)))
        parsed.corner_lines = [self.numbers[self.text.count("\n", 0, c.offset)] for c in corners]
        if bare := [at.name for at, c in zip(course, corners, strict=False) if not c.line]:
            where = "every corner" if len(bare) == len(corners) > 1 else ", ".join(bare)
            parsed.notes.append(f"Numbers with no line were read as safe, at {where}.")
        return None

    def _meant(self, corner: ParsedCorner) -> set[int]:
        """Return the corners that all of its labels fit."""
        meant = set(range(last := len(self.track.corners)))
        for label in corner.labels:
            if label.kind == "named":
                meant = {i for i in meant if name_key(self.track.corners[i].name) == label.text}
            else:
                meant &= {last - 1 if (n := figure(label.text.strip(":.)=-"))) is None else n - 1}
        return meant

    def _in_course_order(self, corners: list[ParsedCorner]) -> list[ParsedCorner]:
        """Corners that are all numbered or named may come in any order."""
        every, wanted = all(corner.labels for corner in corners), len(self.track.corners)
        placed: dict[int, ParsedCorner] = {}
        for position, corner in enumerate(corners):
            meant, at = self._meant(corner), corner.offset
            label = quoted(" ".join(word.text for word in corner.labels))
            if not corner.labels:
                placed[position] = corner
            elif not meant:
                cure = f"Number the corners from 1 to {wanted}, in course order"
                self.refuse(f"{label} is no corner of this course", cure, at)
            elif not every and position not in meant:
                problem = f"{label} comes after {count(position, 'corner')}"
                self.refuse(problem, "Give each corner once, in course order", at)
            elif not (free := meant - placed.keys()):
                problem = f"{corner_title(self.track, min(meant))} is given twice"
                self.refuse(problem, "Give each corner once", at)
            else:
                placed[min(free) if every else position] = corner
                if not (corner.digits or corner.line or corner.dash):
                    problem = f"{corner_title(self.track, min(free))} is empty"
                    self.refuse(problem, "Give its numbers and its line", at)
        missing = [corner.name for i, corner in enumerate(self.track.corners) if i not in placed]
        if every and missing:
            self.parsed.refuse(f"nothing is given for {', '.join(missing)}", "Give every corner")
        return [placed.get(i, ParsedCorner(0)) for i in range(wanted if every else len(corners))]


def parse_orders(parsed: Parsed, lines: Lines, track: Track) -> None:
    """Fill in `parsed` from what follows its name."""
    if sum(len(text) + 1 for _, text in lines) > LONGEST:
        parsed.refuse("these orders are far too long", "Start each bob's with a name and a colon")
    else:
        _OrdersParser(parsed, lines, track).read()
