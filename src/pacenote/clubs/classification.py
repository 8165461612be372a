"""A round's classification, worked out afresh from its drives whenever it is asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pacenote.kit.stages import StageTime
from pacenote.store.clubs.rows import Correction, Drive, Member, Round, Scoring
from pacenote.store.scores import Score

T = TypeVar("T")

Status = Literal[
    "finished", "driving", "claimed", "retired", "unfinished", "withdrew", "absent", "excluded"
]
_ORDER = ("finished", "driving", "claimed", "retired", "unfinished", "withdrew", "absent")
_UNTIMED = ("claimed", "withdrew", "absent", "excluded")
"""These have no place even on a stage."""


@dataclass(slots=True)
class Line:
    """One driver's part in a round."""

    member: Member
    drive: Drive
    status: Status
    times: Sequence[StageTime] = ()
    seconds: float | None = None
    """A finisher's time, penalties included."""
    table_place: int = 0
    reason: str = ""
    out_on: str = ""
    """It names the stage of a retirement."""
    penalty: float = 0
    points_off: int = 0
    place: int | None = None
    points: int = 0
    """They include the `bonus`."""
    bonus: int = 0
    stage_places: list[int | None] = field(default_factory=list)
    other: "Line | None" = None
    """A finalist has a second race. It is their heat if they finished the final, and else that."""

    @property
    def stage_wins(self) -> int:
        return self.stage_places.count(1)

    def after(self, stages: int) -> float:
        return round(sum(time.seconds for time in self.times[:stages]), 2)


def ranked(items: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, T]]:
    """Return each item with its place, the least key first. Those that tie share a place."""
    placed: list[tuple[int, T]] = []
    previous = None
    for number, (mark, item) in enumerate(sorted(((key(i), i) for i in items), key=_first), 1):
        placed.append((placed[-1][0] if placed and mark == previous else number, item))
        previous = mark
    return placed


def _first(pair: tuple[Any, object]) -> Any:
    return pair[0]


def paid(scale: Sequence[int], place: int | None) -> int:
    return scale[place - 1] if place and place <= len(scale) else 0


def classify(
    round_: Round,
    scoring: Scoring,
    closed: bool,
    members: Mapping[str, Member],
    drives: Iterable[tuple[Drive, Score | None]],
    corrections: Iterable[Correction] = (),
) -> list[Line]:
    """Return a line for each driver who has a drive, in the order of the classification."""
    lines: dict[str, Line] = {}
    for drive, score in sorted(drives, key=lambda pair: pair[0].final):
        line = _line(members[drive.member_id], drive, score or Score(), round_.stages, closed)
        if (heat := lines.setdefault(drive.member_id, line)) is not line:
            counts, other = (line, heat) if line.status == "finished" else (heat, line)
            lines[drive.member_id], counts.other = counts, other
    _correct(lines, corrections)
    field_ = sorted(lines.values(), key=lambda line: line.member.name.casefold())
    for place, line in _placed(field_):
        line.place, line.points = place, paid(scoring.points, place)
    _place_stages(field_, len(round_.stages), scoring)
    return sorted(field_, key=_listed)


def _line(member: Member, drive: Drive, score: Score, stages: Sequence[str], closed: bool) -> Line:
    if typed := drive.times is not None or drive.place is not None:
        total = sum(time.seconds for time in drive.times) if drive.times else None
        short = drive.place is None and len(drive.times or ()) < len(stages)
        score = Score(drive.times or (), drive.place or 1, total, drive.out or "retired" * short)
    line = Line(member, drive, "finished", score.times, table_place=score.place or 0)
    if drive.withdrawn or (score.out == "resigned" and not typed):
        line.status = "withdrew"
    elif drive.source == "claim":
        line.status = "claimed"
    elif score.absent:
        line.status = "absent"
    elif score.place is None:
        line.status = "unfinished" if closed or score.closed else "driving"
    elif score.out:
        line.status, line.reason = "retired", score.out
        line.out_on = "".join(stages[len(score.times) :][:1])
    elif score.seconds is not None:
        line.seconds = round(score.seconds, 2)
    return line


def _correct(lines: Mapping[str, Line], corrections: Iterable[Correction]) -> None:
    standing: dict[str, list[Correction]] = defaultdict(list)
    for each in sorted(corrections, key=lambda each: each.at):
        if each.kind == "lifted":
            standing[each.member_id].clear()
        else:
            standing[each.member_id].append(each)
    for member_id in standing.keys() & lines.keys():
        line, own = lines[member_id], standing[member_id]
        this_race = (each for each in own if each.final == line.drive.final)
        line.penalty = round(sum(each.amount for each in this_race if each.kind == "seconds"), 2)
        line.points_off = round(sum(each.amount for each in own if each.kind == "points"))
        if any(each.kind == "excluded" for each in own):
            line.status, line.seconds = "excluded", None
        elif line.seconds is not None:
            line.seconds = round(line.seconds + line.penalty, 2)


def _placed(lines: Sequence[Line]) -> list[tuple[int, Line]]:
    """Finalists come first. The rest go by the clock or, with none, by their heats' places."""
    finishers = [line for line in lines if line.status == "finished"]
    if all(line.seconds is not None for line in finishers):
        return ranked(finishers, lambda line: (not line.drive.final, line.seconds))
    tables: dict[tuple[bool, int], list[Line]] = defaultdict(list)
    for line in lines:
        for each in filter(None, (line, line.other)):
            if each.status == "finished" and line.status != "excluded":
                tables[each.drive.final, each.drive.heat].append(each)
    for table in tables.values():  # Whoever is out, or is excluded, keeps no place from another.
        for place, line in ranked(table, lambda line: line.table_place):
            line.table_place = place
    return ranked(finishers, lambda line: (not line.drive.final, line.table_place))


def _place_stages(lines: Sequence[Line], stages: int, scoring: Scoring) -> None:
    for line in lines:
        line.stage_places = [None] * stages
    for stage in range(stages):
        for place, line in on_stage(lines, stage):
            line.stage_places[stage] = place
    for line in lines:
        if line.place and stages:
            power = paid(scoring.power_stage, line.stage_places[-1])
            line.bonus = line.stage_wins * scoring.stage_win + power
            line.points += line.bonus


def on_stage(lines: Iterable[Line], stage: int) -> list[tuple[int, Line]]:
    """Return the places of those who drove a stage to its end. Stages count from 0."""
    timed = (line for line in _through(lines, stage + 1) if not line.times[stage].rejoined)
    return ranked(timed, lambda line: line.times[stage].seconds)


def overall_after(lines: Iterable[Line], stages: int) -> list[tuple[int, Line]]:
    """Return the places on the clock after so many stages, before any organiser's penalty."""
    return ranked(_through(lines, stages), lambda line: line.after(stages))


def without_luck(lines: Iterable[Line]) -> list[tuple[int, float, Line]]:
    """Return the place and the time of each reviewed finisher, had their dice been average."""
    times = [
        (round(line.seconds - line.drive.luck, 2), line)
        for line in lines
        if line.seconds is not None and line.drive.luck is not None
    ]
    return [(place, *pair) for place, pair in ranked(times, _first)]


def _through(lines: Iterable[Line], stages: int) -> list[Line]:
    return [line for line in lines if len(line.times) >= stages and line.status not in _UNTIMED]


def _listed(line: Line) -> tuple[object, ...]:
    order = _ORDER.index(line.status) if line.status in _ORDER else len(_ORDER)
    return order, line.place or 0, -len(line.times), line.after(len(line.times))
