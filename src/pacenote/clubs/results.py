"""Rounds and seasons as they stand, and how much of that each reader may see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pacenote.clubs.access import DAILY, as_reader
from pacenote.clubs.classification import Line, classify
from pacenote.clubs.standings import Tally, could_start, driver_standings, team_standings
from pacenote.core.language import tr
from pacenote.store.clubs.books import Books, NotFound
from pacenote.store.clubs.rows import Club, Correction, Driver, Member, Round, Season


def open_rounds(books: Books, now: float, club_ids: set[str]) -> list[Round]:
    column = books.rounds.c
    return books.rounds.all(column.opens <= now, column.closes > now, club_id=club_ids)


def in_order(rounds: Sequence[Round]) -> list[Round]:
    return sorted(rounds, key=lambda each: (each.planned, each.opens, each.name))


def results_of(books: Books, rounds: Sequence[Round], now: float) -> dict[str, list[Line]]:
    """Return the classification of each of one club's rounds, by its id."""
    if not rounds:
        return {}
    ids = {each.id for each in rounds}
    seasons = {s.id: s for s in books.seasons.all(id={each.season_id for each in rounds})}
    # Drives are read first, so that each one's member is among those read after.
    drives, corrections = books.scored(ids), defaultdict(list)
    members = {each.id: each for each in books.entrants(ids)}
    for correction in books.corrections.all(round_id=ids):
        corrections[correction.round_id].append(correction)
    return {
        each.id: classify(
            each,
            seasons[each.season_id].scoring,
            each.closes <= now,
            members,
            drives[each.id],
            corrections[each.id],
        )
        for each in rounds
    }


@dataclass
class RoundSheet:
    """One round, as one reader finds it."""

    club: Club
    season: Season
    round: Round
    me: Member | None
    now: float
    every_line: list[Line]
    members: dict[str, Member]
    every_correction: list[Correction]

    @property
    def closed(self) -> bool:
        return self.round.closes <= self.now

    @property
    def is_open(self) -> bool:
        return self.round.opens <= self.now < self.round.closes

    @cached_property
    def mine(self) -> Line | None:
        own = self.me and self.me.id
        return next((line for line in self.every_line if line.member.id == own), None)

    @property
    def has_driven(self) -> bool:
        """Say whether the reader can gain nothing more from what others did."""
        lines = filter(None, (self.mine, self.mine and self.mine.other))
        unfinished = any(line.status in ("driving", "claimed") for line in lines)
        return self.closed or (self.mine is not None and not unfinished and self.is_open)

    def may_watch(self, line: Line) -> bool:
        """Say whether the reader may open the table at which a line was driven."""
        own = [each.drive.table_id for each in (self.mine, self.mine and self.mine.other) if each]
        return bool(line.drive.table_id) and (self.has_driven or line.drive.table_id in own)

    @property
    def stages_shown(self) -> int | None:
        """Return how many stages of others' times the reader may see, or None for everything."""
        if self.has_driven or self.round.format.splits:
            return None
        return len(self.mine.times) if self.mine and self.mine.status == "driving" else 0

    @cached_property
    def lines(self) -> list[Line]:
        if (shown := self.stages_shown) is None:
            return self.every_line
        cut = [line if line is self.mine else _cut(line, shown) for line in self.every_line]
        return sorted(cut, key=lambda x: (-len(x.times), x.after(shown), x.member.name))

    @property
    def corrections(self) -> list[Correction]:
        shown = self.every_correction if self.stages_shown is None else []
        return sorted(shown, key=lambda each: each.at)

    @property
    def non_starters(self) -> list[Member]:
        lined = {line.member.id for line in self.every_line}
        others = (each for each in self.members.values() if each.id not in lined)
        found = [each for each in others if could_start(each, self.round) and each.left is None]
        return sorted(found, key=lambda each: each.name.casefold())


def _cut(line: Line, stages: int) -> Line:
    """Return a line as it stood after so many stages, with nothing of what came after."""
    went_on = line.status in ("finished", "retired") and len(line.times) >= stages
    status = "driving" if went_on else line.status
    places = [*line.stage_places[:stages], *[None] * (len(line.stage_places) - stages)]
    hidden = Line(line.member, line.drive, status, line.times[:stages], stage_places=places)
    return replace(hidden, reason=line.reason * (not went_on))


def round_sheet(books: Books, round_id: str, driver: Driver | None, now: float) -> RoundSheet:
    round_ = books.rounds.one(id=round_id)
    club = books.clubs.one(id=round_.club_id)
    me = as_reader(books, club, driver)
    # The daily stage's club has everybody who ever drove one.
    members = books.entrants({round_id}) if club.id == DAILY else books.members.all(club_id=club.id)
    return RoundSheet(
        club,
        books.seasons.one(id=round_.season_id),
        round_,
        me,
        now,
        results_of(books, [round_], now)[round_id],
        {each.id: each for each in members},
        books.corrections.all(round_id=round_id),
    )


@dataclass
class SeasonSheet:
    """One season. Only its closed rounds count, so the standings give nothing away."""

    club: Club
    season: Season
    me: Member | None
    now: float
    rounds: list[Round]
    results: dict[str, list[Line]]
    drivers: list[Tally[Member]]
    teams: list[Tally[str]]

    @property
    def counted(self) -> list[Round]:
        return [each for each in self.rounds if each.id in self.results]

    @property
    def over(self) -> bool:
        return bool(self.results) and all(each.closes <= self.now for each in self.rounds)


def counting(rounds: Sequence[Round], now: float) -> list[Round]:
    return [each for each in rounds if each.closes <= now and not each.cancelled]


def season_sheet(books: Books, season_id: str, driver: Driver | None, now: float) -> SeasonSheet:
    season = books.seasons.one(id=season_id)
    if season.id == DAILY:
        raise NotFound(tr("The daily stage has no season."))
    club = books.clubs.one(id=season.club_id)
    me = as_reader(books, club, driver)
    rounds = in_order(books.rounds.all(season_id=season_id))
    results = results_of(books, counting(rounds, now), now)
    ends = max((each.closes for each in rounds), default=float("inf"))
    members = books.members.all(books.members.c.joined < ends, club_id=club.id, left=None)
    drivers = driver_standings(season.scoring, members, results)
    teams = team_standings(season.scoring, results)
    return SeasonSheet(club, season, me, now, rounds, results, drivers, teams)
