"""This makes a course of eight corners from a seed."""

from random import Random

from pacenote.games.bobsleigh.course import Corner, Kind, Track

PLACES = (
    "Alder",
    "Badger",
    "Chamois",
    "Ermine",
    "Falcon",
    "Gentian",
    "Hermit",
    "Ibex",
    "Juniper",
    "Lynx",
    "Marmot",
    "Otter",
    "Raven",
    "Sawmill",
    "Tinker",
    "Wolf",
)
_FEATURES: dict[Kind, tuple[str, ...]] = {
    "standard": ("Bend", "Turn", "Corner"),
    "easy": ("Sweep", "Glide", "Curve"),
    "low": ("Dip", "Hollow", "Gully"),
    "high": ("Wall", "Bank", "Rim"),
    "combination": ("Esses", "Twist", "Maze"),
    "slingshot": ("Whip", "Sling", "Hook"),
}
_MOUNTAINS = ("Horn", "Glacier", "Ridge", "Pass", "Peak")


def random_track(seed: int) -> Track:
    """It opens gently, and has at most two combinations, so that 12 points can get a bob down."""
    chance = Random(f"bobsleigh {seed}")
    bag: list[Kind] = [*_FEATURES, *_FEATURES, "standard"]
    kinds = [chance.choice(list(_FEATURES)[:2]), *chance.sample(bag, 7)]
    mountain, *places = chance.sample(PLACES, 9)
    corners = tuple(
        Corner(f"{place} {chance.choice(_FEATURES[kind])}", kind)
        for place, kind in zip(places, kinds, strict=True)
    )
    name = f"{mountain} {chance.choice(_MOUNTAINS)}"
    return Track(name, corners, f"A random run, from seed {seed}.")
