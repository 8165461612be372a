"""Finding each bob's orders in a letter, among greetings, signatures and quoted replies."""

import re
from collections.abc import Container
from difflib import get_close_matches
from itertools import pairwise

from pacenote.core.errors import BadInput, quoted
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.copies import FORWARDED, MAIL_HEADS, Messages, history_mark
from pacenote.games.bobsleigh.desk.figures import judge_figures
from pacenote.games.bobsleigh.desk.phrases import read_phrase
from pacenote.games.bobsleigh.desk.reading import Lines, Posted, Reading, Source, Stray
from pacenote.games.bobsleigh.desk.remarks import is_signature, weigh
from pacenote.games.bobsleigh.desk.words import (
    LONGEST,
    looks_like_orders,
    misspelt,
    name_key,
    plain,
    tells_of_orders,
    words,
)

_BULLET = re.compile(r"^(?:[*•·]+\s*|-\s+(?!(?:safe|tight|s|t)\b))", re.IGNORECASE)
_BOB = re.compile(r"(.+?) ?(?:/ ?(?:bob ?)?|[(,] ?bob ?| bob )([0-9]{1,3})\)?", re.IGNORECASE)
_FOR_RUN = re.compile(r"(.*?[\w).]) ?(?:[(,-] ?| )(?:for )?run ?([0-9]{1,2})\)?", re.IGNORECASE)
_SUBHEADING = re.compile(
    r"(?P<push>push[ -]?start|start)|(?:my )?(?:corners|orders)|(?:orders for )?run (?P<run>\d\d?)"
)
_FOR_GOOD = re.compile(r"\(?permanent(?:ly)?\)?", re.IGNORECASE)
_HEAD = 200
_MOST_FOUND = 5000
"""A full field is 1,500 bobs."""


def split_name(text: str) -> tuple[str, int]:
    """`Ann/2` is Ann's second bob."""
    text = " ".join(text.split())
    found = _BOB.fullmatch(text) if len(text) < _HEAD else None
    return (found[1], int(found[2])) if found else (text, 1)


def is_quoted(line: str) -> bool:
    return plain(line[:_HEAD]).lstrip().startswith(">")


def _owner(text: str, players: Container[str]) -> tuple[str, int] | None:
    """The bob that a line such as `Bo/2 - 3S 4T` starts with."""
    key = name_key(text[:_HEAD])
    for end in reversed([found.end() for found in re.finditer(r"\w+\)?", key)]):
        name, bob = split_name(key[:end])
        if name in players:
            return name, bob
    return None


class _Letter:
    def __init__(
        self, source: Source, track: Track, players: Container[str], reading: Reading
    ) -> None:
        self.source, self.track, self.players, self.reading = source, track, players, reading
        self.corner_names = [name_key(corner.name) for corner in track.corners]
        self.posted: Posted | None = None
        self.body: list[tuple[int, str]] = []
        self.unproved = False
        """A stranger's name with nothing after it is a greeting, unless orders follow."""
        self.last: Posted | None = None
        """The orders that a remark further down the same message would be about."""
        self.owner: tuple[str, int] | None = None
        """Whose stray line is just above."""
        self.quoted, self.messages, self.after_gap = 0, Messages(), False
        self.history = 0
        """The line below which an earlier email is copied without quoting marks."""
        self.fresh: set[tuple[str, int]] = set()

    def read(self, lines: Lines) -> None:
        filled = [(number, text.strip()) for number, text in lines if plain(text).strip()]
        gaps = {number for (_, above), (number, _) in pairwise(lines) if not plain(above).strip()}
        resume = 0
        for index, (number, text) in enumerate(filled):
            if max(len(self.reading.found), len(self.body)) > _MOST_FOUND:
                problem = "it holds far more orders than a run can have"
                raise BadInput(problem, "Send one run's alone", f"line {number}")
            if index < resume:
                continue
            self.after_gap = number in gaps
            if is_quoted(text):
                self.quoted += 1
            elif size := history_mark(filled[index : index + 3]):
                self._end_message()
                resume = index + size
                if resume < len(filled) and not is_quoted(filled[resume][1]):
                    self.history = self.history or number
            elif FORWARDED.fullmatch(text):
                self._end_message()
                self.messages.header(number)
            else:
                self._line(number, text)
        self._close()
        self.reading.passed_over(self.quoted)

    def _end_message(self) -> None:
        self._close()
        self.last = None

    def _name(self, head: str, whole: str) -> tuple[str, int, int | None]:
        """The name, the bob and the run that stand before a colon."""
        as_written = whole.partition(":")[0][:_HEAD]
        if name_key(as_written) in self.players:
            return as_written, 1, None
        if name_key(split_name(as_written)[0]) in self.players:
            return *split_name(as_written), None
        head = head.strip("* ")
        if found := _FOR_RUN.fullmatch(head[:_HEAD]):
            return *split_name(found[1]), int(found[2])
        return *split_name(head), None

    def _line(self, number: int, whole: str) -> None:
        text = _BULLET.sub("", whole)
        head, colon, rest = text.replace("\uff1a", ":").partition(":")
        name, bob, run = self._name(head, whole)
        key = name_key(name[:_HEAD])
        known, rest = key in self.players, rest.strip("* ")
        owner, self.owner = self.owner, None
        if colon and key in MAIL_HEADS and not known and not tells_of_orders(rest):
            self._close()
            self.messages.header(number, key)
            # A date alone may be part of a signature, with a postscript below it.
            self.last = None if self.messages.in_header else self.last
            return
        self.messages.text()
        if not known and is_signature(text):
            self._close()
        elif colon and not known and self._subheading(number, key, rest):
            return
        elif colon and key and self._is_name(key, rest, known):
            if not (known or rest):
                self._remark(number, text)
            self._close()
            self.posted = Posted(name, bob, self.source, number, run=run)
            self.body = [(number, rest)] if rest else []
            self.unproved = not (known or rest)
        elif self._is_orders(text, rest if colon else ""):
            self._orders(number, text, whole, owner)
        else:
            self._remark(number, text)

    def _subheading(self, number: int, key: str, rest: str) -> bool:
        """Read a line such as `Run 2:` or `Corners: 3 safe`, between a name and its corners."""
        found = _SUBHEADING.fullmatch(key)
        if not (found and self.posted) or key in self.corner_names:
            return False
        above = name_key(" ".join(text for _, text in self.body[:9])[:LONGEST])
        if any(word.kind in ("numbers", "line") for word in words(above, self.track)):
            return False
        if found["push"]:
            text = f"{key}: {rest}"
            if next(words(name_key(text[:_HEAD]))).kind not in ("push", "steady"):
                return False
            self.body.append((number, text))
        elif rest:
            self.body.append((number, rest))
        if found["run"]:
            self.posted.run = int(found["run"])
        return True

    def _orders(self, number: int, text: str, whole: str, owner: tuple[str, int] | None) -> None:
        if self.body and self._starts_afresh(text):
            self._close()
        if not self.posted:
            fault = Stray(
                f"{quoted(whole)} looks like orders, but follows no player's name",
                "Start it with a name and a colon, as in 'Ann:', "
                "or put > before it if it is only talk",
                self.source.at(number),
            )
            goes_on = not self._starts_afresh(text) and not self.after_gap
            fault.owner = self.owner = _owner(text, self.players) or (owner if goes_on else None)
            self.reading.found.append(fault)
            return
        posted, verdict = self.posted, judge_figures(text, self.body, self.track, self.after_gap)
        if verdict == "orders":
            self.body.append((number, text))
            return
        if verdict == "doubtful":
            problem = f"{quoted(text)} may be a corner, or no part of the orders above it"
            posted.refuse(problem, "Put it among them with its line, or delete it", number)
        elif text != "-":
            posted.passed_over(text)
        self._close()

    def _remark(self, number: int, text: str) -> None:
        near = self.posted is not None and bool(self.body or not self.unproved)
        if self.body or self.unproved:
            self._close()
        if about := self.posted or self.last:
            weigh(text, number, about, self.track, near, touching=not self.after_gap)

    def _is_orders(self, text: str, after_colon: str) -> bool:
        if self.posted and (text == "-" or name_key(text[:_HEAD]) in self._headings()):
            return True
        if self.body and _FOR_GOOD.fullmatch(text):
            *_, last = None, *words(name_key(self.body[-1][1][:LONGEST]), self.track)
            return last is not None and last.kind == "push"
        return looks_like_orders(text, self.track) or (
            self.posted is not None
            and self._near_a_corner(name_key(text.partition(":")[0][:_HEAD]))
            and looks_like_orders(after_colon, self.track)
        )

    def _starts_afresh(self, text: str) -> bool:
        """`Bo - 3S 4T ...` is no part of Ann's orders above it, and must not lapse with them."""
        first = next(words(name_key(text[:_HEAD]), self.track), None)
        if first is None or first.kind != "strange" or misspelt(first.text):
            return False
        head = name_key(text.partition(":")[0][:_HEAD])
        return not (self._near_a_corner(first.text) or self._near_a_corner(head))

    def _headings(self) -> list[str]:
        """A corner's name on a line of its own, with its orders on the next."""
        return [f"{name}:" for name in self.corner_names] + ["push:"]

    def _near_a_corner(self, key: str) -> bool:
        return bool(get_close_matches(key, self.corner_names, 1, 0.75))

    def _is_name(self, key: str, rest: str, known: bool) -> bool:
        """Whether what stands before a colon is a player, and not a corner or talk."""
        kinds = [word.kind for word in words(f"{key}:", self.track)]
        if known and "strange" in kinds and key != "push":
            return True
        if "strange" not in kinds or key == "push" or (self.posted and self._near_a_corner(key)):
            after = [word.kind for word in words(name_key(rest[:LONGEST]), self.track)]
            several = after.count("line") > 1 or "bar" in after[:-1]
            if not known and (len(kinds) > 1 and "strange" not in kinds):
                return False
            if self.posted and not several and not (known and "push" in after and key != "push"):
                return known and not rest and key not in self.corner_names
        if known or not rest:
            return True
        if self.posted and not self.body and kinds[0] in ("label", "named", "push"):
            return False
        return looks_like_orders(rest, self.track, min(4, len(self.corner_names)))

    def _close(self) -> None:
        posted, self.posted = self.posted, None
        body, self.body = self.body, []
        unproved, self.unproved = self.unproved, False
        if posted is None or (unproved and not body):
            return
        bob = name_key(posted.name), posted.bob
        if not self.history:
            self.fresh.add(bob)
        elif bob in self.fresh:
            self.quoted += max(len(body), 1)
            self.last = None
            return
        read_phrase(posted, body or [(posted.line, "")], self.track)
        self.messages.place(posted)
        if self.history:
            posted.refuse_as_old(self.history)
        self.last = posted
        self.reading.found.append(posted)


def read_letter(
    lines: Lines, source: Source, track: Track, players: Container[str], reading: Reading
) -> None:
    """Add what a letter holds to `reading`. `players` has each one's `name_key`."""
    _Letter(source, track, players, reading).read(lines)
