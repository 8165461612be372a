"""However many bobs race, an event's narration names only a few."""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.core.wording import listed
from pacenote.games.bobsleigh import events, orders
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.events import Entrant
from pacenote.games.bobsleigh.notation import write_line, write_time
from pacenote.games.bobsleigh.state import Descent, Line, Taken

KINDS: dict[Kind, str] = {
    "standard": "one die",
    "easy": "an average die: 2, 3, 3, 4, 4, 5",
    "low": "the lower of two dice",
    "high": "the higher of two dice",
    "combination": "two dice, and both distances count",
    "slingshot": "one die, and gains and losses are one larger",
}
"""This says where each kind of corner gets its best line."""

_MOST_NAMED = 5


def bob_name(names: Sequence[str], entrant: Entrant) -> str:
    seat, number = entrant
    return orders.bob_label(names[seat], number)


def signed(hundredths: int) -> str:
    return ("−" if hundredths < 0 else "+" if hundredths else "±") + write_time(abs(hundredths))


def line_words(line: Line) -> str:
    return " and ".join(map(str, line))


def narrate(rules: Bobsleigh, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Entered(seat) if len(names) <= 2 * _MOST_NAMED:
            return f"{names[seat]} enters."
        case events.Resigned(seat):
            return f"{names[seat]} resigns."
        case events.Ruled(ruling):
            return _ruled(names, ruling)
        case events.RunStarted(run, descents):
            return f"Run {run} of {rules.setup.options.runs}. {_pushes(names, descents)}".strip()
        case events.CornerTaken(_, corner, line, descents):
            name = rules.setup.track.corners[corner].name
            best = f"best line{'s' * (len(line) > 1)} {line_words(line)}"
            return f"{name}, {best}{_corner(names, descents)}."
        case events.RunEnded(run, fastest, time):
            if time is None:
                return f"Nobody finishes run {run}."
            verb = "is" if len(fastest) == 1 else "are"
            return f"{_some(names, fastest)} {verb} fastest in run {run}, in {write_time(time)} s."
        case events.CompetitionEnded(winners, total):
            if total is None:
                return "No bob finishes the competition."
            verb = "wins" if len(winners) == 1 else "share the win"
            return f"{_some(names, winners)} {verb}, in {write_time(total)} s."
    return ""


def _ruled(names: Sequence[str], ruling: orders.GameMasters) -> str:
    match ruling:
        case orders.Postal():
            return "A game master runs this competition by post."
        case orders.Close(run):
            return f"Orders for run {run} are closed."
        case orders.Deadline(text):
            return f"The next deadline: {text}."
        case orders.Amend(run, seat):
            return f"The game master corrects {names[seat]}'s orders for run {run}."
        case orders.AmendLines(run, lines):
            corrected = ", ".join(map(write_line, lines))
            return f"The game master corrects the best lines of run {run} to {corrected}."


def _some(names: Sequence[str], entrants: Sequence[Entrant]) -> str:
    said = [bob_name(names, entrant) for entrant in entrants[:_MOST_NAMED]]
    if len(entrants) > _MOST_NAMED:
        said[-1] = f"{len(entrants) - _MOST_NAMED + 1} others"
    return listed(said)


def _pushes(names: Sequence[str], descents: Sequence[tuple[Entrant, Descent]]) -> str:
    if len(descents) <= _MOST_NAMED:
        each = (
            f"{bob_name(names, entrant)} {write_time(descent.push)}" + " (NMR)" * descent.nmr
            for entrant, descent in descents
        )
        return f"Off the push: {', '.join(each)}." if descents else ""
    best = min(descent.push for _, descent in descents)
    first = [entrant for entrant, descent in descents if descent.push == best]
    return f"{len(descents)} bobs push off, led by {_some(names, first)} in {write_time(best)} s."


def _corner(names: Sequence[str], descents: Sequence[tuple[Entrant, Descent]]) -> str:
    taken = [(entrant, descent.corners[-1]) for entrant, descent in descents]
    if not taken:
        return ""
    if len(taken) <= _MOST_NAMED:
        return ": " + "; ".join(f"{bob_name(names, who)} {_fate(how)}" for who, how in taken)
    upright = [how.adjustment for _, how in taken if not how.crash]
    gained, lost = sum(each < 0 for each in upright), sum(each > 0 for each in upright)
    counts = {"gaining": gained, "clean": len(upright) - gained - lost, "losing time": lost}
    parts = [", ".join(f"{count} {fate}" for fate, count in counts.items() if count)]
    if crashed := [who for who, how in taken if how.crash]:
        parts.append(f"{_some(names, crashed)} {'crashes' if len(crashed) == 1 else 'crash'}")
    return ": " + "; ".join(filter(None, parts))


def _fate(taken: Taken) -> str:
    if taken.crash:
        return "crashes"
    words = signed(taken.adjustment) if taken.adjustment else "is clean"
    return words + (f", carrying {taken.carry}" if taken.carry else "")
