"""However many bobs race, an event's narration names only a few."""

from collections.abc import Sequence

from pacenote.core.language import tr, tr_as, tr_later, tr_n
from pacenote.core.protocol import Event
from pacenote.core.wording import listed
from pacenote.games.bobsleigh import events, orders
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.events import Entrant
from pacenote.games.bobsleigh.notation import write_line, write_time
from pacenote.games.bobsleigh.state import Descent, Line, Taken

KINDS: dict[Kind, str] = {
    "standard": tr_later("one die"),
    "easy": tr_later("an average die: 2, 3, 3, 4, 4, 5"),
    "low": tr_later("the lower of two dice"),
    "high": tr_later("the higher of two dice"),
    "combination": tr_later("two dice, and both distances count"),
    "slingshot": tr_later("one die, and gains and losses are one larger"),
}
"""This says where each kind of corner gets its best line."""

_MOST_NAMED = 5


def bob_name(names: Sequence[str], entrant: Entrant) -> str:
    seat, number = entrant
    return orders.bob_label(names[seat], number)


def signed(hundredths: int) -> str:
    return ("−" if hundredths < 0 else "+" if hundredths else "±") + write_time(abs(hundredths))


def line_words(line: Line) -> str:
    return listed([*map(str, line)])


def way_words(numbers: str, tight: bool) -> str:
    if tight:
        return tr("{numbers} tight", numbers=numbers)
    return tr("{numbers} safe", numbers=numbers)


def narrate(rules: Bobsleigh, names: Sequence[str], event: Event) -> str:
    match event:
        case events.Entered(seat) if len(names) <= 2 * _MOST_NAMED:
            return tr("{name} enters.", name=names[seat])
        case events.Resigned(seat):
            return tr("{name} resigns.", name=names[seat])
        case events.Ruled(ruling):
            return _ruled(names, ruling)
        case events.RunStarted(run, descents):
            which = tr("Run {run} of {runs}.", run=run, runs=rules.setup.options.runs)
            return f"{which} {_pushes(names, descents)}".strip()
        case events.CornerTaken(_, corner, line, descents):
            best = tr_n(
                "best line {lines}", "best lines {lines}", len(line), lines=line_words(line)
            )
            said = {"corner": rules.setup.track.corners[corner].name, "best": best}
            if fates := _corner(names, descents):
                return tr("{corner}, {best}: {fates}.", fates=fates, **said)
            return "{corner}, {best}.".format(**said)
        case events.RunEnded(run, fastest, time):
            if time is None:
                return tr("Nobody finishes run {run}.", run=run)
            return tr_n(
                "{names} is fastest in run {run}, in {time} s.",
                "{names} are fastest in run {run}, in {time} s.",
                len(fastest),
                names=_some(names, fastest),
                run=run,
                time=write_time(time),
            )
        case events.CompetitionEnded(winners, total):
            if total is None:
                return tr("No bob finishes the competition.")
            said = {"names": _some(names, winners), "time": write_time(total)}
            return tr_n(
                "{names} wins, in {time} s.",
                "{names} share the win, in {time} s.",
                len(winners),
                **said,
            )
    return ""


def _ruled(names: Sequence[str], ruling: orders.GameMasters) -> str:
    match ruling:
        case orders.Postal():
            return tr("A game master runs this competition by post.")
        case orders.Close(run):
            return tr("Orders for run {run} are closed.", run=run)
        case orders.Deadline(text):
            return tr("The next deadline: {deadline}.", deadline=text)
        case orders.Amend(run, seat):
            return tr(
                "The game master corrects {name}'s orders for run {run}.", name=names[seat], run=run
            )
        case orders.AmendLines(run, lines):
            said = {"run": run, "lines": ", ".join(map(write_line, lines))}
            return tr("The game master corrects the best lines of run {run} to {lines}.", **said)


def _some(names: Sequence[str], entrants: Sequence[Entrant]) -> str:
    said = [bob_name(names, entrant) for entrant in entrants[:_MOST_NAMED]]
    if len(entrants) > _MOST_NAMED:
        said[-1] = tr_n("{n} other", "{n} others", len(entrants) - _MOST_NAMED + 1)
    return listed(said)


def _pushes(names: Sequence[str], descents: Sequence[tuple[Entrant, Descent]]) -> str:
    if len(descents) <= _MOST_NAMED:
        missed = " ({})".format(tr("NMR"))
        each = (
            f"{bob_name(names, entrant)} {write_time(descent.push)}" + missed * descent.nmr
            for entrant, descent in descents
        )
        return tr("Off the push: {times}.", times=", ".join(each)) if descents else ""
    best = min(descent.push for _, descent in descents)
    first = [entrant for entrant, descent in descents if descent.push == best]
    return tr_n(
        "{n} bob pushes off, led by {names} in {time} s.",
        "{n} bobs push off, led by {names} in {time} s.",
        len(descents),
        names=_some(names, first),
        time=write_time(best),
    )


def _corner(names: Sequence[str], descents: Sequence[tuple[Entrant, Descent]]) -> str:
    taken = [(entrant, descent.corners[-1]) for entrant, descent in descents]
    if len(taken) <= _MOST_NAMED:
        return clauses([_fate(bob_name(names, who), how) for who, how in taken])
    upright = [how.adjustment for _, how in taken if not how.crash]
    gained, lost = sum(each < 0 for each in upright), sum(each > 0 for each in upright)
    clean = len(upright) - gained - lost
    counts = (
        (gained, tr_n("{n} gaining", "{n} gaining", gained)),
        (clean, tr_n("{n} clean", "{n} clean", clean)),
        (lost, tr_n("{n} losing time", "{n} losing time", lost)),
    )
    parts = [", ".join(words for count, words in counts if count)]
    if crashed := [who for who, how in taken if how.crash]:
        parts.append(
            tr_n("{names} crashes", "{names} crash", len(crashed), names=_some(names, crashed))
        )
    return clauses([part for part in parts if part])


def clauses(parts: Sequence[str]) -> str:
    return tr_as("between clauses", ";").join(f" {part}" for part in parts)[1:]


def _fate(name: str, taken: Taken) -> str:
    if taken.crash:
        return tr_n("{names} crashes", "{names} crash", 1, names=name)
    if not taken.adjustment:
        return tr("{name} is clean", name=name)
    if not taken.carry:
        return f"{name} {signed(taken.adjustment)}"
    return tr(
        "{name} {loss}, carrying {n}", name=name, loss=signed(taken.adjustment), n=taken.carry
    )
