"""What the API is sent and what it answers. Seats count from 1, as in a record."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from pacenote.core.limits import NAME_LENGTH
from pacenote.hosting.bulletins import Bulletin
from pacenote.hosting.chat import MESSAGE_LENGTH, ONCE_LENGTH
from pacenote.hosting.plans import LINE_LENGTH, MOST_LINES
from pacenote.hosting.seating import ENTROPY_LENGTH
from pacenote.kit.terms import MOST_DAYS, Terms, checked
from pacenote.library.standings import Standing

Version = Annotated[int, Field(ge=0, description="The table's version, as you last saw it.")]
MoveText = Annotated[str, Field(max_length=2000, examples=["tyres asphalt"])]


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewSeat(Sent):
    name: Annotated[str, Field(max_length=NAME_LENGTH)] = ""
    bot: Annotated[str | None, Field(description="Null for a person, or your program.")] = None


class SentTerms(Sent):
    turn_hours: Annotated[int, Field(ge=1, le=MOST_DAYS * 24)]
    at: Annotated[str, Field(description="A fixed hour in `zone`, such as 20:00.")] = ""
    zone: Annotated[str, Field(examples=["Europe/London"])] = "UTC"
    reminder_hours: Annotated[float, Field(ge=0)] = 0
    grace_hours: Annotated[float, Field(ge=0)] = 0
    holiday_days: Annotated[int, Field(ge=0, le=MOST_DAYS)] = 0

    def read(self) -> Terms:
        return checked(Terms(**self.model_dump()))


class NewTerms(Sent):
    terms: Annotated[SentTerms | None, Field(description="Null for no deadlines.")]


class NewTable(Sent):
    course: str = Field(
        description="A shipped course's name, a game's name, or a whole course file's text.",
        examples=["first-gear"],
    )
    seats: Annotated[list[NewSeat], Field(min_length=1, max_length=500)]
    options: dict[str, Any] = {}
    pace: Literal["live", "correspondence"] = "live"
    hints: bool = False
    terms: Annotated[SentTerms | None, Field(description="Deadlines, by correspondence.")] = None


class ToSolve(Sent):
    course: str = Field(
        description="A shipped course's name, a game's name, or a whole course file's text.",
        examples=["first-gear"],
    )
    options: dict[str, Any] = {}
    position: Annotated[str | None, Field(max_length=2000, examples=["space=5,gear=3"])] = None
    target: Annotated[float | None, Field(description="Rallyman's time to make.")] = None
    stage: int | None = None
    tyres: str | None = None


class Claim(Sent):
    name: Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
    entropy: str = Field(
        min_length=1, max_length=ENTROPY_LENGTH, description="Random text, for the dice."
    )


class Seen(Sent):
    version: Version


class Move(Seen):
    move: MoveText


class Moves(Sent):
    moves: Annotated[list[MoveText], Field(max_length=32)]


class NewPlan(Seen):
    lines: Annotated[
        list[Annotated[str, Field(max_length=LINE_LENGTH)]],
        Field(min_length=1, max_length=MOST_LINES, examples=[["1", "2", "stop at 1 hazard"]]),
    ]
    saved: Annotated[bool, Field(description="It is played only at the deadline.")] = False


class Days(Sent):
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)]


class StandIn(Sent):
    bot: Annotated[str | None, Field(description="Null gives the seat back.", examples=["club"])]


class Whose(Sent):
    whose: Annotated[int, Field(ge=1)] | Literal["host", "invitation", "referee"]


class Paused(Sent):
    paused: bool


class Chat(Sent):
    text: Annotated[str, Field(min_length=1, max_length=MESSAGE_LENGTH)]
    once: Annotated[
        str, Field(max_length=ONCE_LENGTH, description="Send the same again, and it is said once.")
    ] = ""


class Problem(Struct):
    error: str


class ShippedCourse(Struct):
    name: str
    game: str
    title: str


class Courses(Struct):
    courses: list[ShippedCourse]


class Link(Struct):
    """A program sends the secret as its bearer token, and a person opens the address."""

    secret: str
    url: str


class Opened(Struct):
    id: str
    url: str
    host: Link
    invitation: Link


class Rematch(Struct):
    id: str


class Powers(Struct):
    host: bool
    referee: bool
    invited: bool
    seats: list[int]


class TableState(Bulletin, frozen=True, kw_only=True):
    """A bulletin, with what a socket leaves out."""

    game: str
    course: str
    commitment: str
    standings: list[Standing]
    you: Powers


class Question(Struct):
    version: int
    your_turn: bool
    choices: list[str]
    sealed: list[str]
    position: str | None
    """It is the code that `/solve` takes, at a moment that has one."""


class SolvedMove(Struct):
    move: str
    cost: float


class Solved(Struct):
    """Each question adds its own figures, such as `expected_seconds` or `chance`."""

    game: str
    course: str
    exact: bool
    estimate: str | None
    moves: list[SolvedMove] = []


class Outlook(Struct):
    risk: float
    seconds: float | None


class Planned(Struct):
    version: int
    lines: list[str]
    saved: bool
    stopped: str | None


class Stored(Struct):
    version: int
    repeated: bool = False
