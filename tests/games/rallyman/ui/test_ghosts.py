"""The leader's ghost, over a whole rally."""

import re

from pacenote.core.protocol import Resignation
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Options
from pacenote.kit.contests import Attempt
from pacenote.kit.web.contests import Pacing
from tests.games.rallyman.table import corner, stage, straight
from tests.games.rallyman.test_stages import raced

UI = GAME.ui.contests
HAIRPINS = stage(straight(7), corner(1, damage=(2, 2)), straight(7), corner(1), straight(3))
RALLY = checked(Rally("Three", (HAIRPINS,) * 3))
REJOINING = GAME.options({"rejoin_seconds": 600})


def frames(match, ghost):
    return [UI.with_ghost(match, ghost, range(n, n + 1)) for n in range(len(match.steps))]


def figures(pacing):
    return re.findall(r'<dd class="figures">(.*?)</dd>', pacing.standings)


def test_a_driver_is_always_level_with_their_own_ghost():
    match = raced(RALLY, REJOINING, ["novice"])
    ghost = UI.ghost(match)
    assert match.names[0] not in ghost
    shown = frames(match, ghost)
    assert {gap for each in shown for gap in figures(each)[1:]} == {"–", "level"}
    assert all("the leader" in each.standings and "phantom" in each.overlay for each in shown)
    assert shown[-1].beats[-1].text.startswith("The ghost finishes in")


def test_the_last_gap_is_the_difference_of_the_totals_whoever_retired():
    matches = [raced(RALLY, REJOINING, [bot], n) for n in range(6) for bot in ("random", "club")]
    assert any(time.retirement for match in matches for time in match.state.cars[0].times)
    for match, leader in zip(matches, matches[1:] + matches[:1], strict=True):
        gap = match.state.cars[0].total - leader.state.cars[0].total
        words = f"{abs(gap)} s {'behind' if gap > 0 else 'ahead'}"
        assert figures(frames(match, UI.ghost(leader))[-1])[-1] == words


def test_there_is_no_ghost_on_a_stage_for_which_the_leader_has_no_time():
    match = raced(RALLY, REJOINING, ["club"])
    leader = match.snapshot()
    leader.rewind(next(n for n, step in enumerate(match.steps) if step.before.stage))
    leader.play(Resignation(0))
    shown = frames(match, UI.ghost(leader))
    assert shown[0].overlay
    assert shown[-1] == Pacing()


def test_a_time_trials_stored_ghost_is_still_raced():
    match = raced(GAME.stages.daily(1), Options(), ["club"])
    finish, seconds = match.rules.setup.roads[0].finish, match.state.cars[0].total
    stored = f'{{"name":"Ada","turns":[{{"spaces":[0,{finish}],"clock":{seconds - 7}}}]}}'
    pacing = UI.pacing(match, Attempt("c", "c", 1, stored), None, range(len(match.steps)))
    assert "Ghost: Ada" in pacing.standings
    assert "The ghost wins by 7 s." in pacing.verdict
