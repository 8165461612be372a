"""The game master keeps papers beside the race. No export, report or player's page has them."""

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.games.bobsleigh.orders import Orders

_MOST_BYTES = 5 * 2**20


class Filed(Struct, omit_defaults=True):
    """This is a bob's latest orders by post for one run, which may be still to come (7.4)."""

    player: str
    bob: int
    run: int
    orders: str
    sent: float | None = None
    leans: bool = False
    """This says whether they were worked out from this run's earlier orders, as a correction is."""


class Note(Struct):
    """This is a line that may be a condition or an instruction, with the runs that it concerns."""

    id: int
    player: str
    runs: list[int]
    text: str


class Guess(Struct):
    bob: int
    run: int
    orders: Orders | None


class Query(Struct, omit_defaults=True):
    """This is a letter, or one player's part of it, that waits for the game master."""

    id: int
    player: str
    file: str
    run: int
    text: list[tuple[int, str]]
    doubts: list[tuple[str, str]]
    """Each has a place and a problem."""
    guesses: list[Guess]
    sender: str = ""
    address: str = ""
    subject: str = ""
    sent: float | None = None
    unread: list[str] = []
    flagged: list[str] = []
    notes: list[str] = []
    aside: bool = False


class Reply(Struct):
    """This is a receipt that is ready to send."""

    id: int
    player: str
    address: str
    text: str


class Papers(Struct, omit_defaults=True):
    addresses: dict[str, str] = {}
    """Each leads to the player whom the game master has confirmed for it."""
    filed: list[Filed] = []
    notes: list[Note] = []
    queue: list[Query] = []
    replies: list[Reply] = []
    seen: list[str] = []
    """It has a digest of each dated letter that was read, so that a mailbox can be given twice."""
    relayed: dict[int, str] = {}
    """These are each seat's run and orders, as they stood when the desk last stored some."""
    issued: int = 0

    def new_id(self) -> int:
        self.issued += 1
        return self.issued

    def rename(self, old: str, new: str) -> None:
        named: list[Filed | Note | Query | Reply] = [*self.filed, *self.notes, *self.queue]
        for each in (*named, *self.replies):
            each.player = new if each.player == old else each.player

    @property
    def waiting(self) -> list[Query]:
        return [query for query in self.queue if not query.aside]

    def notes_for(self, run: int) -> list[Note]:
        return [note for note in self.notes if run in note.runs]


def read_papers(text: str) -> Papers:
    try:
        return msgspec.json.decode(text or "{}", type=Papers)
    except msgspec.DecodeError as error:
        raise BadInput(f"they are damaged ({error})", "Use the original file", "papers") from None


def keep_papers(match: Match, papers: Papers) -> None:
    if len(text := msgspec.json.encode(papers)) > max(_MOST_BYTES, len(match.papers.encode())):
        raise BadInput("the inbox would be over its limit of 5 MB", "Deal with what is in it first")
    match.keep_papers("" if papers == Papers() else text.decode())
