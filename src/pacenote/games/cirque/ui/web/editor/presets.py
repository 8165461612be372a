"""Ready-made terrain, people and fortunes, so that nothing begins as an empty form."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec
import shapely

from pacenote.games.cirque.course import Area, Circuit, Ground, Look, Theme
from pacenote.games.cirque.drawing import terrain
from pacenote.games.cirque.drawing.looks import Patch
from pacenote.kit import svg
from pacenote.kit.editor.marks import fresh_name
from pacenote.kit.files import shipped_course

_CASTS: dict[Theme, str] = {
    "jungle": "emerald-hell",
    "west": "dry-gulch",
    "desert": "pharaohs-mile",
}


class Paint(NamedTuple):
    kind: Ground
    look: Look
    tall: bool = False

    @classmethod
    def of(cls, area: Area) -> "Paint":
        return cls(area.kind, area.look, area.tall)

    def keys(self) -> dict[str, Any]:
        return {"kind": self.kind, "look": self.look, "tall": self.tall or None}


PAINTS = {
    "Scrub": Paint("rough", "scrub"),
    "Sand": Paint("rough", "sand"),
    "Mud": Paint("rough", "mud"),
    "Scree": Paint("treacherous", "rocks"),
    "Ford": Paint("treacherous", "water"),
    "Ruins": Paint("treacherous", "ruins"),
    "Water": Paint("impassable", "water"),
    "Forest": Paint("impassable", "trees", tall=True),
    "Crag": Paint("impassable", "rocks", tall=True),
    "Houses": Paint("impassable", "buildings", tall=True),
    "Pyramid": Paint("impassable", "pyramid", tall=True),
    "Statues": Paint("impassable", "statues"),
    "Bridge": Paint("clear", "bridge"),
    "Road": Paint("clear", "road"),
    "Clearing": Paint("clear", "plain"),
}


def title(area: Area) -> str:
    stock = (name for name, paint in PAINTS.items() if paint[:2] == (area.kind, area.look))
    return area.name or next(stock, "Ground" if area.look == "plain" else area.look.capitalize())


@lru_cache(maxsize=3 * len(PAINTS))
def swatch(name: str, theme: Theme) -> str:
    paint, shape = PAINTS[name], shapely.box(0, 0, 110, 64)
    area = Area(kind=paint.kind, look=paint.look, outline=())
    painted = terrain.painted(Patch(area, shape, shape, theme, Random(name)))
    return svg.view(-3 - 3j, 116 + 70j, svg.rounded(painted), aria_hidden="true")


def _cast(theme: Theme) -> Circuit:
    circuit: Circuit = shipped_course(_CASTS[theme]).layout
    return circuit


def _keys(thing: Any) -> dict[str, Any]:
    return {key: value for key, value in msgspec.to_builtins(thing).items() if value}


def person(circuit: Circuit, group: str) -> dict[str, Any]:
    """Return one of the `referees` or `spoilers` of the theme's shipped course, while they last."""
    taken = [who.name for who in getattr(circuit, group)]
    for who in getattr(_cast(circuit.theme), group):
        if who.name.casefold() not in map(str.casefold, taken):
            return _keys(who)
    return {"name": fresh_name(group.removesuffix("s").capitalize(), taken)}


def fortune(circuit: Circuit) -> list[dict[str, Any]]:
    return [_keys(omen) for omen in _cast(circuit.theme).fortune]
