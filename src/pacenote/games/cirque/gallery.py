"""Choosing a conveyance from the pack's gallery, or building one (rule 2.1)."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import msgspec

from pacenote.core.errors import BadInput, IllegalMove, nearest, quoted
from pacenote.core.language import (
    tr,
)
from pacenote.core.schema import convert, fold
from pacenote.games.cirque.pack import CATEGORIES, SIZES, Category, Conveyance, Pack, Size

KINDS: dict[str, tuple[Category, Size]] = {
    spelling: (category, size)
    for category in CATEGORIES
    for size in SIZES
    for spelling in (f"{size}-{category}", f"{category}-{size}")
} | {category: (category, "medium") for category in CATEGORIES}
"""These are the ways to ask for a conveyance without naming it."""


def short_name(text: str) -> str:
    """Return a name as it is compared, and as a seat may give it: `gentlemans-wings`."""
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", fold(text)))
    return "-".join(words[1:] if words[1:] and words[0] == "the" else words)


def find(pack: Pack, text: str) -> Conveyance:
    """Find one by its gallery name, by category (the Medium one), or by size and category."""
    wanted = short_name(text)
    named = {short_name(conveyance.name): conveyance for conveyance in pack.gallery}
    if wanted in named:
        return named[wanted]
    if wanted in KINDS:
        return _of_kind(pack, *KINDS[wanted])
    raise IllegalMove(
        tr("there is no conveyance {name}", name=quoted(text.strip())), _cure(wanted, named)
    )


def _of_kind(pack: Pack, category: Category, size: Size) -> Conveyance:
    for conveyance in pack.gallery:
        if (conveyance.category, conveyance.size) == (category, size):
            return conveyance
    name = f"The {size.title()} {category.title()} Conveyance"
    return Conveyance(name=name, category=category, size=size, weapon=pack.weapons[0].name)


def _cure(wanted: str, names: Iterable[str]) -> str:
    holding = [name for name in names if wanted in name.split("-")]
    if close := holding or get_close_matches(wanted[:100], [*names, *KINDS], n=1, cutoff=0.7):
        return nearest(close[0], close)
    return tr(
        "Name one from the gallery, or a category ({categories}), "
        "with a size if you like, as in small-steam",
        categories=", ".join(CATEGORIES),
    )


def checked(pack: Pack, conveyance: Conveyance) -> Conveyance:
    """Return it with its name and faction tidied, and its weapon spelled as the pack has it."""
    try:
        tidy = convert(msgspec.structs.asdict(conveyance), Conveyance)
    except BadInput as error:
        raise IllegalMove(error.problem, error.cure, error.place, error.keys) from None
    for weapon in pack.weapons:
        if fold(weapon.name) == fold(tidy.weapon):
            return msgspec.structs.replace(tidy, weapon=weapon.name)
    cure = nearest(tidy.weapon, [weapon.name for weapon in pack.weapons])
    raise IllegalMove(
        tr("the pack has no weapon {name}", name=quoted(tidy.weapon)), cure, "", ("weapon",)
    )


PILOTS = (
    "Lady Thrapston",
    "Colonel Fothergill",
    "Professor Ormerod",
    "Miss Larkspur",
    "Captain Bellweather",
    "Madame Verlaine",
    "Doctor Ashgrove",
    "Baroness Orlo",
    "Mr Plimsoll",
    "Dame Hesper",
    "Major Tolliver",
    "Widow Crake",
    "Sir Aubrey",
    "Countess Zelenka",
    "Parson Umber",
    "Mrs Inchbald",
    "Commodore Nettle",
    "Nurse Gossamer",
    "Judge Rumbold",
    "Aunt Euphemia",
    "Lord Yarrow",
    "Signora Sarti",
    "Sergeant Kettleby",
    "Miss Winterbourne",
    "Admiral Jessop",
    "Doctor Mirza",
    "Squire Dunnock",
    "Professor Adeyemi",
    "Inspector Hobb",
    "Lady Xanthe",
)
"""Bots take these names, since "Club 7 stokes the boiler" is no commentary."""
