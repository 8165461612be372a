"""Plans on real roads, under real dice."""

from random import Random

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decide, Decision
from pacenote.core.turn_starts import turn_began
from pacenote.games.rallyman import events, lines
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.notation import write_die, write_move
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.turns import TURNS
from tests.by_post import shipped_match


def follow(match, plan):
    """To the end of the turn, or until it stops. Gives its steps."""
    first, (seat,) = len(match.steps), match.pending.seats
    began = turn_began(match)
    while turn_began(match) == began and not match.finished:
        try:
            move, plan = TURNS.follow(match.rules, match.view(seat), plan)
            match.play(Decision(seat, move))
        except IllegalMove:
            break
        while match.routine_due():
            match.routine()
    return match.steps[first:]


@pytest.mark.parametrize("seed", range(4))
def test_a_plain_plan_plays_its_own_dice_and_never_loses_control_to_hazards(seed):
    match, chance, driven = shipped_match("tour-des-vignes", seed=seed), Random(seed), 0
    while not match.finished and driven < 25:
        if not isinstance(match.pending, Decide):
            match.routine()
            continue
        view = match.view(seat := match.pending.seats[0])
        ways = lines.ways(match.rules, view) if view.phase == NEW_TURN else []
        if not ways:
            move = TURNS.cautious(match.rules, view) or match.rules.choices(view)[-1]
            match.play(Decision(seat, move))
            continue
        plays = chance.choice([way for way in ways if not way.doomed] or ways).plays
        plan, before = tuple(map(write_move, plays)), len(match.steps)
        if chance.random() < 0.3:
            follow(match, (" ".join(["attack", *(write_die(p.die) for p in plays)]), *plan, "sisu"))
        else:
            steps = follow(match, plan)
            made = [s.given.move for s in steps if isinstance(s.given, Decision)]
            dice = [move for move in made if isinstance(move, Play)]
            assert dice == list(plays[: len(dice)])
            lost = [e for s in steps for e in s.events if isinstance(e, events.LostControl)]
            assert not lost or len(dice) == 1
        if len(match.steps) == before:
            match.play(Decision(seat, plays[0]))
        driven += 1
    assert driven >= 10
