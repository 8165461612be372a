"""What the API for clubs is sent and what it answers. Times of day are ISO 8601."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field

from pacenote.clubs.limits import REASON_LENGTH
from pacenote.web.api.shapes import Link, Sent, SentTerms

Text = Annotated[str, Field(max_length=200)]
Points = Annotated[int, Field(ge=0, le=1000)]
Scale = Annotated[list[Points], Field(max_length=1000)]
Moment = Annotated[
    str,
    Field(
        max_length=60,
        description="With no offset, it is in the season's zone.",
        examples=["2030-05-03T20:00:00+02:00"],
    ),
]


class NewDriver(Sent):
    name: Text
    colour: Text = ""


class NewClub(Sent):
    name: Text


class Joining(Sent):
    invitation: Annotated[str, Field(max_length=1000)]
    name: Annotated[str, Field(max_length=200, description="If not the driver's own.")] = ""


class NewSeason(Sent):
    name: Text
    points: Scale
    best_of: Annotated[int | None, Field(ge=1, le=1000)] = None
    stage_win: Points = 0
    power_stage: Scale = Field([])
    team_scorers: Annotated[int, Field(ge=1, le=100)] = 2
    zone: Text = "UTC"


class NewRound(Sent):
    course: str = Field(
        description="A shipped course's name, a game's name, or a whole course file's text.",
        examples=["first-gear"],
    )
    closes: Moment
    opens: Moment | None = None
    options: dict[str, Any] = Field({})
    name: Text = ""
    kind: Annotated[
        Literal["solo", "heats", "outside"] | None, Field(description="Solo if the game allows it.")
    ] = None
    rejoin: Annotated[int, Field(ge=0, le=86_400, description="A penalty in seconds.")] = 0
    splits: bool = True
    heat_size: Annotated[int | None, Field(ge=2, le=500)] = None
    terms: Annotated[SentTerms | None, Field(description="For heats by correspondence.")] = None
    final: bool = False
    unfinished: Literal["bots", "void"] = "bots"


class BoardTimes(Sent):
    stage_seconds: Annotated[
        list[Annotated[float, Field(allow_inf_nan=False)] | None],
        Field(max_length=100, description="One for each stage, and null from a retirement on."),
    ]
    reason: Annotated[str, Field(max_length=REASON_LENGTH)] = ""


class Made(Struct):
    id: str


class MadeDriver(Struct):
    id: str
    name: str
    secret: str
    url: str


class MadeClub(Struct):
    id: str
    invitation: Link


class Started(Struct):
    table: str
    seat: int


class Classified(Struct):
    driver: str
    name: str
    status: str
    place: int | None
    seconds: float | None
    stage_seconds: list[float | None]
    points: int
    penalty_seconds: float
    real_board: bool
    table: str | None
    """It is null while you may not watch it."""
    lost: float | None
    luck: float | None


class RoundState(Struct):
    id: str
    season: str
    name: str
    game: str
    course: str
    stages: tuple[str, ...]
    opens: datetime
    closes: datetime
    status: Literal["waiting", "open", "closed"]
    classification: list[Classified]


class Placed(Struct):
    driver: str
    name: str
    place: int | None
    points: int


class TeamPlaced(Struct):
    team: str
    place: int | None
    points: int


class SeasonState(Struct):
    id: str
    club: str
    name: str
    rounds: list[str]
    standings: list[Placed]
    teams: list[TeamPlaced]
