from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import pytest

from pacenote.core.protocol import Decision
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.events import AttackRolled, LostControl
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from tests.games.rallyman.generated import decisions, odd_rules, play_out
from tests.games.rallyman.table import CASES, bump, corner, read_rally, stage, straight

LONG_COL = read_rally(CASES / "long-col.toml")


def scores(bot, races):
    rules = Rallyman(LONG_COL, Options(), 1)
    ends = (list(play_out(rules, seed, [GAME.bots[bot](rules)]))[-1][-1] for seed in range(races))
    return [rules.pending(end).standings[0].scored_seconds for end in ends]


def test_club_beats_novice_and_novice_beats_random_by_four_standard_errors():
    assert list(GAME.bots) == ["random", "novice", "club", "best"]
    for slower, faster in pairwise(scores(bot, 40) for bot in list(GAME.bots)[:3]):
        error = ((stdev(slower) ** 2 + stdev(faster) ** 2) / 40) ** 0.5
        assert fmean(slower) - fmean(faster) > 4 * error


def test_club_is_within_five_percent_of_best_play_on_long_col():
    assert fmean(scores("club", 250)) < 1.05 * 162.8024


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_a_bot_has_one_legal_answer_wherever_random_play_may_leave_it(bot):
    phases = set()
    for rules, view in decisions(range(300, 312)):
        move = GAME.bots[bot](rules).choose(view, Random(1))
        assert move in rules.choices(view)
        assert move == GAME.bots[bot](rules).choose(view, Random(1))
        phases.add(type(view.phase).__name__)
    assert phases >= {"Driving", "Attacking", "OfferingSisu", "ChoosingTyres"}


def test_bots_get_round_odd_courses_together():
    for seed in range(400, 412):
        rules = odd_rules(seed)
        bots = [GAME.bots[name](rules) for name in ("club", "novice", "club", "random")]
        *_, (_, _, _, end) = play_out(rules, seed, bots)
        assert len(rules.pending(end).standings) == rules.setup.seats


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_a_bot_on_its_own_is_never_too_fast(bot):
    rules = Rallyman(LONG_COL, Options(), 1)
    steps = [step for seed in range(30) for step in play_out(rules, seed, [GAME.bots[bot](rules)])]
    events = [event for _, _, happened, _ in steps for event in happened]
    assert {event.cause for event in events if isinstance(event, LostControl)} <= {
        "hazards",
        "jump",
    }
    assert all(after.cars[0].status != "retired" for *_, after in steps)
    assert any(isinstance(event, AttackRolled) for event in events) == (bot == "club")


@pytest.mark.slow
def test_club_drives_the_longest_stage():
    parts = (straight(5), corner(2, slide=3, shortcut=3), bump(3), straight(3)) * 100
    rules = Rallyman(checked(Rally("Long", (stage(*parts),))), Options(), 1)
    steps = list(play_out(rules, 1, [GAME.bots["club"](rules)]))
    assert sum(isinstance(given, Decision) for _, given, _, _ in steps) > 500
    assert rules.pending(steps[-1][-1]).standings[0].finished
