"""Sorting the post: each bob's latest orders, by seat."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pacenote.core.errors import BadInput, at, quoted
from pacenote.games.bobsleigh.desk.entries import EntryList
from pacenote.games.bobsleigh.desk.letters import split_name
from pacenote.games.bobsleigh.desk.reading import Posted, Reading
from pacenote.games.bobsleigh.desk.words import name_key
from pacenote.games.bobsleigh.orders import MOST_BOBS, Sheet, bob_label

_MOST_STRANGERS = 50
"""Finding the nearest name takes a while, and so many strangers mean the wrong file."""

_NUMBERED = re.compile(r"(.*?)[ #(-]*(?<![0-9])([23])\)?")
_OTHER_BOB = re.compile(r"(?:bob|sled|sleigh) ?#?([23])|(second|2nd|third|3rd) (?:bob|sled|sleigh)")

Excused = set[tuple[str, int]]
"""Bobs that are to be NMRs, each by its player's `name_key` and its number."""


@dataclass
class Sorted:
    every: list[tuple[int | None, Posted]] = field(default_factory=list)
    """With its player's seat, if it has one."""
    latest: dict[int, dict[int, Posted]] = field(default_factory=dict)
    """By seat and bob."""
    notes: dict[int, list[str]] = field(default_factory=dict)

    def sheet(self, seat: int) -> Sheet:
        bobs = sorted(self.latest[seat].items())
        return Sheet(tuple((number, each.orders) for number, each in bobs if each.orders))


def excuse(names: Iterable[str], entries: EntryList, readings: Sequence[Reading]) -> Excused:
    """`Ann` is all of her bobs, and `Ann/2` is one. A stranger's orders may be dropped too."""
    written = {name_key(each.name) for reading in readings for each in reading.posted}
    excused: Excused = set()
    for text in names:
        name, bob = split_name(text)
        if entries.find(name) is None and name_key(name) not in written:
            with at("NMR"):
                raise BadInput(f"no player is named {quoted(name)}", entries.nearest(name))
        whole = name == " ".join(text.split())
        excused |= {(name_key(name), n) for n in (range(MOST_BOBS + 1) if whole else (bob,))}
    return excused


def is_excused(name: str, bob: int, excused: Excused) -> bool:
    key = name_key(name)
    return (key, bob) in excused or (key, 0) in excused


def _bob_meant(name: str, above: int | None, entries: EntryList) -> str | None:
    """For `Ann 2`, or for `Bob 2` below the orders of the player in the seat `above`."""
    key = name_key(name[:100])
    if (found := _NUMBERED.fullmatch(key)) and (seat := entries.find(found[1])) is not None:
        return bob_label(entries.names[seat], int(found[2]))
    if (found := _OTHER_BOB.fullmatch(key)) and above is not None:
        return bob_label(entries.names[above], 2 if re.search("2|second", key) else 3)
    return None


def sort_post(readings: Sequence[Reading], entries: EntryList, excused: Excused) -> Sorted:
    post, strangers = Sorted(), 0
    for file, reading in enumerate(readings):
        above = None
        for posted in reading.posted:
            seat = entries.find(posted.name)
            try:
                if strangers < _MOST_STRANGERS:
                    seat = entries.seat(posted.name, file if posted.bob == 1 else None)
                elif seat is None:
                    raise BadInput(f"no player is named {quoted(posted.name)}", "Check the file")
            except BadInput as fault:
                cure = fault.cure
                if meant := _bob_meant(posted.name, above, entries):
                    cure = f"Write {quoted(meant)}, if that is the bob you meant"
                    cure += ", or enter a new player first (--enter)" * entries.takes_more
                posted.refuse(fault.problem, cure)
                strangers += 1
            above = above if seat is None else seat
            if is_excused(posted.name, posted.bob, excused):
                continue
            post.every.append((seat, posted))
            if seat is not None:
                bobs = post.latest.setdefault(seat, {})
                bobs[posted.bob] = _later(bobs.get(posted.bob), posted)
                notes = post.notes.setdefault(seat, [])
                notes += [note for note in reading.notes if note not in notes]
    return post


def _later(first: Posted | None, second: Posted) -> Posted:
    """7.3. Emails go by their dates, and anything else by the order that it was given in."""
    if first is None or first.orders == second.orders:
        return second
    one, other = first.source, second.source
    apart = (one.part, first.message) != (other.part, second.message)
    if apart if one.file == other.file else second.copied_from:
        second.refuse(
            f"other orders for this bob are at {one.at(first.line)}, and either may be the later",
            "Keep only the ones that count",
        )
    if one.sent and other.sent and one.sent > other.sent and not first.copied_from:
        first, second = second, first
    second.notes.append(f"These replace the earlier orders at {first.source.at(first.line)}.")
    return second
