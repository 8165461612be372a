import pytest

from pacenote.files.courses import parse_course
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import MOST_CORNERS
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.solver import coach
from tests.editing import Editing, serving, words


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client


def corners(editing):
    return [(corner["name"], corner["kind"]) for corner in editing.data["corners"]]


def test_corners_are_added_with_names_of_their_own_and_dragged_into_order(client):
    editing = Editing(client, "bobsleigh")
    editing.edit("set", "corners.0.name", "alder")
    editing.edit("add", "corners.1", "low")
    first = editing.pick("corners.0")["focus"]
    assert editing.edit("drop", "corners.1", points=[first, first])["picked"] == "corners.0"
    assert corners(editing) == [("Badger", "low"), ("alder", "standard")]


def test_a_full_run_takes_no_more_and_an_empty_one_can_be_mended(client):
    head = 'format = 1\ngame = "bobsleigh"\nname = "Run"\ncorners = [%s]\n'
    editing = Editing(client, "bobsleigh", head % ('{ name = "A", kind = "low" },' * MOST_CORNERS))
    assert "the most" in editing.refusal("add", "corners.0", "easy")
    assert not editing.type(head % "")["sound"]
    assert editing.edit("add", "corners.0", "easy")["sound"]


@pytest.mark.slow
def test_par_and_the_line_are_those_of_solve(client):
    editing = Editing(client, "bobsleigh", source="shipped", course="larch-hollow")
    track = parse_course(editing.text.encode()).layout
    seconds, orders = coach(Bobsleigh(track, Options(), 1)).ask().figures
    study = editing.study()
    assert f"Par for a run {seconds.value:.2f} s" in words(study["figures"])
    assert orders.value in words(study["notes"])
    assert "danger-spot" in study["overlay"]
