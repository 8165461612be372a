"""The colours and plants of each country."""

from typing import NamedTuple

from pacenote.games.cirque.course import Look, Theme

Shades = tuple[str, str, str]
"""These are dark, middling and light."""


class Country(NamedTuple):
    ground: str
    mottle: str
    trail: str
    frame: str
    leaves: Shades
    scrub: Shades
    rock: Shades
    mud: Shades
    sand: Shades
    water: Shades
    stone: Shades
    roofs: tuple[str, ...]
    plant: str
    """This is relative path data for what grows in scrub."""

    def shades(self, look: Look) -> Shades:
        return {
            "trees": self.leaves,
            "scrub": self.scrub,
            "rocks": self.rock,
            "mud": self.mud,
            "sand": self.sand,
            "water": self.water,
            "bridge": ("#5e3a1c", "#c0935a", "#dcb679"),
            "buildings": ("#3d2a1c", self.roofs[0], self.roofs[1]),
            "road": (self.mud[1], self.trail, self.ground),
            "plain": (self.mud[0], self.mottle, self.trail),
        }.get(look, self.stone)


_FERN = "m0 7q-1-9-10-11m10 11q-1-10-5-15m5 15q1-9 2-16m-2 16q2-9 9-12m-9 12q5-5 11-4"
_CACTUS = "m0 9v-19m0 12q-7 0-7-8m7 5q7 0 7-8"
_THORN = "m0 6l-8-8m8 8l-3-13m3 13l4-12m-4 12l9-6m-14 1l-4 1m14-3l4-4"

COUNTRIES: dict[Theme, Country] = {
    "jungle": Country(
        ground="#a3bd6b",
        mottle="#94b160",
        trail="#d8c68e",
        frame="#173d2c",
        leaves=("#123f27", "#26733b", "#55a548"),
        scrub=("#2c5f27", "#6f9f45", "#c3de7a"),
        rock=("#4c5650", "#87928a", "#c3cabd"),
        mud=("#45431f", "#7f7c43", "#a9ab66"),
        sand=("#a18a4c", "#d3c083", "#ebdfae"),
        water=("#22616b", "#3f8f94", "#a5dbd0"),
        stone=("#4e5a46", "#98a183", "#d3d6b8"),
        roofs=("#c9a452", "#b58b3e", "#d8bb70"),
        plant=_FERN,
    ),
    "west": Country(
        ground="#dfae76",
        mottle="#d6a168",
        trail="#f1d5a4",
        frame="#4a2412",
        leaves=("#27402c", "#446b43", "#7a9c5c"),
        scrub=("#2f6136", "#b4b070", "#dcdca0"),
        rock=("#71301c", "#b45a34", "#e39461"),
        mud=("#5c3a22", "#ac7c50", "#d6b082"),
        sand=("#b08a4e", "#ecd193", "#fbeec4"),
        water=("#28617f", "#4b95b5", "#b5e0ec"),
        stone=("#6b5340", "#b39879", "#e2cfb0"),
        roofs=("#8d5a36", "#9e3b2c", "#6f8590", "#b58a52"),
        plant=_CACTUS,
    ),
    "desert": Country(
        ground="#eed9a0",
        mottle="#e7ce8f",
        trail="#fbf0cf",
        frame="#1b3260",
        leaves=("#35602f", "#4d8b3c", "#93c45c"),
        scrub=("#6b6630", "#cfc47e", "#ece4ac"),
        rock=("#7a5532", "#b88a55", "#dcb67d"),
        mud=("#77592e", "#bb9d63", "#dcc48e"),
        sand=("#b57a2c", "#e8b75f", "#fadf9c"),
        water=("#1b6c96", "#35a5c9", "#bdeef2"),
        stone=("#8a6431", "#dcb56e", "#fbeabb"),
        roofs=("#f3e6cb", "#d9a877", "#5aa3a8", "#e4c79a"),
        plant=_THORN,
    ),
}
