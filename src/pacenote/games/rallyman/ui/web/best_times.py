"""A board of best times: what it was raced over, and its rankings."""

from collections.abc import Container, Sequence
from functools import cache

import msgspec
from msgspec import Struct

from pacenote.core.language import tr, tr_as, translated
from pacenote.core.match import Match
from pacenote.core.options import Option, list_options, write_value
from pacenote.games.rallyman.course import Rally, stage_alone
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.ui import GAME
from pacenote.kit.contests import Run
from pacenote.kit.files import shipped_course
from pacenote.kit.kept_courses import outdated, stored_id

TRIALS = "/games/rallyman/trial"


def trial_path(course_id: str, stage: int) -> str:
    return f"{TRIALS}/{course_id}/{stage}"


class Label(Struct, frozen=True):
    """Anybody can give a course any name, so the rest is worked out from what was raced."""

    name: str
    spaces: int
    mark: str
    """It tells apart players' own courses. A shipped one has none."""
    options: str
    """It says how they differ from the usual ones."""
    earlier: str
    """It is "gear cards" or "rules", if those have been corrected since."""


class Time(Struct, frozen=True):
    seconds: float
    run: Run
    mine: bool

    @property
    def handle(self) -> str:
        """Only a run's own driver is told its table."""
        return self.run.table_id if self.mine else self.run.public_id


@cache
def _shipped() -> list[Rally]:
    rallies = (shipped_course(name).layout for name in GAME.courses)
    return [stage_alone(rally, n) for rally in rallies for n in range(1, len(rally.stages) + 1)]


def label_of(alone: Match[Rallyman]) -> Label:
    today = GAME.corrected(alone.options, alone.rules_version)
    earlier = "gear cards" if today.loss_cards != alone.options.loss_cards else "rules"
    return Label(
        name=alone.course.name,
        spaces=alone.rules.setup.roads[0].length,
        mark="" if alone.course.layout in _shipped() else stored_id(alone)[:6],
        options=_unusual(today),
        earlier=earlier if outdated(alone) else "",
    )


def _unusual(options: Options) -> str:
    values = msgspec.json.decode(msgspec.json.encode(options))
    changed = [
        _setting(each, value)
        for each in list_options(Options)
        if write_value(value := values[each.name]) != write_value(each.default)
    ]
    return "; ".join(changed)


def _setting(option: Option, value: object) -> str:
    label = translated(option.label)
    if option.switch:
        return tr("{option} on", option=label) if value else tr("{option} off", option=label)
    skies = {"variable": tr_as("weather", "variable"), "dry": tr_as("weather", "dry")}
    written = write_value(value)
    return tr("{option} {value}", option=label, value=skies.get(written, written))


class Rankings:
    """These are one contest's times. `mine` holds the ids of the tables that the visitor drives."""

    def __init__(self, runs: Sequence[Run], started: int, mine: Container[str]) -> None:
        self.started = started
        self.times = [Time(r.seconds, r, r.table_id in mine) for r in runs if r.seconds is not None]
        self.fastest = sorted(self.times, key=lambda time: time.seconds)
        luckless = (
            Time(time.seconds - luck, time.run, time.mine)
            for time in self.times
            if (luck := time.run.luck) is not None
        )
        self.luckless = sorted(luckless, key=lambda time: round(time.seconds, 6))

    @staticmethod
    def place(time: Time, among: Sequence[Time]) -> int:
        """Times that read the same share a place."""
        return 1 + sum(round(each.seconds, 2) < round(time.seconds, 2) for each in among)
