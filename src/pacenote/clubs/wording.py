"""What a club stores as data or in English, in the reader's words."""

from collections.abc import Iterable

from pacenote.clubs.classification import Line
from pacenote.clubs.standings import Tally, could_start
from pacenote.core.language import figure, tr, tr_as, tr_later, tr_n, translated
from pacenote.core.wording import ordinal, sentence
from pacenote.kit.registry import all_games
from pacenote.kit.times import clock
from pacenote.store.clubs.rows import Correction, Member, Round, Was


def _status(status: str) -> str:
    return {
        "finished": tr_as("a driver's result", "Finished"),
        "driving": tr("Still driving"),
        "claimed": tr("Waiting to be accepted"),
        "retired": tr_as("a driver's result", "Retired"),
        "unfinished": tr("Did not finish"),
        "withdrew": tr("Withdrew"),
        "absent": tr("Did not start"),
        "excluded": tr("Excluded"),
    }[status]


_MARKS = {
    "retired": tr_later("Ret"),
    "unfinished": tr_later("DNF"),
    "withdrew": tr_later("WD"),
    "absent": tr_later("DNS"),
    "excluded": tr_later("EX"),
}


def short(status: str) -> str:
    return translated(_MARKS.get(status, ""))


def stage_name(name: str) -> str:
    """A name that is only a game's word and a number is translated. Any other is its author's."""
    word, _, number = name.rpartition(" ")
    for game in all_games() if number.isdecimal() else ():
        if game.stages and word == sentence(game.stages.word):
            return f"{sentence(translated(game.stages.word))} {number}"
    return name


def stage_names(round_: Round) -> list[str]:
    return list(map(stage_name, round_.stages))


def times(seconds: Iterable[float], hundredths: bool = False) -> str:
    """List times, with semicolons between them where a comma is the decimal point."""
    return (" ; " if "," in figure(0.5) else ", ").join(clock(s, hundredths) for s in seconds)


def outcome(line: Line) -> str:
    """Say how a drive ended, with where and why if it was a retirement."""
    if line.status != "retired":
        return _status(line.status)
    said = (
        tr("Retired on {stage}", stage=stage_name(line.out_on))
        if line.out_on
        else _status("retired")
    )
    return said + f" ({translated(line.reason)})" * (line.reason != "retired")


def remarks(line: Line) -> list[str]:
    notes = [
        (line.drive.source in ("board", "claim"), tr("real board")),
        (line.drive.source == "table" and line.drive.times is not None, tr("corrected")),
        (any(time.rejoined for time in line.times), tr("rejoined")),
        (line.penalty, tr("penalty {time}", time=clock(line.penalty))),
        (line.points_off, tr_n("{n} point off", "{n} points off", line.points_off)),
    ]
    return [words for true, words in notes if true]


def correction_words(correction: Correction) -> str:
    if correction.was:
        return tr("Result corrected (it was {result})", result=_as_it_was(correction.was))
    if correction.kind == "seconds":
        return tr("Penalty of {time}", time=clock(correction.amount))
    if correction.kind == "points":
        return tr_n(
            "{n} point off the season's total",
            "{n} points off the season's total",
            round(correction.amount),
        )
    return _status("excluded") if correction.kind == "excluded" else tr("Penalties lifted")


def _as_it_was(was: Was) -> str:
    if was.seconds:
        return times(was.seconds)
    return ordinal(was.place) if was.status == "finished" else _status(was.status).lower()


def mark(tally: Tally[Member], round_: Round) -> str | int:
    """Return a driver's cell for one round. It is empty if they were not a member then."""
    if line := tally.lines.get(round_.id):
        return line.points if line.place else short(line.status)
    return short("absent") if could_start(tally.who, round_) else ""
