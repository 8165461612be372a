"""This scatters props wherever the track, its signs and its stands leave room."""

from cmath import rect
from collections.abc import Iterable, Iterator
from math import ceil
from random import Random

from pacenote.games.grandprix.drawing.country import Country
from pacenote.games.grandprix.drawing.markers import Plate
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.props import PROPS
from pacenote.games.grandprix.drawing.stands import STAND_DEPTH, STAND_FRONT, stand_places
from pacenote.kit import svg
from pacenote.kit.geometry import Ground

_MOST_OF_A_KIND = 700


def _take_plate(land: Ground, plate: Plate) -> None:
    width, height = plate.size.real, plate.size.imag
    count = ceil(2 * width / height)
    for index in range(count + 1):
        land.take(plate.centre + (index / count - 0.5) * (width - height / 2), height * 0.66)


def ground(oval: Oval, country: Country, chance: Random) -> str:
    """Draw faint patches, inside the edge so that the board blends into the table's ground."""
    patches = ["", ""]
    for index in range(min(round(oval.size.real * oval.size.imag / 50_000), 300)):
        centre = _anywhere(oval, chance, 120)
        ring = [centre + rect(chance.uniform(50, 130), step * 0.9) for step in range(7)]
        patches[index % 2] += svg.blob(ring)
    return svg.box(0j, oval.size, country.ground) + "".join(map(svg.fill, patches, country.patches))


def _anywhere(oval: Oval, chance: Random, margin: float) -> complex:
    x, y = (chance.uniform(margin, side - margin) for side in (oval.size.real, oval.size.imag))
    return complex(x, y)


def scenery(oval: Oval, country: Country, plates: Iterable[Plate], chance: Random) -> str:
    land = Ground()
    for distance in range(0, round(oval.lap), 45):
        land.take(oval.at(distance), HALF_WIDTH + 30)
    for plate in plates:
        _take_plate(land, plate)
    for middle, width in stand_places(oval):
        for step in range(9):
            along = middle + (step / 8 - 0.5) * (width - 70)
            land.take(oval.at(along, STAND_FRONT + STAND_DEPTH / 2), STAND_DEPTH * 0.62)
    pictures = (svg.tag("g", art, id=f"gp-{name}") for name, (_, art) in PROPS.items())
    # The largest first, each with the area of board for one of them.
    used = [
        *_sow(oval, land, country.landmarks, 130_000, chance),
        *_sow(oval, land, ("bales", "tyres"), 160_000, chance),
        *_sow(oval, land, country.trees, 11_000, chance, trees=True),
        *_sow(oval, land, (country.litter,), 30_000, chance),
    ]
    return svg.tag("defs", *pictures) + "".join(reversed(used))


def _sow(
    oval: Oval,
    land: Ground,
    kinds: tuple[str, ...],
    area: float,
    chance: Random,
    trees: bool = False,
) -> Iterator[str]:
    wanted = min(round(oval.size.real * oval.size.imag / area), _MOST_OF_A_KIND)
    sown = 0
    for _ in range(wanted * 14):
        name, size = kinds[sown % len(kinds)], chance.uniform(0.8, 1.3) if trees else 1
        radius = PROPS[name][0] * size
        centre = _anywhere(oval, chance, radius + 8)
        # Woods ring the grounds, and thin out toward the track.
        far = oval.size - centre
        inland = min(centre.real, centre.imag, far.real, far.imag)
        in_the_open = trees and inland > chance.uniform(60, 210)
        if in_the_open and chance.random() > 0.3 * oval.folded + 0.04:
            continue
        if sown < wanted and land.free(centre, radius):
            land.take(centre, radius * (0.55 if trees else 1))
            sown += 1
            heading = rect(size, chance.uniform(-0.35, 0.35))
            yield svg.tag("use", href=f"#gp-{name}", transform=svg.placed(centre, heading))
