"""A visitor's own finished races: their summaries, and the mistakes that are to come back."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec

from pacenote.analysis.review import review
from pacenote.analysis.training import progress
from pacenote.analysis.training.form import Error, RaceForm, race_form
from pacenote.core.errors import BadInput
from pacenote.hosting.meta import access_to, read_meta
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.hosting.transcript import Transcript
from pacenote.kit.game import Game
from pacenote.kit.registry import at_a_real_table
from pacenote.kit.web.access import Access
from pacenote.store.training import Answer
from pacenote.web.visitor import Visitor
from pacenote.workers.job import Job

MOST_RACES = 200
"""Form is made of so many of the latest."""

_OWN = "raced", "trial", "round"
"""A practice copy repeats another race's decisions, and an upload may be anybody's."""

Summing = Job[dict[int, RaceForm]]


class OwnRace(NamedTuple):
    table_id: str
    seat: int
    form: RaceForm


class Mistake(NamedTuple):
    race: OwnRace
    error: Error
    due: float

    @property
    def link(self) -> str:
        table_id, seat, _ = self.race
        return f"/tables/{table_id}/puzzle?step={self.error.step}&seat={seat + 1}"


def mistake_id(table_id: str, step: int) -> str:
    return f"{table_id}/{step}"[:64]


def own_races(visitor: Visitor, game: Game) -> tuple[list[OwnRace], Summing | None]:
    """Return those that have been summed up, earliest first, and any job that sums up the next."""
    store = visitor.host.store
    held = store.browsers.tables(visitor.browser)
    listings = [
        each
        for each in store.listings(held.keys())
        if each.game == game.name and each.finished and each.origin in _OWN
    ][:MOST_RACES]
    kept = store.training.forms([each.id for each in listings])
    races, job = [], None
    for listing in listings:
        with suppress(msgspec.DecodeError, NoSuchTable, Unreadable, BadInput):
            access = access_to(read_meta(listing.meta), held[listing.id])
            name = visitor.driver.name if visitor.driver else ""
            known = kept.get(listing.id, {})
            seat = _own_seat(access, list(known), dict(enumerate(listing.drivers)), name)
            if seat is not None:
                form = msgspec.json.decode(known[seat], type=RaceForm)
                races.append(OwnRace(listing.id, seat, form))
            elif not known and not job and (access.seats or access.every_seat):
                with visitor.host.table(listing.id) as table:
                    job = _sum_up(visitor, table)
    return races[::-1], job


def _own_seat(access: Access, people: list[int], names: dict[int, str], name: str) -> int | None:
    """Of several people at one screen, only one who bears the driver's name is known."""
    driven = [seat for seat in people if access.drives(seat)]
    if driven[1:]:
        driven = [seat for seat in driven if names.get(seat, "").casefold() == name.casefold()]
    return driven[0] if driven else None


def _sum_up(visitor: Visitor, table: Table) -> Summing | None:
    """Return the job that sums up every person's race at a table, and keep what it has found."""
    host, match = visitor.host, table.match
    people = [seat for seat, driver in enumerate(match.own_seats()) if not driver.bot]
    if not people or at_a_real_table(match) or not host.advice.allows(table):
        return None
    work = partial(_forms, table.transcript(), people)
    job = host.jobs.ask(("form", table.id), work, dict[int, RaceForm], about=table.id, worded=False)
    if job.result:
        forms = {seat: msgspec.json.encode(form).decode() for seat, form in job.result.items()}
        host.store.training.keep_forms(table.id, forms)
    return None if job.error else job


def _forms(race: Transcript, people: list[int]) -> dict[int, RaceForm]:
    match = race.replay()
    accounts = review(match)
    return {seat: race_form(match, accounts[seat]) for seat in people}


def mistakes(races: list[OwnRace], answers: list[Answer]) -> list[Mistake]:
    """Return those that have yet to be got right, the earliest due and then the costliest first."""
    given = defaultdict[str, list[Answer]](list)
    for each in answers:
        given[each.puzzle].append(each)
    found = [
        Mistake(race, error, due)
        for race in races
        for error in race.form.errors
        if error.grade != "inaccuracy"
        and (due := progress.due(given[mistake_id(race.table_id, error.step)])) is not None
    ]
    return sorted(found, key=lambda each: (each.due, -each.error.lost))
