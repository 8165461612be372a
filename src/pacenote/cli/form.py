"""What `pacenote review` says that several records have in common."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from pacenote.analysis.review import Account
from pacenote.analysis.training.form import Form, RaceForm, form_of, race_form
from pacenote.core.match import Match
from pacenote.core.wording import count, sentence
from pacenote.kit.registry import game_of
from pacenote.kit.terminal.output import console, say

_HABITS = 5


class DriverForm(NamedTuple):
    match: Match
    """It is any one of their races."""
    name: str
    races: list[RaceForm]
    form: Form


def forms(reviews: Sequence[tuple[Match, list[Account]]], every: bool) -> list[DriverForm]:
    """Sum up each name's races in each game. Bots are left out, unless there are only bots."""
    seats = [(match, each) for match, accounts in reviews for each in accounts]
    people = [(match, each) for match, each in seats if not match.seats[each.seat].bot]
    drivers = defaultdict[tuple[str, str], list[tuple[Match, Account]]](list)
    for match, account in seats if every else people or seats:
        drivers[match.game.name, match.names[account.seat].casefold()].append((match, account))
    found = []
    for own in drivers.values():
        (match, account), races = own[0], [race_form(*each) for each in own]
        found.append(DriverForm(match, match.names[account.seat], races, form_of(races)))
    return found


def form_json(driver: DriverForm) -> dict[str, Any]:
    form = driver.form
    habits = [
        {"theme": it.habit.theme, "habit": it.habit.words, "times": it.times, "cost": it.cost}
        for it in form.habits
    ]
    return {
        "game": driver.match.game.name,
        "name": driver.name,
        "races": form.races,
        "decisions": form.decisions,
        "lost_per_decision": form.rate,
        "luck": form.luck,
        "exact": form.exact,
        "habits": habits,
    }


def print_form(driver: DriverForm) -> None:
    game, coach, form = game_of(driver.match), driver.match.coach, driver.form
    console().print()
    races = f"{count(form.races, 'race')} of {game.title}"
    say(f"{driver.name}, over {races}: {'exact' if form.exact else 'estimated'}", "bold")
    rates = ", ".join(coach.worded(race.rate) for race in driver.races)
    say(f"Lost for each decision: {coach.worded(form.rate)} ({rates})", prose=True)
    if form.luck is not None:
        timed = coach.unit == "seconds"
        say(f"Luck: {coach.worded(form.luck, True) if timed else f'{form.luck:+.2f} wins'}")
    for each in form.habits[:_HABITS]:
        cost = f"{coach.worded(each.cost)} a {game.trainer.part}, {count(each.times, 'time')}"
        say(f"  {sentence(each.habit.words)}: {cost}", prose=True)
