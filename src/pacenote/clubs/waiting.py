"""What waits for a driver in their clubs."""

from typing import Literal, NamedTuple

from pacenote.clubs.access import DAILY
from pacenote.clubs.results import open_rounds
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Club, Driver, Member, Round


class Waiting(NamedTuple):
    club: Club
    round: Round
    task: Literal["start", "resume", "accept"]
    """An organiser has times from real boards to accept."""


def waiting_for(books: Books, driver: Driver | None, now: float) -> list[Waiting]:
    """Return the tasks with the nearest close first."""
    found = []
    for member in books.members.all(driver_id=driver.id, left=None) if driver else ():
        if member.club_id != DAILY:
            found += waiting_in(books, books.clubs.one(id=member.club_id), member, now)
    return sorted(found, key=lambda each: each.round.closes)


def waiting_in(books: Books, club: Club, member: Member, now: float) -> list[Waiting]:
    rounds, found = open_rounds(books, now, {club.id}), []
    own = books.scored([each.id for each in rounds], member_id=member.id)
    for round_ in rounds:
        racing = (score for d, score in own[round_.id] if d.source == "table" and not d.withdrawn)
        typed = any(drive.times is not None for drive, _ in own[round_.id])
        if not typed and any(not (score and (score.place or score.closed)) for score in racing):
            found.append(Waiting(club, round_, "resume"))
        elif not own[round_.id] and round_.format.kind != "outside" and round_.phase != "final":
            found.append(Waiting(club, round_, "start"))
    if member.organiser:
        rounds = books.rounds.all(club_id=club.id)
        claims = books.drives.all(round_id={r.id for r in rounds}, source="claim", withdrawn=False)
        claimed = {claim.round_id for claim in claims}
        found += (Waiting(club, each, "accept") for each in rounds if each.id in claimed)
    return found
