import pytest

from pacenote.core.errors import BadInput
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.ui.console.pasting import pasted
from tests.games.cirque.ui.console.refereeing import CONSOLE, JSON, words
from tests.games.cirque.ui.web.ring import values
from tests.hosts import HOSTILE


def read(text):
    lines = pasted(standard_pack(), text)
    assert [line.fault for line in lines if line.fault] == []
    entries = ((line.name, line.conveyance) for line in lines if not line.passed_over)
    return [(name, f"{has.size}-{has.category}" if has else "") for name, has in entries]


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
        "Entrants for Saturday:\nAnn, small steam",
        "Saturday's pilots\n-----\n1.Ann—small steam",
        "Saturday\nName,Conveyance\nAnn,small steam\nName,Conveyance",
        '\ufeffName,Notes,Conveyance\r\nAnn,"Paid.\r\nBo, wind","small\nsteam"',
        "| Who | Model |\n| --- | --- |\n| Ann | small steam |",
        "```csv\nName,Conveyance\nAnn,small steam\n```",
        "sep=;\nEntrant;Size;Category\nAnn;small;steam",
    ],
)
def test_however_it_is_set_out_a_line_is_a_pilot_and_a_conveyance(text):
    assert read(text) == [("Ann", "small-steam")]


@pytest.mark.parametrize("name", ["Ann (junior)", "Ann - the elder", '"Dizzy" Ann', "Pilot 1"])
def test_what_names_no_conveyance_is_part_of_the_name(name):
    assert read(name) == [(name, "")]


def test_a_name_may_hold_a_comma_or_look_like_a_heading():
    assert read('Pilot, wind\n"Smith, Bo",steam\nLee, Cy;flying\nName') == [
        ("Pilot", "medium-wind"),
        ("Smith, Bo", "medium-steam"),
        ("Lee, Cy", "medium-flying"),
        ("Name", ""),
    ]


def test_a_message_is_read_for_its_list():
    message = "Hi all,\nso far we have\n\n1. Ann\n2. Bo (wind)\n3. Cy\n4. Di\nReserves:\n5. Ed"
    assert [name for name, _ in read(message)] == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert read("Ann: wind\nBo:") == [("Ann", "medium-wind"), ("Bo", "")]


def test_a_name_may_be_broken_over_lines_or_columns():
    assert read('"Ann\nLee",wind') == read("Surname\tFirst name\tModel\nLee\tAnn\twind")
    assert read('"Ann\nLee",wind') == [("Ann Lee", "medium-wind")]


@pytest.mark.parametrize(
    ("text", "number", "problem"),
    [
        ("Bo\nAnn - Iron Dutchess", 2, "no conveyance 'Iron Dutchess'. Write 'The Iron Duchess'"),
        ("Ann - the Iron Duchess again, please", 1, "no conveyance"),
        ("Ann - the Iron Duchess again this year", 1, "Write 'The Iron Duchess'"),
        ("Ann (Duchess)", 1, "Write 'The Iron Duchess'"),
        ("Bo - wind\nAnn - Zeppelin", 2, "no conveyance 'Zeppelin'"),
        ('"Bo\nLee",wind\n\nAnn,punt', 4, "no conveyance 'punt'"),
        ("Size,Category\nsmall,steam", 1, "no column is headed as the pilots' names"),
        ("Conveyance\nThe Iron Duchess", 2, "this conveyance has no pilot"),
        ("Ann,wind\nName,Conveyance", 1, "above the headings"),
        ("Name,Conveyance\nLee, Ann,wind", 2, "more cells than there are headings"),
        ('"Ann,wind\nBo', 1, "never closed"),
    ],
)
def test_what_is_doubtful_is_never_taken_for_a_pilot(text, number, problem):
    (line,) = (line for line in pasted(standard_pack(), text) if line.fault)
    assert (line.number, problem in str(line.fault)) == (number, True)


@pytest.mark.parametrize("text", ["Ann\n" * 101, "x" * 20_001])
def test_a_list_far_too_long_is_refused_whole(text):
    with pytest.raises(BadInput, match="the list has over"):
        read(text)


def test_the_preview_shows_each_line_and_its_buttons_mend_the_list(client, host):
    before = host.listings()

    def preview(text):
        return client.post(f"{CONSOLE}/preview", data={"list": text, "name-1": "Al"}).json()

    text = f"Entrants for Saturday:\nAnn - Iron Dutchess\nBo\n{HOSTILE}, punt"
    shown = preview(text)
    assert shown["tally"] == "2 pilots · 1 line passed over · 2 lines to put right"
    assert "<img" not in shown["html"]
    assert client.post(CONSOLE, data={"list": text}, headers=JSON).status_code == 400
    assert host.listings() == before
    pilot, spelt, all_name, *_, left_out = values(shown["html"], "data-list")
    assert "2 Entrants for Saturday given" in words(preview(pilot)["html"])
    assert "2 Ann The Iron Duchess" in words(preview(spelt)["html"])
    assert "2 Ann - Iron Dutchess given" in words(preview(all_name)["html"])
    assert preview(left_out)["tally"] == "2 pilots · 2 lines passed over · 1 line to put right"


def test_the_deal_gives_the_conveyances_that_were_previewed(client):
    text = "Ann\nBo, wind\nCy"
    shown = words(client.post(f"{CONSOLE}/preview", data={"list": text}).json()["html"])
    path = client.post(CONSOLE, data={"list": text}).url.path
    with client.app.state.host.table(path.rpartition("/")[2]) as table:
        ann, _, cy = (pilot.conveyance.name for pilot in table.match.state.pilots)
    assert f"Ann given {ann}" in shown
    assert f"Cy given {cy}" in shown
