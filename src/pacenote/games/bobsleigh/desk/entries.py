"""Whose orders these are: the entry list, and names that are nearly on it."""

import re
import unicodedata
from collections.abc import Iterable

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.names import clean_name
from pacenote.games.bobsleigh.desk.letters import split_name
from pacenote.games.bobsleigh.desk.words import name_key

_NOT_A_NAME = re.compile(
    r"\b(?:orders?|moves|run|subject|correction|example|follows|here|my|your|wrote)\b"
    r"|\b(?:revis(?:ed|ion)|update[ds]?|amend(?:ed|ment)|corrected|changed?s?|instead|version)\b"
    r"|\b(?:corners?|actually|alternative(?:ly)?|sorry|oops|please|thanks|attempt|thoughts)\b"
    r"|^(?:dear|hi|hello|hey|greetings|good (?:morning|afternoon|evening))\b."
    r"|^(?:first|second|third|1st|2nd|3rd|other|another|new|spare|the|and)\b.*\b(?:bob|sled\w*)$"
    r"|^(?:re|fwd?|p\.?p?\.?s\.?|n\.?b\.?|(?:bob|sled|sleigh) ?#?(?:\d|two|three)|hi|hello|note"
    r"|edit|final|new|old|or|also|again|first|second|third|start|push(?: start)?|lines)$"
)


def player_name(text: str) -> str:
    """A name that orders can start with."""
    name = clean_name(text)
    key = name_key(name)
    if ":" in key or key.startswith(">") or split_name(name)[0] != name:
        raise BadInput(
            f"orders could not start with the name {quoted(name)}",
            "Leave out any colon, opening > or bob's number",
        )
    return name


def _skeleton(name: str) -> str:
    """Letters and digits alone, without accents."""
    key = name_key(name)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", key))) or key


def _slips(skeleton: str) -> list[str]:
    """Two names that are one slip apart share one of these. A figure is never a slip."""
    shorter = (skeleton[:i] + skeleton[i + 1 :] for i, c in enumerate(skeleton) if c.isalpha())
    return [skeleton, *shorter]


def _one_slip_apart(one: str, other: str, listed_together: bool) -> bool:
    """Tim and Tom are two people, but Ann and Anne, or Ann and Nan, may be one."""
    if len(one) != len(other):
        return min(len(one), len(other)) > 1
    return sorted(one) == sorted(other) or (len(one) > 4 and not listed_together)


class EntryList:
    def __init__(
        self,
        names: Iterable[str],
        is_open: bool,
        most: int,
        corners: Iterable[str] = (),
        takes_more: bool = False,
    ) -> None:
        """If it `is_open`, orders enter their writer. If it `takes_more`, the game master may."""
        self.takes_more = takes_more or is_open
        self._corners = set(map(name_key, corners))
        self.names: list[str] = []
        self.is_open, self._most = is_open, most
        self._seats: dict[str, int] = {}
        self._near: dict[str, list[int]] = {}
        self._files: list[object] = []
        self._words: list[set[str]] = []
        for name in names:
            self._add(name, None)

    def _add(self, name: str, file: object) -> int:
        seat = len(self.names)
        self.names.append(name)
        self._files.append(file)
        self._words.append(set(name_key(name).split()))
        self._seats[name_key(name)] = seat
        for slip in _slips(_skeleton(name)):
            self._near.setdefault(slip, []).append(seat)
        return seat

    def find(self, name: str) -> int | None:
        return self._seats.get(name_key(name))

    def enter(self, name: str, file: object = None) -> int:
        """A player that the game master vouches for, however like another's the name is."""
        if len(self.names) >= self._most:
            raise BadInput(f"a competition takes {self._most} players at most", "Split it in two")
        if self.find(name) is not None:
            raise BadInput(f"two players are named {quoted(name)}", "Rename one of them")
        return self._add(player_name(name), file)

    def seat(self, name: str, file: object = None) -> int:
        """The player's seat, which is a new one if entries are open and the name is plainly new.

        First bobs' orders from one `file` are a list, where names may differ by a letter.
        """
        if (seat := self.find(name)) is not None:
            return seat
        if not self.is_open:
            raise BadInput(f"no player is named {quoted(name)}", self._cure_for_stranger(name))
        if like := self._like(name, file) or self._shortened(name, file):
            raise BadInput(
                f"{quoted(name)} is nearly {quoted(like)}, who has entered",
                f"Write {quoted(like)}, or enter the new player by name first (--enter)",
            )
        if _NOT_A_NAME.search(name_key(name)) or name_key(name) in self._corners:
            cure = "Start the orders with the player's name, or enter this one first (--enter)"
            raise BadInput(f"{quoted(name)} does not look like a player's name", cure)
        return self.enter(name, file)

    def _cure_for_stranger(self, name: str) -> str:
        key = name_key(name)
        if _NOT_A_NAME.search(key) and self.names and not self._like(name, None):
            example = quoted(f"{self.names[0]}:")
            return f"Put the player's name and a colon just above the orders, as in {example}"
        return self.nearest(name) + ". Or enter a new player first (--enter)" * self.takes_more

    def _shortened(self, name: str, file: object = None) -> str | None:
        """The one player who may be `Ann` for Ann Smith, or the other way about."""
        given = set(name_key(name[:100]).split())
        found = [
            each
            for each, words, its_file in zip(self.names, self._words, self._files, strict=True)
            if (given < words or words < given) and (file is None or its_file != file)
        ]
        return found[0] if len(found) == 1 else None

    def nearest(self, name: str) -> str:
        like = self._like(name, None) or self._shortened(name)
        return nearest(like or name, [like] if like else self.names)

    def _like(self, name: str, file: object) -> str | None:
        skeleton = _skeleton(name[:100])
        for slip in _slips(skeleton):
            for seat in self._near.get(slip, ()):
                together = file is not None and self._files[seat] == file
                if _one_slip_apart(skeleton, _skeleton(self.names[seat]), together):
                    return self.names[seat]
        # "Ann 2" is more likely her second bob than another person.
        stem = self.find(re.sub(r"[ #(-]*(?<![0-9])[23]\)?$", "", name[:100]))
        return None if stem is None else self.names[stem]
