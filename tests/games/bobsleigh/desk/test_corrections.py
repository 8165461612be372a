"""Remarks that change orders: read when that is certain, and otherwise asked about."""

import textwrap

import pytest

from pacenote.games.bobsleigh.desk import inbox
from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.notation import write_orders
from tests.games.bobsleigh.desk.desks import (
    LINES,
    PLAIN,
    SHORT,
    competition,
    read,
    stored,
    understood,
)

WALL = "3S 4T 3S 3S 3S 3S 3S 3S"


def send(match, text):
    """Return the letters that wait, once Ann has written this."""
    inbox.receive(match, [read(match, f"From: Ann <ann@x.org>\nSubject: Hello\n\n{text}")])
    return read_papers(match.papers).waiting


def on_file(text=f"Ann: {PLAIN}"):
    match = competition()
    understood(text, match=match)
    return match


def raced():
    match = competition(crash="penalty")
    adjudicate(match, [read(match, f"Ann: {PLAIN}\nAnn/2: {PLAIN}")], lines=LINES)
    return match


@pytest.mark.parametrize(
    "remark",
    [
        "except 4 tight at the Finish Bend. The second bob can do what it did last time.",
        "Except for the twisty one.",
        "but slower where I crashed",
        "with the usual change",
        "I was thinking 4 tight at the Wall.",
        "I had better go tight at the Wall.",
        "Wall 4 tight as I had last time.",
        "A 4 at the Wall, it cost me last time.",
        "The Wall hurt, so a 4 there.",
        "That 6 at the Horseshoe hurt. I'll cover it.",
        "That 6 hurt. Stick it on the Horseshoe.",
        "I got it wrong. The Wall was 4.",
        "Last time I crashed, tight at the Dip then.",
        "Play it safe at the Finish.",
        "Stick a 4 in the Finish.",
        "The Wall worries me.\nA 4 there.",
        "Sent from my iPhone\nps a 4 at the wall",
        "The second bob can do exactly what it did last time.",
        "My other sled does likewise.",
        "Bob 2 was fine, so leave it the same.",
        "Number two copies that.",
        "Ditto the reserve.",
        "The Wall tight where I crashed",
        "Last time I forgot the 4 at the Wall",
        "4 round the Lab",
        "The Wall worries me.\n\nA 4, I think.",
        "Thanks!\n\nBut 4 on the twisty one",
        "My second bob stays as it was",
        "For both bobs",
        f"And for the other one\n{PLAIN}",
        "Both bobs, as last time was such fun.",
    ],
)
@pytest.mark.parametrize("orders", ["My first bob is as before", f"Ann: {PLAIN}"])
@pytest.mark.parametrize("width", [24, 72])
def test_a_remark_that_changes_orders_never_leaves_them_stored(orders, remark, width):
    match = raced()
    wrapped = "\n".join(textwrap.fill(line, width) for line in remark.split("\n"))
    assert send(match, f"{orders}\n{wrapped}")
    assert stored(match) == {}


@pytest.mark.parametrize(
    "change", ["change Wall 3 to 4 tight", "change the 3 at the Wall to 4", "the Wall one tight"]
)
def test_old_and_new_numbers_are_not_both_covered(change):
    assert send(match := raced(), f"Ann: same but {change}")
    assert stored(match) == {}


def test_the_wrapped_end_of_a_remark_is_no_change_to_the_same_orders():
    assert send(match := raced(), "As before. I nearly went for\n4 tight at the Wall")
    assert stored(match) == {}


def test_the_same_for_a_second_bob_in_the_middle_of_a_line():
    text = f"Ann: {PLAIN}\n\nand the same for my second bob. Formation flying!"
    assert understood(text) == {"Ann": PLAIN, "Ann/2": PLAIN}


@pytest.mark.parametrize(
    "text",
    [
        "Make the Wall 4 tight please, rest stays as it is",
        "Sorry Len, one correction: corner 2 should be 4 tight. The others are good.\n\nAnn",
        "Please change my Wall to four tight instead of 3.",
    ],
)
def test_a_plain_correction_changes_the_orders_on_file(text):
    assert send(match := on_file(), text) == []
    assert stored(match) == {"Ann": WALL}


@pytest.mark.parametrize(
    "text",
    [
        "Don't make the Wall 4 tight.",
        "Make the Wall 4 tight?",
        "Make the Wall 4 tight. Only joking!",
        "If Bo is out:\nMake the Wall 4 tight.",
        "Run 2\n\nMake the Wall 4 tight.",
        "Make the Wall 4 tight. That is for next month.",
        "Make the Wall 4 tight instead of 2.",
        "Change the Wall 3 to 4.",
        "Make the Wall 4 tight. Make the Dip 2 safe.",
        "Make the Wall 4 tight. And the one after it.",
        "Make the Wall 4 tight.\n\nBo",
        "The Wall should be 4 tight, they say.",
    ],
)
def test_any_other_correction_waits(text):
    assert send(match := on_file(), text)
    assert stored(match) == {"Ann": PLAIN}


@pytest.mark.parametrize("more", [f"Ann/2: {PLAIN}", f"Ann (run 2): {PLAIN}", "Ann: 3S 3S"])
def test_a_correction_waits_if_it_could_be_to_other_orders(more):
    send(match := on_file(), more)
    assert "which orders" in send(match, "Make the Wall 4 tight.")[-1].doubts[0][1]
    assert stored(match)["Ann"] == PLAIN


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("I fancy 4 tight at the Wall, not 3.", WALL),
        (f"Ann: {PLAIN}\n\nHaving had my tea, make the Wall 4 tight.", WALL),
        (
            "I'll take two off the push, then three safe at the Gate, two and five tight at the\n"
            "Wall, then it's 2 safe, 2 5 safe, 5 tight and I think 3 4 safe, 3 safe, 3 tight. Bye!",
            SHORT,
        ),
    ],
)
def test_prose_waits_beside_its_likely_reading(text, guess):
    (query,) = send(on_file(), text)
    assert [write_orders(each.orders) for each in query.guesses] == [guess]


def test_a_waiting_letter_gives_one_reason_of_a_kind():
    (query,) = send(competition(), "Ann:\nGate 3S 4S\nWall 3S 4S\nDip 3S 4S\nLabyrinth 3S 4S")
    assert len(query.doubts) == 1
