"""Finding each bob's orders in a letter, among greetings, signatures and quoted replies."""

import re
from collections.abc import Container
from difflib import get_close_matches

from pacenote.core.errors import BadInput, quoted
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.phrases import read_phrase
from pacenote.games.bobsleigh.desk.reading import Lines, Posted, Reading, Source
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
_HISTORY = re.compile(r"-+ ?original message ?-+|on .{5,200} wrote:", re.IGNORECASE)
_MAIL_HEADS = ("from", "to", "cc", "date", "sent", "subject")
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


def stray(text: str, place: str) -> BadInput:
    return BadInput(
        f"{quoted(text.strip())} looks like orders, but follows no player's name",
        "Start it with a name and a colon, as in 'Ann:', or put > before it if it is only talk",
        place,
    )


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
        self.quoted = self.message = 0
        self.history = 0
        """The line below which an earlier email is copied without quoting marks."""
        self.fresh: set[tuple[str, int]] = set()

    def read(self, lines: Lines) -> None:
        filled = [(number, text.strip()) for number, text in lines if plain(text).strip()]
        for index, (number, text) in enumerate(filled):
            if max(len(self.reading.found), len(self.body)) > _MOST_FOUND:
                problem = "it holds far more orders than a run can have"
                raise BadInput(problem, "Send one run's alone", f"line {number}")
            if is_quoted(text):
                self.quoted += 1
            elif _HISTORY.fullmatch(text):
                self._close()
                if index + 1 < len(filled) and not is_quoted(filled[index + 1][1]):
                    self.history = self.history or number
            else:
                self._line(number, text)
        self._close()
        self.reading.passed_over(self.quoted)

    def _line(self, number: int, whole: str) -> None:
        text = _BULLET.sub("", whole)
        head, colon, rest = text.replace("\uff1a", ":").partition(":")
        name, bob = split_name(head.strip("* "))
        if name_key(as_written := whole.partition(":")[0][:_HEAD]) in self.players:
            name, bob = as_written, 1
        elif name_key(split_name(as_written)[0]) in self.players:
            name, bob = split_name(as_written)
        key = name_key(name[:_HEAD])
        known, rest = key in self.players, rest.strip("* ")
        if colon and key in _MAIL_HEADS and not known and not tells_of_orders(rest):
            self._close()
            self.message += key == "sent"
        elif colon and key and self._is_name(key, rest, known):
            self._close()
            self.posted = Posted(name, bob, self.source, number, message=self.message)
            self.body = [(number, rest)] if rest else []
            self.unproved = not (known or rest)
        elif self._is_orders(text, rest if colon else ""):
            if self.body and self._starts_afresh(text):
                self._close()
            if self.posted:
                self.body.append((number, text))
            else:
                self.reading.found.append(stray(whole, self.source.at(number)))
        elif self.body or self.unproved:
            self._close()

    def _is_orders(self, text: str, after_colon: str) -> bool:
        if self.posted and (text == "-" or name_key(text[:_HEAD]) in self._headings()):
            return True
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
            return
        read_phrase(posted, body or [(posted.line, "")], self.track)
        if self.history:
            posted.refuse(
                f"these orders may be old, as an earlier email is copied from line {self.history}",
                "Delete that line if they count, or else delete them",
            )
        self.reading.found.append(posted)


def read_letter(
    lines: Lines, source: Source, track: Track, players: Container[str], reading: Reading
) -> None:
    """Add what a letter holds to `reading`. `players` has each one's `name_key`."""
    _Letter(source, track, players, reading).read(lines)
