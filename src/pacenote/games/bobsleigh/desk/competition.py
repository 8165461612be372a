"""These functions open a postal competition, and answer questions about one."""

from collections.abc import Iterable, Mapping
from datetime import date

from msgspec.structs import replace

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.names import clean_name
from pacenote.core.protocol import Ruling
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.entries import EntryList
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.orders import Deadline, Postal, bob_label
from pacenote.games.bobsleigh.rules import descent, ordering
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.state import Bob, Sliding, State, Team
from pacenote.kit.registry import game_of


def open_competition(
    course: Course, options: object, players: Iterable[str], seed: int | None = None
) -> Match:
    """With no players, the first run's orders make the entry list."""
    game, track = game_of(course), course.layout
    if not isinstance(track, Track):
        raise BadInput(f"that course is for {game.title}", "Choose one for Bobsleigh", "course")
    entries = EntryList((), game.seats[-1])
    entries.takes_more = True
    with at("players"):
        for name in filter(str.strip, players):
            entries.enter(name)
    seats = [Seat(name) for name in entries.names]
    match = Match(course, options, seats, Dice.seeded(seed), str(date.today()), entries_follow=True)
    match.play(Ruling(Postal()))
    return match


def check_postal(match: Match, changing: bool) -> None:
    if not (isinstance(match.state, State) and match.state.postal):
        cure = "Open one with `pacenote bobsleigh new`"
        raise BadInput("this race is not a postal Bobsleigh competition", cure)
    if isinstance(match.state.phase, Sliding):
        raise BadInput("this record stops in the middle of a run", "Use a whole copy")
    if changing and match.dice.seed is None:
        problem = "this is a public copy, without the dice and the sealed orders"
        raise BadInput(problem, "Use the game master's own file")
    read_papers(match.papers)


def setup_of(match: Match[Bobsleigh]) -> Setup:
    return match.rules.setup


def read_deadline(text: str) -> Deadline:
    if not text.strip():
        raise BadInput("it is empty", "Write it as the report should print it", "deadline")
    with at("deadline"):
        return Deadline(clean_name(text))


def set_deadline(match: Match, text: str) -> None:
    """After the last run there is nothing to be late for, so it is dropped."""
    deadline = read_deadline(text)
    if not match.finished and deadline.text != match.state.deadline:
        match.play(Ruling(deadline))


def missing(match: Match) -> list[str]:
    """Return the bobs that have no orders for the coming run."""
    state: State = match.state
    return [
        bob_label(name, bob.number)
        for name, team, sheet in zip(match.names, state.teams, state.sealed, strict=True)
        for bob in team.racing
        if not match.finished and not (sheet and bob.number in dict(sheet.bobs))
    ]


def entry_list(match: Match, addresses: Mapping[str, str] | None = None) -> EntryList:
    entries = EntryList(match.names, match.game.seats[-1], addresses)
    entries.takes_more = not match.state.run
    entries.is_open = entries.takes_more and not match.opening_seats
    return entries


def bob_after(setup: Setup, state: State, bob: Bob, runs: int) -> Bob:
    """Return a bob as it stood after so many runs, with every correction made."""
    if runs >= len(bob.sent):
        return bob
    earlier = ordering.new_bob(setup.track, bob.number)
    for sent, lines in zip(bob.sent[:runs], state.lines, strict=False):
        earlier = descent.whole_run(setup.track, setup.options, earlier, sent, lines)
    return earlier


def state_after(match: Match, runs: int) -> State:
    state: State = match.state
    setup = match.rules.setup
    teams = tuple(
        Team(
            tuple(bob_after(setup, state, bob, runs) for bob in team.bobs),
            # An earlier run's report knows nothing of a later resignation.
            team.resigned and (runs == state.run or len(team.bobs[0].sent) < runs),
        )
        for team in state.teams
    )
    return replace(state, teams=teams, run=runs, lines=state.lines[:runs])
