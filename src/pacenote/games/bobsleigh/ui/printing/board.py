from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.drawing import board, signs
from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH
from pacenote.kit import svg
from pacenote.kit.printing.interface import PrintedBoard


def run_board(track: Track) -> PrintedBoard:
    drawn = board(track)
    needed = (
        *((point, HALF_WIDTH + 12) for point in drawn.route.points[::3]),
        *(
            (plot.centre + side * (plot.size.real - plot.size.imag) / 2, plot.size.imag / 2)
            for plot in drawn.signs
            for side in (-1, 0, 1)
        ),
    )
    return PrintedBoard(
        "board", track.name, drawn.route.size, needed, lambda: drawn.art, lambda: _line_art(track)
    )


def _line_art(track: Track) -> str:
    drawn = board(track)
    route, art = drawn.route, [signs.signboards(drawn.route, track.corners, drawn.signs)]
    centre = svg.line(route.points)
    art.append(svg.stroke(centre, signs.NAVY, 2 * HALF_WIDTH + 3, stroke_linecap="round"))
    for bend in route.bends:
        banked = svg.line(route.points[bend.entry : bend.exit + 1])
        art.append(svg.stroke(banked, signs.COLOURS[bend.kind], 2 * HALF_WIDTH + 10))
    art.append(svg.stroke(centre, "#fff", 2 * HALF_WIDTH, stroke_linecap="round"))
    for index, word, beyond in ((route.start, "START", -9), (route.finish, "FINISH", 9)):
        across = svg.line(route.beside(index, side * HALF_WIDTH) for side in (-1, 1))
        art.append(svg.stroke(across, svg.RED, 6))
        art.append(svg.lettering(svg.text(word, route.points[index + beyond], 24, signs.NAVY)))
    return svg.tag("g", *art, stroke_linejoin="round")
