"""Gymnasium's registry, and the options of `reset`."""

import json
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import pacenote
from pacenote.envs import gymnasium_env, pettingzoo_env
from tests.shipped import NAMES

both = pytest.mark.parametrize("make", [gymnasium_env, pettingzoo_env])


def race_of(env):
    record = json.loads(env.unwrapped.record())
    return record["course"]["name"], record["options"]


@pytest.mark.parametrize("game", NAMES)
def test_every_game_is_registered(game):
    env = gymnasium.make(f"pacenote/{game}-v0", opponents="random")
    seen, _ = env.reset(seed=1)
    assert seen in env.observation_space
    assert race_of(env)[0] == pacenote.load_course(game).name


def test_an_id_that_names_the_module_needs_no_import():
    script = (
        "import gymnasium; print(gymnasium.make('pacenote.envs:pacenote/grandprix-v0').spec.id)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "pacenote/grandprix-v0\n", done.stderr


def test_make_takes_what_the_function_takes():
    given = {"course": "first-gear", "opponents": "novice", "seat": 1, "sisu": False}
    made = gymnasium.make("pacenote/rallyman-v0", **given)
    envs = made, gymnasium_env(**given), pickle.loads(pickle.dumps(made)), gymnasium.make(made.spec)
    for env in envs:
        env.reset(seed=3)
        for _ in range(12):
            env.step(env.unwrapped.demonstrate("novice")[0])
    assert len({tuple(json.loads(env.unwrapped.record())["steps"]) for env in envs}) == 1
    assert race_of(made)[1]["sisu"] is False


def test_an_id_makes_vectors_and_collects_frames():
    envs = gymnasium.make_vec("pacenote/grandprix-v0", 2, course="harvest-mile")
    envs.reset(seed=1, options={"grid": "seats"})
    assert [race_of(env)[1]["grid"] for env in envs.envs] == ["seats"] * 2
    assert sum(envs.step(np.ones(2, int))[2].sum() for _ in range(40)) >= 2
    env = gymnasium.make("pacenote/grandprix-v0", render_mode="ansi_list")
    env.reset(seed=1)
    env.step(1)
    assert len(env.render()) == 2


def test_an_id_refuses_another_games_course():
    with pytest.raises(pacenote.BadInput, match=r"course: .* Make pacenote/grandprix-v0"):
        gymnasium.make("pacenote/rallyman-v0", course="county-fair")


@both
def test_options_hold_for_one_race_and_lie_over_the_environments(make):
    env = make("tour-des-vignes", sisu=False, shortcut_cards={"dirt": 1})
    env.reset(options={"course": "first-gear", "shortcut_cards": {"flat": 0}})
    name, options = race_of(env)
    assert (name, options["sisu"]) == ("First Gear", False)
    assert options["shortcut_cards"] == {"clean": 5, "dirt": 1, "flat": 0}
    env.reset()
    name, options = race_of(env)
    assert (name, options["shortcut_cards"]["flat"]) == ("Tour des Vignes", 2)


def test_a_race_with_options_is_that_of_an_environment_made_with_them():
    changes = {"course": "first-gear", "time_attack": False}
    env = gymnasium_env("tour-des-vignes", opponents="novice")
    env.reset(seed=1)
    env.demonstrate("novice")  # So that there is a bot of the first course to be rid of.
    fresh = gymnasium_env(**changes, opponents="novice")
    seen, expected = env.reset(seed=2, options=changes), fresh.reset(seed=2)
    while True:
        np.testing.assert_equal(seen, expected)
        assert seen[0] in env.observation_space
        if seen[2:3] == (True,):
            break
        (action,) = env.demonstrate("novice")
        seen, expected = env.step(action), fresh.step(action)
    assert env.record() == fresh.record()


@both
@pytest.mark.parametrize(
    ("course", "options", "message"),
    [
        ("first-gear", {"wether": "dry"}, "options: .*Write 'weather'"),
        ("first-gear", {"position": "space=3"}, "options: the key 'position' is unknown"),
        ("first-gear", {"sisu": "perhaps"}, "options, sisu: "),
        ("first-gear", {1: 2}, "options: "),
        ("first-gear", {"reward": "win"}, "reward cannot change .* when you make"),
        ("first-gear", "sisu", "options: 'sisu' will not do. Give a dict"),
        ("first-gear", {"course": 7}, "course: 7 will not do"),
        ("first-gear", {"course": "frist-gear"}, "course: .*Write 'first-gear'"),
        ("first-gear", {"course": "county-fair"}, "it is for grandprix, not rallyman"),
        ("first-gear", {"course": "white-night"}, "outside the observation space. Make"),
        ("silver-horn", {"course": "larch-hollow"}, "of another shape. Make another"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused_and_lose_nothing(
    make, course, options, message
):
    env = make(course)
    env.reset(seed=1)
    env.step(env.demonstrate("novice")[0])
    before = env.record()
    with pytest.raises(pacenote.BadInput, match=message):
        env.reset(seed=2, options=options)
    assert env.record() == before
