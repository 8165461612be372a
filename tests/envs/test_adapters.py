import doctest
import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pyspiel
import pytest
from pettingzoo.utils import wrappers

import pacenote
from pacenote.envs import gymnasium_env, openspiel_game, pettingzoo_env
from tests.shipped import NAMES

ROOT = Path(__file__).parents[2]


def drive(env, seed):
    """Each agent's return, and how it ended."""
    chance, returns, endings = Random(seed), dict.fromkeys(env.possible_agents, 0), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        returns[agent] += reward
        if terminated or truncated:
            endings[agent] = terminated, truncated, info
        env.step(None if agent in endings else chance.choice(seen["action_mask"].nonzero()[0]))
    return returns, endings


def track(tmp_path, length):
    path = tmp_path / "a track, (mine).toml"
    path.write_text(
        f'format = 1\ngame = "grandprix"\nname = "Côte, (x=1) 5%"\nlength = {length}\n', "utf-8"
    )
    return path


@pytest.mark.parametrize("course", ["tour-des-vignes", "bobsleigh"])
def test_a_timed_return_is_minus_the_scored_seconds_of_a_record_that_replays(course, tmp_path):
    env = pettingzoo_env(course, 3)
    returns, endings = drive(env, 1)
    (tmp_path / "race.json").write_text(env.record())
    race = pacenote.replay(tmp_path / "race.json")
    assert {row.name: row.place for row in race.standings} == {
        agent: info["place"] for agent, (_, _, info) in endings.items()
    }
    scored = {f"player_{row.seat}": -row.scored_seconds for row in race._match.pending.standings}
    assert returns == pytest.approx(scored)


@pytest.mark.parametrize("game", NAMES)
def test_the_win_is_shared_out_and_a_seed_repeats(game):
    env = pettingzoo_env(game, reward="win", **({"turn_limit": 3} if game == "cirque" else {}))
    returns, endings = drive(env, 3)  # On this seed, random play leaves every game a winner.
    first = env._episode.inputs
    assert sum(returns.values()) == 1
    assert endings[max(returns, key=returns.get)][2]["place"] == 1
    drive(copy := pickle.loads(pickle.dumps(env)), 3)
    drive(env, 2)
    assert copy._episode.inputs == first != env._episode.inputs


def test_truncation_pays_the_time_so_far():
    env = pettingzoo_env("first-gear", 2, max_steps=25)
    returns, endings = drive(env, 3)
    assert list(endings.values()) == [(False, True, {})] * 2
    for agent, total in returns.items():
        assert total == -env.observe(agent)["observation"][env.features["seconds"]][0] < 0
    solo = gymnasium_env("first-gear", max_steps=2)
    solo.reset()
    assert [solo.step(solo.demonstrate()[0])[2:4] for _ in range(2)] == [
        (False, False),
        (False, True),
    ]
    with pytest.raises(pacenote.BadInput, match="Call reset"):
        solo.step(0)


def test_a_race_that_the_dice_end_alone_still_counts(tmp_path):
    env = gymnasium_env(track(tmp_path, 1), opponents="novice", seat=1, grid="seats")
    results = []
    for seed in range(40):
        seen, _ = env.reset(seed=seed)
        if seen["action_mask"].tolist() == [1, 0]:
            results.append(env.step(0)[1:3])
    assert (0, True) in results
    assert all(over for _, over in results)
    duel = pettingzoo_env(track(tmp_path, 1))
    assert [sum(drive(duel, seed)[0].values()) for seed in range(40)] == [1] * 40


@pytest.mark.parametrize("action", [5, -1, 999, None, 1.0, "stop"])
def test_pettingzoo_refuses_an_action_and_loses_nothing(action):
    env = pettingzoo_env("first-gear")
    env.reset(seed=1)
    before = env.record()
    with pytest.raises(pacenote.IllegalMove, match=r"tyres asphalt|from 0 to 124"):
        env.step(action)
    assert env.record() == before


def test_pettingzoos_wrapper_may_end_the_race_instead():
    env = wrappers.TerminateIllegalWrapper(pettingzoo_env("first-gear"), illegal_reward=-1)
    env.reset(seed=1)
    env.step(5)
    for _ in env.agent_iter():
        assert env.last()[2]
        env.step(None)
    assert not env.agents


def test_in_gymnasium_a_masked_action_resigns():
    env = gymnasium_env("first-gear", opponents=["novice"], seat=1)
    seen, _ = env.reset(seed=1)
    assert env.action_masks().tolist() == seen["action_mask"].tolist()
    _, reward, terminated, _, info = env.step(5)
    assert (reward, terminated, info["reason"], info["place"]) == (-3600, True, "resigned", 2)
    assert "is not legal now" in info["illegal_action"]


def test_an_opponent_may_be_the_users_own_class():
    made = []

    class Careful:
        def __init__(self):
            made.append(self)

        def choose(self, turn):
            return "controlled"

    env = gymnasium_env("grandprix", opponents=[Careful])
    for seed in (1, 2):
        env.reset(seed=seed)
        while not env.step(0)[2]:
            pass
    assert len(made) == 2
    assert set(re.findall(r"seat 2: (\w+)", env.record())) == {"controlled"}


def test_gymnasium_makes_vectors_of_it():
    envs = gymnasium.make_vec(gymnasium_env("grandprix").spec, 3, vectorization_mode="sync")
    envs.reset(seed=1)
    assert sum(envs.step(np.ones(3, int))[2].sum() for _ in range(40)) >= 3


@pytest.mark.slow
def test_an_opponent_may_name_its_conveyance():
    env = gymnasium_env("cirque", opponents="novice:steam,novice:wind", seat=1)
    env.reset(seed=1)
    assert [p.conveyance.category for p in env._episode.state.pilots[::2]] == ["steam", "wind"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pettingzoo_env("rallyman", 5), "players: 5 will not do. .* from 1 to 4"),
        (lambda: pettingzoo_env("cirque", "2"), "players: '2' will not do"),
        (lambda: pettingzoo_env("rallyman", wether="dry"), "Write 'weather'"),
        (lambda: pettingzoo_env("grandprix", reward="seconds"), "is not timed"),
        (lambda: pettingzoo_env("grandprix", reward="wins"), "Write 'win'"),
        (lambda: pettingzoo_env("grandprix", render_mode="rgb"), "render_mode: "),
        (lambda: pettingzoo_env("grandprix", max_steps=0), "max_steps: .* at least 1"),
        (lambda: pettingzoo_env("grandprix").step(0), "Call reset"),
        (lambda: pettingzoo_env("grandprix").reset(seed=-1), "seed: "),
        (lambda: gymnasium_env("grandprix", opponents="clubb"), "opponents, .*Write 'club'"),
        (lambda: gymnasium_env("cirque", opponents=[]), "Name 1 to 29 bots"),
        (lambda: gymnasium_env("grandprix", seat=2), "seat: .* from 0 to 1"),
        (lambda: openspiel_game("bobsleigh"), "Use pettingzoo_env"),
        (lambda: pyspiel.load_game("pacenote_grandprix(course=first-gear)"), "is for rallyman"),
    ],
)
def test_bad_input_names_its_cure(make, message):
    openspiel_game("grandprix")
    with pytest.raises(pacenote.BadInput, match=message):
        make()


def test_without_the_extra_each_function_says_how_to_get_it():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)
from pacenote import envs
for name in envs.__all__:
    try:
        getattr(envs, name)("grandprix")
    except ImportError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.count("pip install '.[research]'") == 3, done.stderr


def test_text_tells_the_last_move_and_human_mode_prints_it(capsys):
    env = pettingzoo_env("first-gear", 1, render_mode="human")
    env.reset(seed=1)
    env.step(env.action_names.index("tyres snow"))
    assert "player_0 fits snow tyres" in capsys.readouterr().out
    drive(env := pettingzoo_env("grandprix", render_mode="ansi"), 1)
    assert re.search(r"Place +Driver +Result", env.render())


@pytest.mark.slow
@pytest.mark.parametrize("game", NAMES)
def test_the_picture_shows_the_pieces_move(game):
    env, frames = pettingzoo_env(game, 3, render_mode="rgb_array"), []
    env.reset(seed=1)
    for _ in range(2):
        frames.append(env.render())
        for _ in range(3 if game in ("grandprix", "bobsleigh") else 12):
            for action in env.demonstrate("novice"):
                env.step(action)
    assert frames[0].shape == (640, 960, 3)
    assert 0 < (frames[0] != frames[1]).any(axis=2).mean() < 0.05


def test_an_openspiel_state_is_cloned_and_serialised_with_its_course(tmp_path):
    path = track(tmp_path, 9)
    game = openspiel_game(path, players=3, grid="seats")
    path.unlink()
    state = game.new_initial_state()
    state.apply_action(4)
    clone = state.clone()
    state.apply_action(0)
    assert clone.is_chance_node()
    assert [state.action_to_string(action) for action in state.legal_actions()] == [
        "high",
        "controlled",
    ]
    again, restored = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(game, state)
    )
    assert again.config.course.name == "Côte, (x=1) 5%"
    assert restored.observation_tensor(0)[:2] == [5, 1]
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)
    with pytest.raises(pacenote.IllegalMove):
        state.apply_action(2)


def test_options_survive_an_openspiel_games_string():
    options = {"shortcut_cards": {"flat": 0}, "gear_hazards": [0, 0, 1, 1, 6], "sisu": False}
    game = openspiel_game("first-gear", 1, **options)
    assert pyspiel.load_game(str(game)).config.options == game.config.game.options(options)


@pytest.mark.slow
def test_expectimax_over_the_chance_nodes_finds_the_solvers_optimum(tmp_path):
    path = tmp_path / "tiny.toml"
    road = '[{straight = 2}, {corner = "left", inside = 2, shortcut = 3}, {straight = 2}]'
    path.write_text(
        f'format = 1\ngame = "rallyman"\nname = "Tiny"\n[[stages]]\nname = "SS1"\nroad = {road}'
    )
    options, known = {"time_attack": False, "sisu": False}, {}

    def value(state):
        if (key := str(state)) not in known:
            if state.is_terminal():
                known[key] = state.returns()[0]
            elif state.is_chance_node():
                known[key] = sum(p * value(state.child(a)) for a, p in state.chance_outcomes())
            else:
                known[key] = max(value(state.child(action)) for action in state.legal_actions())
        return known[key]

    found = value(openspiel_game(path, 1, **options).new_initial_state())
    assert -found == pytest.approx(pacenote.solve(path, options=options).expected_seconds, abs=1e-3)


def test_the_manuals_examples_run():
    page = (ROOT / "docs/programming/research.md").read_text(encoding="utf-8")
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(source, {}, "research.md", "", 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.slow
def test_the_example_learns_its_way_toward_the_optimum():
    command = [sys.executable, ROOT / "examples/learn_a_stage.py", "--trials=40"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    first, _, last = map(float, re.findall(r"optimum \((.*)%\)", done.stdout))
    assert 0 <= last < 10 < first
