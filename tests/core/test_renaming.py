import json

import pytest

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Entry, Renaming, Ruling
from pacenote.core.record import write_record
from pacenote.files.records import parse_record
from tests.games.bobsleigh.ice import Ice


def renamed():
    match = Ice(seats=("Ann", "Bo"), postal=True)
    match.play(Entry("Cy"))
    for seat, name in (0, "X"), (1, "Ann"), (0, "Bo"), (2, "CY"):
        match.play(Ruling(Renaming(seat, name)))
    return match


def test_a_record_replays_names_that_were_swapped():
    text = write_record(renamed())
    assert json.loads(text)["format"] == 2
    again = parse_record(text.encode())
    assert again.names == ("Bo", "Ann", "CY")
    assert again.narrate(again.steps[-1]) == ["Cy is now called CY."]


def test_rewinding_gives_the_old_names_back():
    match = renamed()
    match.rewind(3)
    assert match.names == ("X", "Bo", "Cy")
    match.rewind(1)
    assert match.names == ("Ann", "Bo")


@pytest.mark.parametrize(("seat", "name"), [(0, "ann"), (0, " "), (3, "Di")])
def test_a_refused_renaming_changes_nothing(seat, name):
    match = renamed()
    with pytest.raises(BadInput):
        match.play(Ruling(Renaming(seat, name)))
    assert (match.names, len(match.steps)) == (("Bo", "Ann", "CY"), 6)


def test_only_a_private_record_holds_the_referees_papers():
    match = Ice(postal=True)
    match.keep_papers('{"address": "ann@example.org"}')
    assert "example.org" not in write_record(match)
    assert parse_record(write_record(match, private=True).encode()).papers == match.papers
