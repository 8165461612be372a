"""Tables with a row for each corner."""

import pytest

from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    PLAIN,
    SHORT,
    TAKES,
    faults,
    receipt,
    understood,
)


def table(head, row, between):
    takes = (take.rpartition(" ") for take in TAKES)
    rows = (row.format(n + 1, CORNERS[n], take[0], take[2]) for n, take in enumerate(takes))
    return "\n".join([head, *rows]).replace("~", between)


@pytest.mark.parametrize("between", ["\t", " | ", "   ", "\n", "\n\n"])
def test_a_cost_column_is_not_covered(between):
    text = "Ann: push 2\n" + table("No.~Corner~Numbers~Line~Cost", "{}~{}~{}~{}~1", between)
    assert understood(text) == {"Ann": SHORT}
    assert understood(text.replace("Finish Bend", "Finish")) == {"Ann": SHORT}
    assert "Wall, Cost: 1" in receipt(text)


@pytest.mark.parametrize("between", ["\t", " | ", "   ", "\n"])
def test_a_column_for_each_bob(between):
    text = "Ann:\n" + table("Corner~Bob 2~Bob 1\nPush~none~2", "{1}~3S~{2} {3}", between)
    assert understood(text) == {"Ann": SHORT, "Ann/2": PLAIN}
    assert faults(text.replace(f"Dip{between}3S", "Dip"))


def test_a_column_of_notes_is_weighed():
    text = "Ann: push 2\n" + table("Corner~Numbers~Line~Notes", "{0}~{2}~{3}~scary", "\t")
    assert understood(text) == {"Ann": SHORT}
    assert "may change the orders" in faults(text.replace("scary", "or a 4", 1))[0]
