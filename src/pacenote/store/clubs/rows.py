"""One struct for each kind of row. Times of day are seconds since 1970."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.language import tr_later, translated
from pacenote.kit.stages import StageTime
from pacenote.kit.terms import Terms

Points = Annotated[int, Meta(ge=0, le=1000)]
Scale = Annotated[tuple[Points, ...], Meta(max_length=1000)]
"""The points for first place, for second, and so on."""
FORMER_DRIVER = tr_later("Former driver")
_FORMER = re.compile(rf"{FORMER_DRIVER}(| \(\d+\))")


class Driver(Struct, frozen=True):
    id: str
    name: str
    colour: int
    secret: str
    created: float
    alerts: str = ""
    """It is the secret of the address that hears of rounds, if there is one."""
    zone: str = "UTC"


class SignIn(Struct, frozen=True):
    """A browser has opened a driver's link."""

    browser: str
    driver_id: str


class Club(Struct, frozen=True):
    id: str
    name: str
    invitation: str
    created: float
    published: bool = False


class Member(Struct, frozen=True):
    """A place in a club. Results belong to it, so it outlasts its driver."""

    id: str
    club_id: str
    driver_id: str
    name: str
    colour: int
    feed: str
    """The secret of its calendar feed."""
    joined: float
    left: float | None = None
    organiser: bool = False
    team: str = ""

    @property
    def label(self) -> str:
        """Return the name to show, which for a deleted driver is in the reader's language."""
        former = _FORMER.fullmatch(self.name)
        return translated(FORMER_DRIVER) + former[1] if former else self.name


class Notice(Struct, frozen=True):
    """The club is told that something was done. Names are looked up when it is shown."""

    id: str
    club_id: str
    at: float
    kind: str
    by_id: str = ""
    member_id: str = ""
    detail: str = ""


class OpenTable(Struct, frozen=True):
    table_id: str
    club_id: str


class Scoring(Struct, frozen=True):
    points: Scale
    best_of: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Only so many of a driver's rounds count. With 0 they all do."""
    stage_win: Points = 0
    power_stage: Scale = ()
    """It is paid by place on each round's last stage."""
    team_scorers: Annotated[int, Meta(ge=1, le=100)] = 2


class Season(Struct, frozen=True):
    id: str
    club_id: str
    name: str
    zone: str
    scoring: Scoring
    created: float


class Format(Struct, frozen=True):
    """How a round is raced."""

    kind: Literal["solo", "heats", "outside"] = "solo"
    """An outside round takes its result from a postal competition or a referee's console."""
    rejoin: int = 0
    """It is the seconds that going on after a retirement costs. With 0 that ends the attempt."""
    splits: bool = True
    """It says whether those who have yet to finish see others' times, and the leader's ghost."""
    heat_size: int = 4
    terms: Terms | None = None
    """Heats by correspondence have these. Without them they are live."""
    final: bool = False
    unfinished: Literal["bots", "void"] = "bots"


class Round(Struct, frozen=True):
    id: str
    season_id: str
    club_id: str
    name: str
    game: str
    course: str
    """Its name. The course itself is in the round's `Grid`."""
    stages: tuple[str, ...]
    format: Format
    opens: float
    closes: float
    """A round is over from this moment, whether or not any server is running."""
    planned: float
    """It is the close in the calendar, which stands if the round is closed early."""
    wake: float | None
    """It is when the round must next be seen to."""
    phase: Literal["waiting", "open", "final", "settled"] = "waiting"
    """It says how far that has got."""
    reminded: bool = False
    cancelled: bool = False
    """Its results stay to be read, and count for nothing."""


class Grid(Struct, frozen=True):
    """A round's course and options, as a record with no steps."""

    round_id: str
    record: str


class Drive(Struct, frozen=True):
    """A member's one race in a round, or in its final."""

    round_id: str
    member_id: str
    final: bool
    source: Literal["table", "claim", "board", "outside", "none"]
    """A claim is from a real board, until it is accepted. Whoever sits a round out has none."""
    at: float
    team: str = ""
    table_id: str | None = None
    seat: int = 0
    heat: int = 0
    withdrawn: bool = False
    times: tuple[StageTime, ...] | None = None
    """These and the next two stand in place of what a table says."""
    place: int | None = None
    out: str = ""
    lost: float | None = None
    """These three are from the review, after the close."""
    luck: float | None = None
    estimate: str = ""


Change = Literal["seconds", "points", "excluded", "lifted", "corrected"]


class Was(Struct, frozen=True):
    """A result stood so before it was corrected."""

    status: str
    place: int
    seconds: tuple[float, ...]


class Correction(Struct, frozen=True):
    """An organiser has changed a result, and everybody sees why."""

    id: str
    round_id: str
    member_id: str
    by_id: str
    at: float
    kind: Change
    """`lifted` cancels the penalties before it. `corrected` only tells of a change to a drive."""
    reason: str
    amount: float = 0
    was: Was | None = None
    final: bool = False
    """Seconds are added only to the race that they were given for."""
