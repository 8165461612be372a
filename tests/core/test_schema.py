from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from pacenote.core.errors import BadInput
from pacenote.core.schema import Name, convert


class Lap(Struct, frozen=True):
    top_gear: Annotated[int, Meta(ge=1, le=5)]
    side: Literal["left", "right"] | None = None
    wet: bool = False


class Heat(Struct, frozen=True):
    laps: Annotated[tuple[Lap, ...], Meta(max_length=2, extra={"each": "lap"})]
    name: Name = "Final"


def test_case_and_spelling_are_forgiven():
    data = {"Name": 1977, "LAPS": [{"top-gear": "3", "Side": " Left", "wet": "Yes"}]}
    assert convert(data, Heat) == Heat((Lap(3, "left", True),), "1977")


@pytest.mark.parametrize(
    ("lap", "message"),
    [
        ({}, "lap 2: the key 'top_gear' is missing"),
        (3, "lap 2: 3 is not a table"),
        ({"topgear": 1}, "lap 2: the key 'topgear' is unknown. Write 'top_gear'"),
        ({"zzz": 1}, "lap 2: the key 'zzz' is unknown. Use one of: top_gear, side, wet."),
        ({"wet": True, "Wet": True}, "lap 2: the key 'wet' is given twice"),
        ({"top_gear": True}, "lap 2, top_gear: true is not a whole number"),
        ({"top_gear": 2.5}, "lap 2, top_gear: 2.5 is not a whole number"),
        ({"top_gear": 10**5000}, "lap 2, top_gear: a huge number is not possible"),
        ({"wet": 1}, "lap 2, wet: 1 is neither true nor false"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_place(lap, message):
    with pytest.raises(BadInput) as refused:
        convert({"laps": [{"top_gear": 1}, lap]}, Heat)
    assert str(refused.value).startswith(message)
    assert refused.value.keys[:2] == ("laps", 1)


def test_a_long_list_is_refused_before_its_entries_are_read():
    with pytest.raises(BadInput, match=r"laps: the list has 3 entries\. Give at most 2"):
        convert({"laps": [0, 0, 0]}, Heat)


def test_a_union_is_never_read_as_its_first_member_alone():
    assert convert("3", int | None) == 3
    with pytest.raises(TypeError, match="no reader"):
        convert("three", int | str)
