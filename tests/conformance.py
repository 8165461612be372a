"""Seeded random races of any game, for the conformance suite.

As a program it replays the records on its input, so that they can be tried under other hash seeds.
"""

import json
import sys
from random import Random

import msgspec

from pacenote.core.chance import Roll
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.options import list_options
from pacenote.core.protocol import Decision, Entry, Measure, Resignation, Ruling
from pacenote.core.record import read_record, write_record
from pacenote.kit.registry import find_game
from tests.games.cirque.refereeing import cirque_referee
from tests.regatta import regatta

MOST_STEPS = 20_000
MOST_SEATS = 8
"""A game for more than this is tried with half as many: the leak check grows with the cube."""
REPLACES_SEALED_ORDERS = {"bobsleigh"}
"""Games in which a seat that has sealed may seal again, though it is no longer waited for."""


def regatta_referee(match, seed, chance):
    if chance.random() < 0.1:
        return Ruling(chance.choice(match.rules.running(match.state)))
    return None


def game_master(match, seed, chance):
    """Every other Bobsleigh competition is run by post."""
    state, rules = match.state, match.rules
    if not match.steps and seed % 2 == 0:
        return Ruling(rules.read_ruling("postal"))
    if not state.postal or isinstance(match.pending, Roll) or chance.random() < 0.5:
        return None
    texts = [f"close run {state.run + 1}", "deadline Friday"]
    if state.run:
        seat = chance.choice([seat for seat, team in enumerate(state.teams) if not team.resigned])
        orders = " ".join(["4S"] * len(state.lines[0]))
        texts.append(f"amend run 1 seat {seat + 1} to {orders}")
    elif len(match.seats) == len(match.opening_seats):
        return Entry("Latecomer")
    return Ruling(rules.read_ruling(chance.choice(texts)))


REFEREES = {"regatta": regatta_referee, "bobsleigh": game_master, "cirque": cirque_referee}
"""For each game with a referee, a way to make up a ruling or an entry that is allowed now.

It must also give any fact that is asked for by hand.
"""


def any_game(name):
    return regatta() if name == "regatta" else find_game(name)


def new_match(course, seed, bots=()):
    """Seats go round with the seed. Seed 0 has the default options, and others draw theirs."""
    game = course.definition
    chance = Random(f"{course.name} {seed}")
    settings = {
        option.name: chance.choice(option.choices or (True, False))
        for option in list_options(game.options_type)
        if seed and not option.house_rule
    }
    counts = game.seats if game.seats[-1] <= MOST_SEATS else game.seats[: MOST_SEATS // 2]
    seats = [
        Seat(f"Driver {number}", bots[number % len(bots)] if bots else None)
        for number in range(counts[-1 - seed % len(counts)])
    ]
    return Match(course, game.options(settings), seats, Dice.seeded(f"secret-seed-{seed}"))


def positions(match, seed):
    """Play at random to the end, stopping at every position, the first and the last included."""
    chance = Random(seed)
    yield match
    while not match.finished:
        assert len(match.steps) < MOST_STEPS, "the race does not end"
        running, referee = match.rules.running(match.state), REFEREES.get(match.game.name)
        # In one race of four a seat resigns early on, and in any race one may later.
        if running and (chance.random() < 0.001 or (seed % 4 == 1 and len(match.steps) == 5)):
            match.play(Resignation(chance.choice(running)))
        elif referee and (ruled := referee(match, seed, chance)):
            match.play(ruled)
        elif isinstance(match.pending, Roll | Measure):
            match.routine()
        else:
            seat = chance.choice(match.pending.seats)
            match.play(Decision(seat, chance.choice(match.rules.choices(match.view(seat)))))
        yield match


def may_seal_again(match):
    """The seats still running that have sealed in this round, where that may be replaced."""
    if match.game.name not in REPLACES_SEALED_ORDERS:
        return set()
    given = [step.given for step in match.steps[match.sealed_from() :]]
    sealed = {each.seat for each in given if isinstance(each, Decision)}
    return sealed & set(match.rules.running(match.state))


def known_to(match, seat):
    """All that a seat, or with None a spectator, can be shown."""
    steps = [(match.text(s), s.events, match.narrate(s)) for s in match.open_steps(seat)]
    return match.view(seat), match.pending, steps, write_record(match)


def check_sealed_orders(match):
    """Whatever a seat seals now, nobody else can tell. Gives the number of comparisons made."""
    pending, made = match.pending, 0
    if not getattr(pending, "sealed", False) or len(pending.seats) < 2:
        return made
    for seat in pending.seats:
        others = [other for other in (None, *range(len(match.seats))) if other != seat]
        seen = []
        for move in match.rules.choices(match.view(seat))[:3]:
            match.play(Decision(seat, move))
            seen.append([known_to(match, other) for other in others])
            match.rewind(len(match.steps) - 1)
        for later in seen[1:]:
            assert later == seen[0], "a sealed order leaks"
            made += 1
    return made


def fingerprint(record):
    """A record's last state and its narration, and a race by the game's bots on the same course."""
    match = read_record(json.loads(record), any_game)
    again = new_match(match.course, 0, tuple(match.game.bots))
    told = [match.narrate(step) for step in match.steps]
    raced = [again.text(step) for step in again.run()]
    return msgspec.json.encode((match.state, told, raced), order="deterministic").decode()


if __name__ == "__main__":
    json.dump([fingerprint(record) for record in json.load(sys.stdin)], sys.stdout)
