"""This puts the board together, as SVG with attributes alone."""

from dataclasses import dataclass
from random import Random

from pacenote.core.language import cached_per_language
from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.drawing import markers, scenery, stands, surface
from pacenote.games.grandprix.drawing.country import COUNTRIES
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, MARGIN, Oval
from pacenote.games.grandprix.drawing.palette import BARN_RED, CHALK, GOLD, NAVY
from pacenote.kit import svg


@dataclass(frozen=True)
class Board:
    oval: Oval
    ground: str
    art: str


@cached_per_language(16)
def board(track: Track) -> Board:
    oval, country, chance = Oval(track.length), COUNTRIES[track.scenery], Random(track.name)
    plates = [markers.plate_for(oval, hazard) for hazard in track.hazards]
    lines, title = stands.line_plates(oval), stands.title_plate(oval, plates)
    layers = (
        scenery.ground(oval, country, chance),
        surface.infield(oval, country),
        surface.dirt(oval, country, chance),
        *(markers.ground(oval, hazard, chance) for hazard in track.hazards),
        surface.spaces(oval),
        surface.start_and_finish(oval),
        surface.walls(oval),
        scenery.scenery(oval, country, [*plates, *lines, title], chance),
        *(
            stands.grandstand(oval, middle, width, (BARN_RED, NAVY)[index % 2], chance)
            for index, (middle, width) in enumerate(stands.stand_places(oval))
        ),
        stands.title(title, track),
        *map(stands.line_sign, lines),
        *map(markers.marker, plates, track.hazards),
    )
    return Board(oval, country.ground, "".join(layers))


def track_svg(track: Track) -> str:
    drawn = board(track)
    return svg.document(track.name, drawn.oval.size, drawn.art)


def thumbnail_svg(track: Track) -> str:
    oval, country = Oval(track.length), COUNTRIES[track.scenery]
    lap = svg.polygon(oval.line(0, oval.lap))
    hazards = "".join(svg.line(oval.line(*oval.span(hazard.space))) for hazard in track.hazards)
    corner = MARGIN - (HALF_WIDTH + 70) * (1 + 1j)
    size = oval.size - 2 * corner
    return svg.view(
        corner,
        size,
        svg.box(corner, size, country.ground, rx=70),
        svg.fill(lap, country.infield[0], stroke=NAVY, stroke_width=2 * HALF_WIDTH + 36),
        svg.stroke(lap, country.dirt, 2 * HALF_WIDTH),
        svg.stroke(hazards, GOLD, 2 * HALF_WIDTH),
        svg.stroke(svg.line(oval.line(oval.finish, oval.finish + 44)), CHALK, 2 * HALF_WIDTH),
    )
