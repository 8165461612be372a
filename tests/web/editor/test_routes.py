import re

import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from pacenote.web.reach import Reach
from tests.editing import JSON, Editing

TRACK = """\
format = 1
game = "grandprix"
name = "Côte d’Or"  # ours
length = 12
hazards = [
  { space = 3, name = "Ruts", high = "check-2", controlled = "clear" },
  { space = 7, name = "Ford", high = "stop", controlled = "clear" },
]
"""


@pytest.fixture
def editing(client):
    return Editing(client, "grandprix", TRACK)


def opened(client, data):
    upload = {"file": ("mine.toml", data)}
    url = "/games/grandprix/editor/start"
    return client.post(url, data={"source": "file"}, files=upload, headers=JSON).json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_however_it_was_saved(client, encoding):
    assert opened(client, TRACK.replace("\n", "\r\n").encode(encoding)) == {"text": TRACK}


def test_a_broken_file_opens_so_that_it_can_be_mended(client):
    assert opened(client, TRACK[:-9].encode()) == {"text": TRACK[:-9]}


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'game = "bobsleigh"', "is for Bobsleigh"),
        (b'{"format": 1}', "JSON"),
        (b"", "empty"),
        (b"#" * (2**20 + 1), "1 MB"),
    ],
    ids=range(4),
)
def test_what_is_no_draft_for_this_editor_is_refused_by_name(client, data, why):
    assert re.match(f"mine.toml: .*{why}", opened(client, data)["error"])


def test_only_a_shipped_course_is_read_from_the_disk(client):
    asked = {"source": "shipped", "course": "../../bobsleigh/courses/silver-horn"}
    assert client.post("/games/grandprix/editor/start", data=asked).status_code == 400


def test_what_is_typed_is_written_as_its_type_and_the_rest_is_untouched(editing):
    editing.edit("set", "length", " 20 ")
    editing.edit("set", "hazards.1.name", "1984")
    assert editing.text == TRACK.replace("12", "20").replace("Ford", "1984")


def test_emptying_an_optional_value_removes_it(editing):
    editing.edit("set", "control", "11")
    assert editing.data["control"] == 11
    editing.edit("set", "control", "")
    assert editing.text == TRACK


def test_a_bad_value_is_kept_and_shown_at_its_control(editing):
    view = editing.edit("set", "control", "40")
    assert editing.data["control"] == 40
    assert re.search(r'id="set-control"[^>]*aria-invalid[^>]*value="40"', view["panel"])
    assert "from 3 to 12" in editing.faults
    assert not view["sound"]


def test_every_fault_is_listed_once_with_its_line_and_pinned(editing):
    view = editing.type(TRACK.replace("check-2", "skid").replace("7, name", "70, nmae"))
    assert view["lines"] == [6, 7, 7, 7]
    for said in ("'skid' is not an effect", "Write 'name'", "is missing", "70 is not a space"):
        assert editing.faults.count(said) == 1
    assert re.findall(r'data-pick="hazards\.(\d)', view["pins"]) == ["0", "1"]


def test_a_stand_in_is_not_blamed(editing):
    assert editing.type(TRACK.replace("space = 3", 'space = "third"'))["lines"] == [6]


def test_a_bad_length_does_not_put_the_markers_at_fault(editing):
    assert editing.type(TRACK.replace("12", '"long"'))["lines"] == [4]


def test_text_that_is_not_toml_gives_its_line_and_takes_no_edit(editing):
    view = editing.type(TRACK.replace("= 12", "12"))
    assert view["lines"] == [4]
    assert "board" not in view
    assert "line 4" in editing.refusal("set", "name", "X")


def test_what_is_picked_follows_its_entry(editing):
    assert editing.edit("move", "hazards.0", 1)["picked"] == "hazards.1"
    assert editing.edit("copy", "hazards.1")["picked"] == "hazards.2"
    assert editing.edit("remove", "hazards.2")["picked"] == "hazards.1"
    assert editing.pick("hazards.9.name")["picked"] == "hazards"


def test_the_art_is_sent_only_when_it_has_changed(editing):
    digest = editing.view["board"]["digest"]
    assert editing.post("view", art=digest).json()["board"]["art"] is None
    editing.edit("set", "length", 13)
    assert editing.post("view", art=digest).json()["board"]["art"]


@pytest.mark.parametrize(
    "edit",
    [
        ("fly",),
        ("set", "colour", "red"),
        ("set", "", {}),
        ("insert", "hazards", {}),
        ("copy", "hazards.5"),
        ("remove", "name"),
        ("move", "hazards.0", "up"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(editing, edit):
    assert editing.refusal(*edit).endswith(".")


def test_a_shared_link_is_one_that_others_can_open(client):
    path, lan = "/games/grandprix/editor", "http://192.168.1.9:8000"
    assert "only on this computer" in client.get(path).text
    app = create_app(client.app.state.host, Reach("0.0.0.0", lan_url=lan))
    page = TestClient(app, str(client.base_url)).get(path).text
    assert f'data-page="{lan}{path}"' in page
    assert "only on this computer" not in page
