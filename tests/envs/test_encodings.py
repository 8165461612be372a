"""Each game's encoding, held to its rules under seeded random play."""

import re
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
import pytest

import pacenote
from pacenote.core.protocol import Decide
from pacenote.envs import gymnasium_env, pettingzoo_env
from pacenote.kit.encoding import PartialMove
from tests.shipped import NAMES

FIELDS = {
    "rallyman": [
        (1, {"shakedown": True, "time_attack": False}),
        (4, {"overtake_gear": True, "reshuffle": False, "shortcut_cards": {"dirt": 9}}),
        (3, {"weather": "variable", "start_order": "lot", "securing": False, "sisu": False}),
        (2, {"traffic": False, "gear_hazards": [0, 1, 2, 3, 6]}),
        (4, {}),
    ],
    "grandprix": [(1, {}), (2, {}), (3, {"grid": "seats"}), (8, {})],
    "bobsleigh": [(1, {"points": 99, "runs": 6, "crash": "penalty"}), (5, {"pace": "momentum"})],
    "cirque": [(4, {"lightning": True, "fortune": True, "turn_limit": 7})],
}
RACES = {"rallyman": 10, "grandprix": 100, "bobsleigh": 4, "cirque": 2}


def legal(env):
    return env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist()


def over(env):
    return env.terminations[env.agent_selection]


def feature(env, name, agent=None):
    return env.observe(agent or env.agent_selection)["observation"][env.features[name]].tolist()


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def hold_to_the_rules(game, seed):
    players, options = FIELDS[game][seed % len(FIELDS[game])]
    course = pacenote.random_course(seed, game=game) if game != "cirque" else game
    env, chance = pettingzoo_env(course, players, **options), Random(seed)
    env.reset(seed=seed)
    episode, encoding = env._episode, env._config.encoding
    while not over(env):
        match = env._replayed()  # Through the engine, which refuses anything illegal.
        assert match.state == episode.state
        for agent in (env.agent_selection, chance.choice(env.agents)):
            assert env.observe(agent) in env.observation_space(agent)
        if encoding.face_up and not match.finished:
            offered = match.rules.choices(match.view(episode.seat))
            assert legal(env) == sorted(encoding.spell(episode.view, m)[0] for m in offered)
        # Random Rallyman drivers soon retire, and would leave the later road untried.
        steady = game == "rallyman" and chance.random() < 0.5
        env.step(env.demonstrate("novice")[0] if steady else chance.choice(legal(env)))
    assert env._replayed().state == episode.state
    assert all(env.observe(agent) in env.observation_space(agent) for agent in env.agents)


@pytest.mark.parametrize("game", NAMES)
def test_random_play_is_legal_within_bounds_and_what_the_engine_makes_of_it(game):
    for seed in range(RACES[game] // 2):
        hold_to_the_rules(game, seed)


@pytest.mark.slow
@pytest.mark.parametrize("game", NAMES)
def test_much_more_random_play(game):
    for seed in range(RACES[game], 5 * RACES[game]):
        hold_to_the_rules(game, seed)


@pytest.mark.parametrize("game", NAMES)
def test_actions_have_their_own_names_and_every_feature_is_documented(game):
    env = pettingzoo_env(game)
    assert len(set(env.action_names)) == len(env.action_names)
    page = (Path(__file__).parents[2] / "docs/programming/research.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {env._config.game.title}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", section.partition("| Feature |")[2], re.MULTILINE)
    assert re.findall(r"`(\w+)`", " ".join(rows)) == list(env.features)


def test_a_rallyman_driver_sees_the_road_and_the_turn():
    env = pettingzoo_env("first-gear", 1, gear_hazards=[6, 0, 0, 0, 0])
    env.reset(seed=1)
    take(env, "tyres snow", "1", "2")
    assert feature(env, "played") == [0, 1, 1, 0, 0, 0]
    seen = [feature(env, name) for name in ("gear", "hazards", "space", "snow_tyres")]
    assert seen == [[2], [1], [2], [1]]
    road = np.reshape(feature(env, "road"), (16, 11))
    assert road[5].tolist() == [3, 4, 3, 0, 1, 0, 0, 0, 0, 0, 0]  # Windmill.
    take(env, "stop")
    assert feature(env, "seconds") == [40]


def test_a_grand_prix_driver_sees_itself_first_and_the_markers_ahead():
    env = pettingzoo_env("county-fair", 3, grid="seats")
    env.reset(seed=1)
    race = env._episode.state
    assert feature(env, "dice") == [race.phase.high, race.phase.low]
    assert feature(env, "position", "player_2") == [race.order.index(s) + 1 for s in (2, 0, 1)]
    track = np.reshape(feature(env, "track", "player_2"), (12, 2, 4))
    assert race.spaces[2] == 0
    assert track[3].tolist() == [[1, -2, 0, 0], [0, 0, 0, 0]]  # Loose Clay, on space 4.


@pytest.mark.slow
def test_the_quick_dice_are_fair():
    """The engine would replay loaded dice without complaint."""
    env, chance = pettingzoo_env("first-gear", 1, gear_hazards=[1, 2, 3, 4, 5]), Random(1)
    duel = pettingzoo_env("grandprix", 2)
    seen, due = {}, {}
    for each, races in ((env, 60), (duel, 400)):
        for seed in range(races):
            each.reset(seed=seed)
            while not over(each):
                each.step(chance.choice(legal(each)))
            for step in each._replayed().steps:
                for n, die in enumerate(getattr(step.pending, "dice", ())):
                    for face, weight in zip(die.faces, die.weights, strict=True):
                        key = step.pending.what, min(n, 1), face
                        seen[key] = seen.get(key, 0) + (step.given.faces[n] == face)
                        due[key] = due.get(key, 0) + weight / sum(die.weights)
    # The two dice of a pair are alike, so neither may always be the higher.
    assert {key: n for key, n in seen.items() if abs(n - due[key]) > 4 * due[key] ** 0.5} == {}


def test_bobsleigh_orders_are_written_a_corner_at_a_time():
    env = pettingzoo_env("silver-horn", 1)
    env.reset(seed=1)
    assert feature(env, "points") == [7]
    take(env, "P2", "34T")
    assert (feature(env, "points"), feature(env, "push")) == ([3], [2])
    sizes = {len(env.action_names[action]) - 1 for action in legal(env)}
    assert sizes == {1, 2, 3, 4}
    take(env, "2345S", *["3S"] * 6, "another bob", "E1", *["4S"] * 8, "seal")
    sheet = env._replayed().text(env._replayed().steps[0])
    assert re.fullmatch(r"seat 1: .*P2 34T 2345S( 3S){6}.*2.*E1( 4S){8}", sheet)


def test_a_bots_bobsleigh_orders_can_be_spelled_exactly():
    env = pettingzoo_env("larch-hollow", 1, crash="penalty")
    env.reset(seed=2)
    while not over(env):
        wanted = env._bot("club").choose(env._episode.view, Random(len(env._episode.inputs)))
        rules, view, first = env._config.rules, env._episode.view, len(env._episode.inputs)
        for action in env.demonstrate("club"):
            env.step(action)
        assert rules.preview(view, [env._episode.inputs[first].move]) == rules.preview(
            view, [wanted]
        )


def until_plotting(env):
    while feature(env, "asked").index(1) != 2:
        env.step(
            env.action_names.index("enter The Iron Duchess")
            if env._episode.state.turn == 0
            else legal(env)[1]
        )


def test_a_cirque_plot_is_built_up_and_seen_from_its_mark():
    env = pettingzoo_env("cirque", 2)
    env.reset(seed=1)
    until_plotting(env)
    agent, (x, y, east, south), first = (
        env.agent_selection,
        feature(env, "pose"),
        len(env._episode.inputs),
    )
    take(env, "at 1.5")
    assert feature(env, "pose") == pytest.approx([x + 1.5 * east, y + 1.5 * south, east, south])
    assert "go" not in [env.action_names[action] for action in legal(env)]
    take(env, "left 15", "ram")
    assert feature(env, "pose")[2:] != [east, south]
    assert env.agent_selection == agent
    take(env, "go")
    assert env._config.rules.write_move(env._episode.inputs[first].move) == "left 15 at 1.5, ram"


@pytest.mark.slow
def test_a_cirque_pilot_loses_little_by_the_grid_of_angles_and_lengths():
    env, wins, home = gymnasium_env("cirque", opponents="club"), [], 0
    for seed in range(20):
        env.reset(seed=seed)
        ended = False
        while not ended:
            for action in env.demonstrate("club"):
                _, reward, ended, _, info = env.step(action)
                assert "illegal_action" not in info
        wins.append(reward)
        home += info["finished"]
    assert mean(wins) >= 0.3
    assert home >= 6


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("bobsleigh", {}),
        pytest.param("cirque", {"lightning": True, "turn_limit": 30}, marks=pytest.mark.slow),
    ],
)
def test_sealed_orders_never_show(game, options):
    """Two races alike but for the first seat's sealed move look alike to the others."""
    shown, moves = [], []
    for pick in (min, max):
        env, chance = pettingzoo_env(game, 3, render_mode="ansi", **options), Random(1)
        env.reset(seed=1)
        while not (isinstance(due := env._replayed().pending, Decide) and due.sealed):
            env.step(chance.choice(legal(env)))
        sealing, seen = env.agent_selection, set()
        while env.agent_selection == sealing:
            seen |= {
                (a, env.observe(a)["observation"].tobytes()) for a in env.agents if a != sealing
            }
            env.step(pick(legal(env)))
        assert len(seen) == 2
        assert not isinstance(env._episode.begun, PartialMove)
        others = [env.observe(a)["observation"].tolist() for a in env.agents if a != sealing]
        shown.append((seen, others, legal(env), env.infos, env.rewards, env.render(), env.record()))
        moves.append(env._episode.inputs[-1])
    assert moves[0] != moves[1]
    assert shown[0] == shown[1]
