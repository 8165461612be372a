"""Makes up a rally from a seed."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import tr_later, translated
from pacenote.games.rallyman.course import MOST_STAGES, RUN_OUT, Part, Rally, Scenery, Side, Stage
from pacenote.games.rallyman.course_check import checked

T = TypeVar("T")


class _Country(NamedTuple):
    """It says what roads are like in one scenery. Repeating a value makes it likelier."""

    notes: tuple[int, ...]
    straights: tuple[int, ...]
    damage: tuple[int, ...]
    bumps: float
    snow: float
    places: tuple[str, ...]


_COUNTRIES: dict[Scenery, _Country] = {
    "farmland": _Country(
        (1, 2, 2, 3, 3, 4), (3, 4, 5, 6, 8), (0, 0, 0, 1, 1, 2), 0.2, 0.1, ("Lane", "Vale", "Mill")
    ),
    "forest": _Country(
        (2, 2, 3, 3, 4, 4), (3, 4, 5, 6, 7), (0, 1, 1, 1, 2), 0.4, 0.3, ("Wood", "Chase", "Glen")
    ),
    "mountain": _Country(
        (1, 1, 2, 2, 3, 4), (2, 3, 4, 5, 6), (0, 1, 1, 2, 2), 0.12, 0.45, ("Pass", "Crag", "Fell")
    ),
    "coast": _Country(
        (1, 2, 3, 3, 4, 4), (3, 4, 5, 7, 8), (0, 0, 1, 1, 2), 0.15, 0.0, ("Bay", "Head", "Sands")
    ),
}
_NAMES = (
    *("Alder", "Amber", "Badger", "Bramble", "Cinder", "Copper", "Curlew", "Falcon", "Flint"),
    *("Hazel", "Heron", "Juniper", "Kestrel", "Larch", "Marten", "Otter", "Raven", "Thistle"),
)
_EVENTS = ("Rally", "Trophy", "Stages", "Classic", "Cup")
_OWNERS = ("Miller", "Poacher", "Abbot", "Tinker", "Widow", "Drover", "Piper", "Ferryman")
_CORNERS = ("Elbow", "Hook", "Bend", "Sweep")
_DESCRIPTION = tr_later("A random rally, from seed {seed}.")
_SIDES: tuple[Side, Side] = ("left", "right")


def random_rally(seed: int, stages: int = 3) -> Rally:
    """Return a checked rally with stages of 40 to 90 spaces. A seed always gives the same one."""
    if not 1 <= stages <= MOST_STAGES:
        raise BadInput(f"a rally cannot have {stages} stages", f"Ask for 1 to {MOST_STAGES}")
    # As text, because an integer seed loses its sign.
    rng = Random(f"rally {seed}")
    title, *names = _shuffled(rng, _NAMES)
    sceneries = _shuffled(rng, tuple(_COUNTRIES))
    rally = Rally(
        name=f"{title} {_pick(rng, _EVENTS)}",
        stages=tuple(_stage(rng, names[n], sceneries[n % len(sceneries)]) for n in range(stages)),
        description=_DESCRIPTION.format(seed=seed),
    )
    return checked(rally)


def described(rally: Rally) -> str:
    """A random rally is stored with its description in English, whoever asked for it."""
    seed = rally.description.rpartition(" ")[2].removesuffix(".")
    if rally.description == _DESCRIPTION.format(seed=seed):
        return translated(_DESCRIPTION).format(seed=seed)
    return translated(rally.description)


def short_stage(seed: int) -> Rally:
    """Return a checked rally of one stage of 35 to 55 spaces, which bears the stage's name."""
    rng = Random(f"short stage {seed}")
    stage = _stage(rng, _pick(rng, _NAMES), _pick(rng, tuple(_COUNTRIES)), range(35, 45))
    return checked(Rally(name=stage.name, stages=(stage,)))


def _pick(rng: Random, choices: Sequence[T]) -> T:
    # Python promises the same sequence in every version only for `random()`.
    return choices[int(rng.random() * len(choices))]


def _shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def _stage(rng: Random, name: str, scenery: Scenery, least: range = range(40, 79)) -> Stage:
    country = _COUNTRIES[scenery]
    road = _road(rng, country, _pick(rng, least))
    middle = len(road) // 2
    road[middle] = replace(road[middle], checkpoint=True)
    if rng.random() < country.snow:
        first, last = _pick(rng, ((0, len(road)), (0, middle + 1), (middle + 1, len(road))))
        road[first:last] = [replace(part, snow=True) for part in road[first:last]]
    corners = [n for n, part in enumerate(road) if part.corner]
    slowest = sorted(corners, key=lambda n: road[n].inside or 0)[:2]
    for n, owner in zip(slowest, _shuffled(rng, _OWNERS), strict=False):
        road[n] = replace(road[n], name=f"{owner}’s {_CORNERS[(road[n].inside or 1) - 1]}")
    return Stage(
        name=f"{name} {_pick(rng, country.places)}",
        road=tuple(road),
        assistance=rng.random() < 0.65,
        scenery=scenery,
    )


def _road(rng: Random, country: _Country, least: int) -> list[Part]:
    """Lay corners with a run after each, until the road is long enough: at most 11 spaces over."""
    road = [Part(straight=_pick(rng, (4, 5, 6)))]
    side, note = _pick(rng, (0, 1)), 0
    while sum(part.straight or 1 for part in road) < least:
        if rng.random() < 0.7:
            side = 1 - side
        # Only hairpins come in pairs: any other note twice running is dull.
        note = _pick(rng, [each for each in country.notes if each != note or each == 1])
        road.append(_corner(rng, country, _SIDES[side], note))
        road += _run(rng, country)
    return road


def _corner(rng: Random, country: _Country, side: Side, note: int) -> Part:
    slide = note + 1 if rng.random() < 0.75 else None
    return Part(
        corner=side,
        inside=note,
        slide=slide,
        slide_spaces=_pick(rng, (None, None, None, 2, 4 if note < 3 else 2)) if slide else None,
        shortcut=note + 1 if note < 4 and rng.random() < 0.4 else None,
        damage=_damage(rng, country),
    )


def _run(rng: Random, country: _Country) -> list[Part]:
    damage = _damage(rng, country)
    if rng.random() < country.bumps:
        return [
            Part(straight=_pick(rng, (2, 3, 4)), damage=damage),
            Part(bump=_pick(rng, (2, 3, 3, 4, 4)), damage=damage),
            Part(straight=RUN_OUT + _pick(rng, (0, 1, 2)), damage=damage),
        ]
    spaces = _pick(rng, country.straights)
    return [Part(straight=spaces, damage=damage, narrow=spaces <= 3 and rng.random() < 0.4)]


def _damage(rng: Random, country: _Country) -> tuple[int, int]:
    return _pick(rng, country.damage), _pick(rng, country.damage)
