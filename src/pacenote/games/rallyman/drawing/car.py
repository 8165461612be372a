"""A rally car from above."""

from pacenote.kit.svg import INK, box, disc, fill, lettering, stroke, tag, text

LIVERIES = ("#e0352b", "#1f74e0", "#fcc419", "#17a05b")

_BODY = (
    "M-15.5-7.6Q-12-9-7-8.3L-5-7.6H5L7-8.3Q12-9 15-7Q17-5 17 0Q17 5 15 7Q12 9 7 8.3L5 7.6H-5"
    "L-7 8.3Q-12 9-15.5 7.6Q-16.6 4-16.6 0Q-16.6-4-15.5-7.6z"
)
_GLASS = "M4.2-5L7.6-6.2Q9.6 0 7.6 6.2L4.2 5zM-8.4-4.8L-10.6-5.4Q-11.6 0-10.6 5.4L-8.4 4.8z"
_PATTERNS = (
    # Twin stripes, a chevron, chequers, and a white nose.
    fill("M-16.4-2.6H16.8v1.7H-16.4zM-16.4 .9H16.8v1.7H-16.4z", "#fff"),
    fill("M10-7.8l5 7.8l-5 7.8h-2l5-7.8l-5-7.8z", "#fff"),
    fill("M10-5h2.5v2.5H10zM10 0h2.5v2.5H10zM12.5-2.5H15V0h-2.5zM12.5 2.5H15V5h-2.5z", INK),
    fill("M12-8.2L15-7Q17-5 17 0Q17 5 15 7L12 8.2z", "#fff"),
)


def car_shape(seat: int) -> str:
    """Return an SVG fragment, 34 by 18, centred on the origin with its nose to +x."""
    colour = LIVERIES[seat % len(LIVERIES)]
    return tag(
        "g",
        box(-18.5 - 10.3j, 37 + 20.6j, "#000", rx=6, opacity=0.25),
        *(box(complex(x, y), 6.4 + 3j, "#14161a", rx=1) for x in (-13, 7) for y in (-9.6, 6.6)),
        # The pale rim shows on tarmac and the dark one on snow.
        stroke(_BODY, "#fff", 2, stroke_opacity=0.75),
        fill(_BODY, colour),
        _PATTERNS[seat % len(_PATTERNS)],
        stroke(_BODY, INK, 0.8),
        fill(_GLASS, "#1b2a38"),
        stroke("M6-3.8Q7.6-2.6 7.9 0", "#a9d3ee", 0.8, stroke_linecap="round"),
        fill("M4.6-7.6l-.6-2h1.6l.9 2zM4.6 7.6l-.6 2h1.6l.9-2z", INK),
        box(-17.4 - 7.6j, 3.2 + 15.2j, colour, rx=0.8, stroke=INK, stroke_width=0.8),
        *(
            disc(complex(16.3 - abs(y) / 5, y), 1.35, "#fff8d0", stroke=INK, stroke_width=0.4)
            for y in (-4.6, -1.55, 1.55, 4.6)
        ),
        disc(-2.1 + 0j, 5.5, "#fff", stroke=INK, stroke_width=0.4),
        lettering(text(str(seat + 1), -2.1 + 0j, 10, INK)),
    )
