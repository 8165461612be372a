"""The entry list says whose orders these are, and catches names that are nearly on it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.names import clean_name
from pacenote.games.bobsleigh.desk.letters import Envelope
from pacenote.games.bobsleigh.desk.parser.tokens import name_key

_NOT_A_NAME = re.compile(
    r"\b(?:orders?|moves|run|subject|example|here|my|your|wrote|instead|version|corners?|actually"
    r"|alternative(?:ly)?|sorry|oops|please|thanks|thoughts|if|otherwise|plan)\b"
    r"|^(?:re|fwd?|p\.?p?\.?s\.?|n\.?b\.?|note|edit|old|or|also|start|push(?: start)?|lines)$"
)


def player_name(text: str) -> str:
    """Return a name that orders can start with."""
    name = clean_name(text)
    if re.search(r":|^>|.(?:/ ?|[ (,]bob ?)[0-9]{1,3}\)?$", name_key(name)):
        cure = "Leave out any colon, opening > or bob's number"
        raise BadInput(f"orders could not start with the name {quoted(name)}", cure)
    return name


def _skeleton(name: str) -> str:
    """Return letters and digits alone, without accents."""
    key = name_key(name[:100])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", key))) or key


def _slips(skeleton: str) -> list[str]:
    """Two names that are one slip apart share one of these. A figure is never a slip."""
    shorter = (skeleton[:i] + skeleton[i + 1 :] for i, c in enumerate(skeleton) if c.isalpha())
    return [skeleton, *shorter]


class EntryList:
    def __init__(
        self, names: Iterable[str], most: int, addresses: Mapping[str, str] | None = None
    ) -> None:
        self.names: list[str] = []
        self.is_open = self.takes_more = False
        """If it `is_open`, orders enter their writer. If it `takes_more`, the game master may."""
        self._most, self._addresses = most, addresses or {}
        self._seats: dict[str, int] = {}
        self._first: dict[str, list[int]] = {}
        self._near: dict[str, list[str]] = {}
        for name in names:
            self._add(name)

    def _add(self, name: str) -> None:
        self._seats[name_key(name)] = len(self.names)
        self._first.setdefault(name_key(name).partition(" ")[0], []).append(len(self.names))
        self.names.append(name)
        for slip in _slips(_skeleton(name)):
            self._near.setdefault(slip, []).append(name)

    def find(self, name: str) -> int | None:
        """A first name that only one player has is that player, unless it may be a new one's."""
        key = name_key(name[:200])
        first = [] if self.is_open else self._first.get(key, [])
        return self._seats.get(key, first[0] if len(first) == 1 else None)

    def player(self, name: str) -> str:
        """Return the name as it was entered, or nothing."""
        return "" if (seat := self.find(name)) is None else self.names[seat]

    def sender(self, envelope: Envelope) -> str:
        """Return the player who sent a letter, unless its name and its address disagree."""
        written = " ".join(reversed(envelope.sender.split(",", 1))).strip()
        first = name_key(written).partition(" ")[0]
        confirmed, named = self._addresses.get(envelope.address, ""), self.player(written)
        # "Ann Price" is the player who entered as plain Ann, unless Ann writes from elsewhere.
        if not (named or confirmed) and first in self._seats and len(self._first[first]) == 1:
            named = self.player(first) * (self.player(first) not in self._addresses.values())
        return "" if confirmed and named and confirmed != named else confirmed or named

    def enter(self, name: str) -> None:
        """Add a player that the game master vouches for, however like another's the name is."""
        if not self.takes_more:
            raise BadInput("entries closed with the first run", "Leave the name out")
        if len(self.names) >= self._most:
            raise BadInput(f"a competition takes {self._most} players at most", "Split it in two")
        if name_key(name) in self._seats:
            raise BadInput(f"two players are named {quoted(name)}", "Rename one of them")
        self._add(player_name(name))

    def has(self, name: str) -> bool:
        return name_key(name) in self._seats

    def check_newcomer(self, name: str, listed: Iterable[str]) -> None:
        """Names that are `listed` together with it in one letter may differ from it by a letter."""
        like, odd = self._like(name, set(listed)), _NOT_A_NAME.search(name_key(name))
        if odd and not like:
            otherwise = ", or enter this one (--enter)" if self.takes_more else ""
            cure = f"Start the orders with the player's name{otherwise}"
            raise BadInput(f"{quoted(name)} does not look like a player's name", cure)
        if like and self.is_open:
            cure = f"Write {quoted(like)}, or enter the new player by name first (--enter)"
            raise BadInput(f"{quoted(name)} is nearly {quoted(like)}, who has entered", cure)
        if not self.is_open:
            problem, cure = f"no player is named {quoted(name)}", self.nearest(name)
            if self.takes_more:
                raise BadInput(problem, f"{cure}. Or enter a new player first (--enter)")
            raise BadInput(f"{problem}, and entries closed with the first run", cure)

    def nearest(self, name: str) -> str:
        like = self._like(name, set())
        return nearest(like or name, [like] if like else self.names[:30])

    def _like(self, name: str, listed: set[str]) -> str:
        """Tim and Tom are two people, but Ann and Anne, or Ann and Ann Lee, may be one."""
        one = _skeleton(name)
        for near in (near for slip in _slips(one) for near in self._near.get(slip, ())):
            if len(one) != len(other := _skeleton(near)):
                if min(len(one), len(other)) > 1:
                    return near
            elif sorted(one) == sorted(other) or (len(one) > 4 and near not in listed):
                return near
        first, _, rest = name_key(name).partition(" ")
        for near in (self.names[seat] for seat in self._first.get(first, ())[:9]):
            if (not rest or " " not in near) and (near not in listed or rest in ("2", "3")):
                return near
        return ""
