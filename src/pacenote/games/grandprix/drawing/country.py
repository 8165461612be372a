"""The country that a track lies in gives its colours, and what grows and stands there."""

from dataclasses import dataclass

from pacenote.games.grandprix.course import Scenery


@dataclass(frozen=True)
class Country:
    ground: str
    patches: tuple[str, str]
    infield: tuple[str, str]
    dirt: str
    landmarks: tuple[str, ...]
    trees: tuple[str, ...]
    litter: str


COUNTRIES: dict[Scenery, Country] = {
    "fairground": Country(
        ground="#7f9c4c",
        patches=("#88a353", "#789547"),
        infield=("#6a9a48", "#73a350"),
        dirt="#b9713f",
        landmarks=("barn", "pond", "big-top", "paddock", "marquee", "parking", "big-top"),
        trees=("oak", "oak", "oak", "lime", "lime", "maple"),
        litter="flowers",
    ),
    "marsh": Country(
        ground="#5c8a5c",
        patches=("#679565", "#527f58"),
        infield=("#548f62", "#5c986a"),
        dirt="#8b6544",
        landmarks=("pond", "pond", "paddock", "pond", "marquee", "pond"),
        trees=("oak", "lime", "reeds", "oak", "reeds"),
        litter="reeds",
    ),
    "desert": Country(
        ground="#dfbd7c",
        patches=("#e7c98c", "#d5af6d"),
        infield=("#d2b674", "#d9bf7f"),
        dirt="#bb6238",
        landmarks=("paddock", "big-top", "parking", "marquee"),
        trees=("agave", "boulders", "agave"),
        litter="pebbles",
    ),
    "quarry": Country(
        ground="#6f6a6b",
        patches=("#7a7473", "#645f62"),
        infield=("#66705a", "#6d7860"),
        dirt="#a34a35",
        landmarks=("parking", "big-top", "paddock", "pond"),
        trees=("pine", "boulders", "pine", "pine"),
        litter="pebbles",
    ),
    "farmland": Country(
        ground="#c6ae55",
        patches=("#d2ba60", "#b9a44e"),
        infield=("#8fa24a", "#99ab52"),
        dirt="#a96c41",
        landmarks=("barn", "wheat", "paddock", "wheat", "wheat", "big-top"),
        trees=("maple", "lime", "maple", "oak"),
        litter="flowers",
    ),
}
