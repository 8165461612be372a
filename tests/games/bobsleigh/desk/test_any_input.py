from contextlib import suppress
from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st

from pacenote.games.bobsleigh.desk.adjudication import adjudicate, take_orders
from pacenote.games.bobsleigh.desk.letters import Refused
from pacenote.games.bobsleigh.notation import write_orders
from pacenote.games.bobsleigh.orders import Orders, Push, Take
from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    LINES,
    LONG,
    PLAIN,
    TAKES,
    competition,
    read,
    stored,
    understood,
    workbook,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)

PIECES = [
    *"0123457stSTpPeE!-|,;:./>()#\"'\t \n\n",
    *("Ann:", "\nBo/2:", "\nEve:", "safe", " tight", "push ", "ease", "permanent", "fixed", "²"),
    *(PLAIN, LONG, *CORNERS, "corner ", "\nSent:", "\n--Original Message--\n", "\u200b", "\x1b"),
    f"player,bob,push,{','.join(CORNERS)}\n",
    "\nAnn,1,2,",
]
EMAIL = (
    "From: a@example.org\nDate: 2 Mar 2026 10:30 +0000\n"
    "Content-Type: multipart/mixed; boundary=x\n\n--x\n"
    f"Content-Type: text/html; charset=utf-8\n\n<p>Ann: {LONG}</p>\n--x\n"
    f"Content-Disposition: attachment; filename*=utf-8''b.txt\n\nBo: {PLAIN}\n--x--\n"
)
SAMPLES = [EMAIL.encode(), workbook([["player", *CORNERS], ["Ann", *TAKES]])]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    start, cut = draw(st.integers(0, len(data))), draw(st.integers(0, 9))
    return data[:start] + draw(st.binary(max_size=4) | texts.map(str.encode)) + data[start + cut :]


@settings(seeded, max_examples=300)
@given(texts | texts.map("Ann: ".__add__) | st.binary() | damaged(), st.booleans())
def test_any_input_gives_orders_that_race_or_faults_with_a_place_and_a_cure(data, listed):
    match, faults = competition(("Ann", "Bo") if listed else ()), ()
    try:
        adjudicate(match, [read(match, data, "in")], lines=LINES, shown=inf)
    except Refused as refused:
        faults = refused.faults
    assert match.state.run == (not faults)
    assert all(fault.place.startswith("in") and fault.cure for fault in faults)


pushes = st.just(Push()) | st.builds(
    Push, st.sampled_from(["cut", "permanent", "ease"]), st.integers(1, 4)
)
numbers = st.sets(st.integers(1, 6), min_size=1).map(sorted).map(tuple)
any_orders = st.builds(Orders, pushes, st.tuples(*[st.builds(Take, numbers, st.booleans())] * 8))


@seeded
@given(any_orders, st.sampled_from(["Ann", "Zoë van 't Hof", "3T", "Wall", "Push", "A/B", "*"]))
def test_a_receipt_reads_back_as_the_same_orders(orders, name):
    match, short = competition([name], points=99), write_orders(orders)
    bare = short.replace("S", "").replace(" ", " | ")
    text = f"> old\n{name}: {bare}\nIf in doubt, hang on"
    (receipt,) = take_orders(match, [read(match, text)]).receipts
    assert stored(match) == {name: short}
    assert understood(receipt.text, match=competition([name], points=99)) == {name: short}


@seeded
@given(any_orders, st.sampled_from([" ", ",", ", "]), st.sampled_from([" ", ", ", "; ", "\n"]))
def test_a_missing_corner_is_never_made_up_from_another_corners_numbers(orders, inside, between):
    takes = [f"{inside.join(map(str, take.numbers))} safe" for take in orders.corners[:7]]
    match = competition(points=99)
    with suppress(Refused):
        take_orders(match, [read(match, f"Ann: {between.join(takes)}")])
    assert stored(match) == {}
