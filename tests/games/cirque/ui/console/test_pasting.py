import pytest

from pacenote.core.errors import BadInput
from pacenote.games.cirque.gallery import short_name
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.ui.console.pasting import pasted


def read(text):
    lines = pasted(standard_pack(), text)
    return [(name.strip(), short_name(conveyance)) for _, name, conveyance in lines]


@pytest.mark.parametrize(
    "text",
    [
        "Ann, small steam",
        "Ann;small steam;",
        "Ann - small steam",
        "Ann: small steam",
        "1) Ann (small steam)",
        '"Ann","small steam"',
        "Ann\tsmall\tsteam",
        "\tSize\tPaid\tPlayer\tCategory\n1\tsmall\tyes\tAnn\tsteam",
        "Pilot's name\tConveyance\n\t\nAnn\tsmall steam\n,,\n",
    ],
)
def test_however_it_is_set_out_a_line_is_a_pilot_and_a_conveyance(text):
    assert read(text) == [("Ann", "small-steam")]


@pytest.mark.parametrize("name", ["Ann (junior)", "Ann - the elder", '"Dizzy" Ann', "Pilot 1"])
def test_what_names_no_conveyance_is_part_of_the_name(name):
    assert read(name) == [(name, "")]


def test_a_name_may_hold_a_comma_or_look_like_a_heading():
    assert read('Pilot, wind\n"Smith, Bo",steam\nLee, Cy;flying\nName') == [
        ("Pilot", "wind"),
        ("Smith, Bo", "steam"),
        ("Lee, Cy", "flying"),
        ("Name", ""),
    ]


def test_a_title_above_the_headings_is_not_taken_for_a_pilot():
    with pytest.raises(BadInput, match="line 2 of the list: these headings are not at the top"):
        read("Saturday\nName,Conveyance\nAnn,steam")
