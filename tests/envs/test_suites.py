"""The three libraries' own checks."""

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from pacenote.envs import gymnasium_env, openspiel_game, pettingzoo_env
from tests.shipped import NAMES

# The suite warns of the empty mask of an agent whose race is over.
pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning", "ignore:Action mask numpy array is all zeros"
)


@pytest.mark.parametrize("game", NAMES)
def test_pettingzoo(game):
    api_test(pettingzoo_env(game, players=3), num_cycles=80)
    seed_test(lambda: pettingzoo_env(game, players=2), num_cycles=30)


# The Cirque's bots are compiled, and `test_every_render_mode` checks it with them.
@pytest.mark.parametrize("game", [name for name in NAMES if name != "cirque"])
def test_gymnasium(game):
    check_env(gymnasium_env(game), skip_render_check=True)


@pytest.mark.slow
@pytest.mark.parametrize("game", NAMES)
def test_every_render_mode(game):
    check_env(gymnasium_env(game))
    render_test(lambda render_mode: pettingzoo_env(game, render_mode=render_mode))


@pytest.mark.parametrize(
    ("course", "players", "options"),
    [
        ("first-gear", 1, {}),
        ("first-gear", 3, {"reward": "win", "weather": "variable", "start_order": "lot"}),
        ("grandprix", 1, {}),
        ("grandprix", 2, {}),
        ("grandprix", 4, {"grid": "seats"}),
    ],
)
def test_openspiel(course, players, options):
    game = openspiel_game(course, players=players, **options)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
