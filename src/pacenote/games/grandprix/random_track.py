from random import Random
from typing import get_args

from pacenote.core.language import tr_later
from pacenote.games.grandprix.course import Hazard, Scenery, Track

_PLACES = ("Cinder", "Badger", "Tin Roof", "Juniper", "Coyote", "Sawmill", "Dry Creek", "Magpie")
_VENUES = ("Speedway", "Bowl", "Raceway", "Fairground", "Oval", "Flats")
MARKERS = (
    (tr_later("Washboard"), "wear", "clear"),
    (tr_later("Potholes"), "wear", "clear"),
    (tr_later("Loose Stones"), "check-2", "clear"),
    (tr_later("Deep Ruts"), "check-3", "clear"),
    (tr_later("Slick Clay"), "check-4", "check+2"),
    (tr_later("Water Splash"), "stop", "clear"),
    (tr_later("Mud Hole"), "stop", "clear"),
)


def random_track(seed: int) -> Track:
    """Hazards come in knots with open dirt between, so that each speed has its moments."""
    chance = Random(f"grandprix {seed}")
    length = chance.randint(22, 38)
    hazards = []
    space = chance.randint(3, 6)
    while space < length:
        for marker in chance.sample(MARKERS, min(chance.randint(2, 3), length - space)):
            hazards.append(Hazard(space, *marker))
            space += 1
        space += chance.randint(5, 8)
    return Track(
        name=f"{chance.choice(_PLACES)} {chance.choice(_VENUES)}",
        description=tr_later("A track made up from a seed."),
        scenery=chance.choice(get_args(Scenery)),
        length=length,
        control=10 if length < 32 else 11,
        hazards=tuple(hazards),
    )
