"""Things to cut out. Each picture is sized in inches, so that it prints true."""

from math import degrees

from markupsafe import Markup

from pacenote.games.cirque.drawing import SCALE, model, pen, turning_template
from pacenote.games.cirque.drawing.marks import quadrants
from pacenote.games.cirque.drawing.pen import CREAM, CRIMSON, INK, toward, wire
from pacenote.games.cirque.drawing.props import sector
from pacenote.games.cirque.pack import SIZES, Build, Conveyance, Pack, Size
from pacenote.kit import svg

TURNING_RADIUS = 2.75
RULER = 8
MOST_SWING = 6
_BLEED = 0.5 + 0.5j


def _true_size(label: str, corner: complex, size: complex, *parts: str) -> Markup:
    corner, size = corner - _BLEED, size + 2 * _BLEED
    size = complex(round(size.real, 1), round(size.imag, 1))  # As the viewBox will be written.
    inches = {"width": f"{size.real / SCALE:g}in", "height": f"{size.imag / SCALE:g}in"}
    return Markup(svg.picture(label, corner, size, *parts, class_="cutout", **inches))


def _words(words: str, centre: complex, size: float = 3, colour: str = INK) -> str:
    return pen.lettering(svg.text(words, centre, size, colour))


def _outlined(data: str, colour: str = "none") -> str:
    return svg.fill(data, colour, stroke=INK, stroke_width=0.3)


def turning_templates(pack: Pack) -> list[Markup]:
    """Sizes that turn alike share one."""
    reach = TURNING_RADIUS * SCALE
    alike: dict[int, list[Size]] = {}
    for size in SIZES:
        alike.setdefault(pack.build(size).free_turn, []).append(size)
    templates = []
    for sizes in alike.values():
        name = " and ".join(size.capitalize() for size in sizes)
        drawn = turning_template(pack.build(sizes[0]), TURNING_RADIUS)
        label = _words(name, -reach * 0.62j, 3.6, CRIMSON)
        corner, extent = complex(-reach, -reach), complex(2 * reach, reach + 1.5)
        templates.append(_true_size(f"Turning template: {name}", corner, extent, drawn, label))
    return templates


def displacement_arc(size: Size, build: Build) -> Markup:
    """Draw the rear's path about the nose, marked in inches from either edge."""
    radius = build.length * SCALE
    inch = degrees(1 / build.length)
    half = inch * MOST_SWING / 2
    rays = [toward(180 - half + inch * n) for n in range(MOST_SWING + 1)]
    parts = [
        _outlined(sector(180 - half, 180 + half, radius), CREAM),
        wire("".join(svg.line((ray * radius * 0.72, ray * radius)) for ray in rays), INK, 0.3),
        pen.ball(0, 0, 0.5, INK),
        _words(size.capitalize(), radius * 0.45j, min(radius / 9, 6), CRIMSON),
    ]
    letters = min(radius / 9, 4.5)
    for n in range(1, MOST_SWING + 1):
        # Each figure stands just short of its own mark, as counted from its own edge.
        one_way = toward(180 - half + inch * (n - 0.16)) * (radius - letters)
        other_way = toward(180 + half - inch * (n - 0.16)) * (radius - letters * 1.9)
        parts += [_words(str(n), one_way, letters), _words(str(n), other_way, letters, CRIMSON)]
    wide = radius if half > 90 else abs(rays[0].real) * radius
    top = min(rays[0].imag * radius, 0)
    corner, extent = complex(-wide, top), complex(2 * wide, radius - top)
    return _true_size(f"Displacement arc: {size}", corner, extent, *parts)


def referees_circle() -> Markup:
    radius = 1.25 * SCALE
    hub = pen.ball(0, 0, 7, CREAM) + svg.fill("M0-5.5l4 5h-2.5v5h-3v-5h-2.5z", INK)
    drawn = svg.tag("g", quadrants(radius, 0), hub, stroke_width=0.3)
    return _true_size("The referee's circle", -radius * (1 + 1j), 2 * radius * (1 + 1j), drawn)


def footprint(size: Size, build: Build) -> Markup:
    extent = complex(build.width, build.length) * SCALE
    corner, letters = complex(-extent.real / 2, 0), min(extent.real / 5, 5)
    base = svg.box(corner, extent, CREAM, stroke=INK, stroke_width=0.3)
    nose, middle = svg.fill("M0 0l2.5 4h-5z", CRIMSON), extent.imag * 0.5j
    name = _words(size.capitalize(), middle, letters)
    inches = _words(f"{build.width:g} × {build.length:g}", middle + letters * 1.3j, letters)
    return _true_size(f"Footprint: {size}", corner, extent, base, nose, name, inches)


def ruler() -> Markup:
    length = RULER * SCALE
    ticks = "".join(
        f"M0 {n * SCALE / 4:g}h{8 if n % 4 == 0 else 5 if n % 2 == 0 else 3}"
        for n in range(1, RULER * 4)
    )
    figures = (_words(str(n), complex(12, n * SCALE), 5) for n in range(1, RULER))
    drawn = _outlined(f"M0 0h17v{length}H0z", CREAM) + wire(ticks, INK, 0.3)
    return _true_size(f"A ruler of {RULER} inches", 0j, complex(17, length), drawn, *figures)


def paper_model(pack: Pack, conveyance: Conveyance, seat: int) -> Markup:
    build = pack.build(conveyance.size)
    extent = complex(build.width, build.length) * SCALE
    drawn = model(conveyance, build, seat)
    return _true_size(conveyance.name, complex(-extent.real / 2, 0), extent, drawn)
