"""This works out `same as last time`, where only one set of orders can be meant."""

import re
from collections.abc import Callable

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.letters import AS_SENT, Parsed, Same
from pacenote.games.bobsleigh.desk.parser.orders import corner_title, take_of
from pacenote.games.bobsleigh.orders import Orders, Take

History = Callable[[int], Orders | None]
"""It gives a bob's orders in a run: those that were raced, or else those that stand so far."""


def _meant(when: str, run: int, history: History, above: Parsed | None) -> list[Orders | None]:
    last = next(filter(None, map(history, range(min(run, 99) - 1, 0, -1))), None)
    copied = above.orders if above and not (above.same and last) else None
    if when == AS_SENT:
        return [history(run) or last]
    if (named := re.search("[0-9]+", when)) and int(named[0]) != run:
        return [history(int(named[0]))]
    if "above" in when and copied:
        return [copied]
    if re.search("last|previous (?:run|time)", when):
        return [last or history(run)]
    same_run = above and above.run == run and not re.search("again|before|change", when)
    return [last, history(run), copied if same_run else None]


def repeat(
    parsed: Parsed, same: Same, above: Parsed | None, history: History, track: Track
) -> None:
    """Fill in `parsed`. `above` is the set before it in its letter, which is not yet on file."""

    def known(run: int) -> Orders | None:
        earlier = above and (above.bob, above.run) == (parsed.bob, run)
        return above.orders if above and earlier else history(run)

    found = list(dict.fromkeys(filter(None, _meant(same.when, parsed.run, known, above))))
    if len(found) != 1:
        problem = "could mean two sets of orders" if found else "has no earlier orders to repeat"
        parsed.refuse(f"'{same.when}' {problem}", "Write the orders out in full")
    if not found or len(takes := list(found[0].corners)) != len(track.corners):
        return
    for index, corner in same.corners.items():
        if not corner.line and takes[index].tight:
            problem = f"{corner_title(track, index)} was tight, and has no line now"
            parsed.refuse(problem, "Give its line")
        if same.replaced not in ("", "".join(map(str, takes[index].numbers))):
            problem = f"{corner_title(track, index)} does not have just what this would replace"
            parsed.refuse(problem, "Write the orders out in full")
        take, line_alone = take_of(corner), not (corner.digits or corner.dash)
        takes[index] = Take(takes[index].numbers, take.tight) if line_alone else take
    parsed.orders = Orders(same.push or found[0].push, tuple(takes))
    basis = "a change to those sent before" if same.when == AS_SENT else f"the words '{same.when}'"
    parsed.notes.append(f"These were worked out from {basis}.")
