"""The pack that ships."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from pacenote.core.language import tr_later
from pacenote.core.protocol import Event
from pacenote.core.schema import convert
from pacenote.games.cirque.events import QuestionSettled
from pacenote.games.cirque.pack import Pack, Question


def _text(name: str) -> str:
    return (files(__name__) / f"{name}.toml").read_text("utf-8")


def sample() -> str:
    """Return the standard pack's file, with its comments, for a referee to start from."""
    return _text("standard")


@cache
def standard_pack() -> Pack:
    keys = tomllib.loads(_text("standard")) | tomllib.loads(_text("questions"))
    return convert({k: v for k, v in keys.items() if k not in ("format", "game")}, Pack)


KEPT_BACK = Question(
    tr_later("This question is kept back. Shall everybody dash?"),
    tr_later("Yes"),
    (tr_later("No"),),
)


def keep_back(pack: Pack, events: Iterable[Event]) -> Pack:
    """Hide the questions not yet settled. They keep their places, being drawn by number."""
    settled = {event.question for event in events if isinstance(event, QuestionSettled)}
    shown = (each if n in settled else KEPT_BACK for n, each in enumerate(pack.questions))
    return replace(pack, questions=tuple(shown))
