from pacenote.games.grandprix.course import Track
from pacenote.games.grandprix.drawing import board, markers, stands, surface
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.palette import GOLD, NAVY
from pacenote.kit import svg
from pacenote.kit.printing.interface import PrintedBoard

_STEP = 30


def track_board(track: Track) -> PrintedBoard:
    oval = Oval(track.length)
    plates = [markers.plate_for(oval, hazard) for hazard in track.hazards]
    signs = (*plates, *stands.line_plates(oval))
    needed = (
        *((oval.at(along), HALF_WIDTH + 14) for along in range(0, round(oval.lap), _STEP)),
        *((sign.centre, max(sign.size.real, sign.size.imag) / 2) for sign in signs),
    )
    return PrintedBoard(
        "board", track.name, oval.size, needed, lambda: board(track).art, lambda: _line_art(track)
    )


def _line_art(track: Track) -> str:
    oval = Oval(track.length)
    spaces = range(1, track.length + 1)
    walls = "".join(svg.polygon(oval.line(0, oval.lap, side * HALF_WIDTH)) for side in (-1, 1))
    cuts = "".join(
        svg.line(oval.at(oval.span(space)[1], side * HALF_WIDTH) for side in (-1, 1))
        for space in (0, *spaces)
    )
    marked = "".join(svg.polygon(oval.outline(hazard.space, 6)) for hazard in track.hazards)
    numbers = (
        svg.text(str(space), oval.at(oval.middle(space), 22 - HALF_WIDTH), 17, NAVY)
        for space in spaces
    )
    arrow = svg.placed(oval.at(oval.middle(0)), oval.heading(oval.middle(0)))
    return svg.layers(
        surface.start_and_finish(oval),
        svg.stroke(marked, GOLD, 4, stroke_dasharray="10 6"),
        svg.stroke(walls, NAVY, 2.5),
        svg.stroke(cuts, NAVY, 1.5),
        svg.stroke("M-60 0H60m-22-16l22 16-22 16", "#999", 3, transform=arrow),
        svg.lettering(*numbers),
        *map(stands.line_sign, stands.line_plates(oval)),
        *(markers.marker(markers.plate_for(oval, each), each) for each in track.hazards),
    )
