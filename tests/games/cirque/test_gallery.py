import pytest
from msgspec.structs import replace

from pacenote import IllegalMove, courses
from pacenote.games.cirque import gallery
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.packs import standard_pack

PACK = standard_pack()
DUCHESS = next(each for each in PACK.gallery if each.name == "The Iron Duchess")


@pytest.mark.parametrize(
    "text", ["The Iron Duchess", " iron  DUCHESS ", "the-iron-duchess", "iron_duchess", "Steam"]
)
def test_2_1_a_conveyance_is_found_however_it_is_typed(text):
    assert gallery.find(PACK, text) == DUCHESS


@pytest.mark.parametrize("text", ["gentlemans-wings", "Gentleman's Wings", "gentleman’s wings"])
def test_an_apostrophe_is_optional(text):
    assert gallery.find(PACK, text).name == "The Gentleman's Wings"


def test_every_conveyance_answers_to_its_short_name():
    found = [gallery.find(PACK, gallery.short_name(each.name)) for each in PACK.gallery]
    assert tuple(found) == PACK.gallery


@pytest.mark.parametrize("pack", [PACK, replace(PACK, gallery=(DUCHESS,))], ids=["full", "bare"])
def test_2_1_every_size_of_every_category_can_be_had(pack):
    for category in CATEGORIES:
        for size in SIZES:
            found = gallery.find(pack, f"{size} {category}")
            assert (found.category, found.size) == (category, size)
            assert found == gallery.find(pack, f"{category}-{size}") == gallery.checked(pack, found)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("stem", "Write 'steam'"),
        ("iron dutchess", "Write 'iron-duchess'"),
        ("hearse", "Write 'midnight-hearse'"),
        ("", "or a category (steam, galvanic"),
        ("zzz", "as in small-steam"),
    ],
)
def test_an_unknown_conveyance_gets_the_nearest_cure(text, cure):
    with pytest.raises(IllegalMove, match="there is no conveyance") as refusal:
        gallery.find(PACK, text)
    assert cure in refusal.value.cure


def test_no_bot_is_a_namesake_of_a_referee_or_a_spoiler():
    circuits = [course.layout for course in courses("cirque").values()]
    others = {each.name.split()[-1] for c in circuits for each in (*c.referees, *c.spoilers)}
    assert not others & {name.split()[-1] for name in gallery.PILOTS}


def test_2_1_a_conveyance_of_ones_own_is_tidied():
    own = replace(DUCHESS, name="  Old   Bess ", weapon="Thrown-Object", faction=" Fen  folk")
    tidy = gallery.checked(PACK, own)
    assert (tidy.name, tidy.weapon, tidy.faction) == ("Old Bess", "thrown object", "Fen folk")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": " "}, "name: the name is empty"),
        ({"name": "x" * 61}, "Shorten it to 60"),
        ({"faction": "a\x1b[2J"}, "control character"),
        ({"weapon": "saber"}, "Write 'sabre'"),
        ({"size": "huge"}, "size: 'huge' is not a choice"),
    ],
)
def test_a_conveyance_that_cannot_be_built_says_why(change, message):
    with pytest.raises(IllegalMove, match=message):
        gallery.checked(PACK, replace(DUCHESS, **change))
