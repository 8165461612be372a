"""Races for agents that learn, with the extra `research`. docs/programming/research.md has more.

The names in `__all__` are public. Every submodule is private. Importing this registers each game
with Gymnasium, as `pacenote/rallyman-v0` and so on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from pacenote.core.game import Course
from pacenote.envs.config import Reward
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.seats import SeatsGiven

if TYPE_CHECKING:
    from pacenote.envs.gym import GymRace
    from pacenote.envs.spiel import SpielGame
    from pacenote.envs.zoo import ZooRace

__all__ = ["gymnasium_env", "openspiel_game", "pettingzoo_env"]

if find_spec("gymnasium"):
    from pacenote.envs.gym import register_games

    register_games()


@contextmanager
def _research() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo", "pyspiel", "resvg_py"):
            raise
        cure = "Install Pacenote with its research extra: pip install '.[research]' in your clone"
        problem = f"pacenote.envs needs {error.name}, which is not installed"
        raise ModuleNotFoundError(f"{problem}. {cure}", name=error.name) from None


def pettingzoo_env(
    course: Course | FilePath,
    players: int = 2,
    *,
    reward: Reward | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> "ZooRace":
    """Return an `AECEnv` with an agent in every seat. Other keywords are the game's options."""
    with _research():
        from pacenote.envs.zoo import ZooRace

        return ZooRace(as_course(course), players, reward, max_steps, render_mode, options)


def gymnasium_env(
    course: Course | FilePath,
    *,
    opponents: SeatsGiven | None = None,
    seat: int = 0,
    reward: Reward | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> "GymRace":
    """Return an `Env` for one seat, counted from 0, with bots in the others.

    Without `opponents`, a timed game is raced alone, and any other against one `club`.
    """
    with _research():
        from pacenote.envs.gym import GymRace

        return GymRace(
            course,
            opponents=opponents,
            seat=seat,
            reward=reward,
            max_steps=max_steps,
            render_mode=render_mode,
            **options,
        )


def openspiel_game(
    course: Course | FilePath, players: int = 2, *, reward: Reward | None = None, **options: Any
) -> "SpielGame":
    """Return a `pyspiel.Game` with explicit chance, for a game that has no secrets."""
    with _research():
        from pacenote.envs.spiel import load

        return load(as_course(course), players, reward, options)
