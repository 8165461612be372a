"""The zones and the ready-made rallies that come with Pacenote."""

import tomllib
from functools import cache
from importlib.resources import files

from pacenote.core.schema import convert
from pacenote.games.rallyman.course import Zone

RALLIES = (
    "first-gear",
    "tour-des-vignes",
    "thousand-pines",
    "salt-coast",
    "white-night",
    "sea-to-summit",
)
"""These are the stems of the files in `courses/`, in the order that they are offered."""


@cache
def zones() -> tuple[Zone, ...]:
    text = files("pacenote.games.rallyman").joinpath("zones.toml").read_text(encoding="utf-8")
    return tuple(convert(zone, Zone) for zone in tomllib.loads(text)["zones"])
