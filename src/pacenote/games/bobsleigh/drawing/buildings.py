from pacenote.core.language import tr
from pacenote.games.bobsleigh.drawing.route import Route
from pacenote.games.bobsleigh.drawing.signs import NAVY, Plot
from pacenote.kit import svg

_WOOD, _DARK_WOOD, _LAMP = "#a8683a", "#6b3f21", "#ffd772"
_COATS = (svg.RED, "#1a68b8", svg.YELLOW, "#0f7f5c", "#f08bb8", "#ff9238", NAVY)


def plots(route: Route) -> tuple[Plot, Plot]:
    """Return the plots of the start house and the finish stand."""
    return (
        Plot(route.points[route.start // 3] - 100j, 190 + 150j),
        Plot(route.points[route.finish + 14] + 100j, 250 + 120j),
    )


def chalet() -> str:
    """Draw a chalet with its doorstep at the origin."""
    return (
        svg.tag("ellipse", cx=8, cy=1, rx=58, ry=8, fill="#3f6f9f", opacity=0.22)
        + svg.fill("M-40 0v-38l40-28 40 28v38z", _WOOD)
        + svg.stroke("M-40-9h80M-40-19h80M-40-29h80M-38-39h76", _DARK_WOOD, 1, opacity=0.5)
        + svg.fill("M-8 0v-22h16v22zM20-52v-20h10v27z", _DARK_WOOD)
        + svg.fill("M-31-12v-13h14v13zM17-12v-13h14v13zM-6-40v-11h12v11z", _LAMP)
        + svg.stroke("M-48-32l48-34 48 34", _DARK_WOOD, 7, stroke_linecap="round")
        + svg.stroke("M-49-37l49-34 49 34", "#fff", 8, stroke_linecap="round")
    )


def _board(words: str, centre: complex, colour: str) -> str:
    return svg.plate(
        words, centre, 22, 26 + 10j, "#fff", colour, rx=5, stroke="#fff", stroke_width=2
    )


def start_house(plot: Plot) -> str:
    flag = svg.stroke("M0-112v-38", NAVY, 3) + svg.fill("M1-150l34 10-34 10z", svg.RED)
    house = svg.tag("g", chalet(), transform="scale(1.65)")
    return svg.put(plot.centre + 66j, flag, house, _board(tr("START"), -56j, svg.RED))


def finish_stand(plot: Plot) -> str:
    tiers = []
    for row in range(3):
        tiers.append(svg.box(complex(-115, 19 * row - 40), 230 + 19j, (_WOOD, "#bd7d4c")[row % 2]))
        tiers += [
            spectator(complex(17 * seat - 104 + 5 * (row % 2), 19 * row - 26), seat * 3 + row * 5)
            for seat in range(13)
            if (seat * 5 + row * 3) % 7
        ]
    return svg.put(
        plot.centre,
        svg.box(-110 - 34j, 232 + 66j, "#3f6f9f", rx=6, opacity=0.22),
        *tiers,
        svg.box(-118 + 15j, 236 + 10j, _DARK_WOOD, rx=3),
        _board(tr("FINISH"), 36j, NAVY),
    )


def spectator(foot: complex, which: int) -> str:
    coat = svg.box(foot - 5.5 - 12j, 11 + 14j, _COATS[which % len(_COATS)], rx=5)
    return coat + svg.disc(foot - 15j, 4.2, ("#f3c9a4", "#b9825a", "#e3ab80")[which % 3])
