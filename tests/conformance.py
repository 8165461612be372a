"""The conformance suite, set up for each shipped game and for a toy with a referee."""

from functools import cache

from pacenote.core.chance import Roll
from pacenote.core.protocol import Entry, Ruling
from pacenote.kit.conformance import Conformance
from tests.games.cirque.refereeing import cirque_referee
from tests.regatta import river


class Rallyman(Conformance):
    game = "rallyman"


class GrandPrix(Conformance):
    game = "grandprix"


class Bobsleigh(Conformance):
    game = "bobsleigh"
    seals_again = True

    @staticmethod
    def referee(match, seed, chance):
        """Every other competition is run by post."""
        state, rules = match.state, match.rules
        if not match.steps and seed % 2 == 0:
            return Ruling(rules.read_ruling("postal"))
        if not state.postal or isinstance(match.pending, Roll) or chance.random() < 0.5:
            return None
        texts = [f"close run {state.run + 1}", "deadline Friday"]
        if state.run:
            seat = chance.choice(
                [seat for seat, team in enumerate(state.teams) if not team.resigned]
            )
            orders = " ".join(["4S"] * len(state.lines[0]))
            texts.append(f"amend run 1 seat {seat + 1} to {orders}")
        elif len(match.seats) == len(match.opening_seats):
            return Entry("Latecomer")
        return Ruling(rules.read_ruling(chance.choice(texts)))


class Cirque(Conformance):
    game = "cirque"
    referee = staticmethod(cirque_referee)


class Toy(Conformance):
    replayer = (
        "from pacenote.kit.conformance import print_replays; from tests.regatta import regatta;"
        "print_replays(lambda name: regatta())"
    )

    @classmethod
    @cache
    def courses(cls):
        return [river()]

    @staticmethod
    def referee(match, seed, chance):
        if chance.random() < 0.1:
            return Ruling(chance.choice(match.rules.running(match.state)))
        return None


SUITES = {suite.game: suite for suite in (Rallyman, GrandPrix, Bobsleigh, Cirque)}
