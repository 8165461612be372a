"""One's own boards, in the editor and on the set-up form."""

import pytest

from pacenote.files.courses import parse_course
from pacenote.games.rallyman.course import Leg
from tests.editing import JSON, Editing, serving, words
from tests.games.rallyman.test_boards import BOARDS, HEAD, stage

TYPED = "stages.0.itinerary"
BOX = HEAD + BOARDS


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client


def opened(client, typed, boards=BOARDS):
    return Editing(client, "rallyman", HEAD + stage(typed) + boards)


def legs(editing):
    return parse_course(editing.text.encode()).layout.stages[0].via


def test_a_route_that_is_missing_is_entered_and_cannot_be_raced_until_it_has_a_road(client):
    editing = opened(client, "L2 L3 ; L3 L2", "")
    assert "No zone has the letter L" in editing.faults
    assert editing.edit("enter", value={"typed": "L2-L3"})["picked"] == "zones.0.routes.0"
    assert "Its road is empty" in editing.faults
    assert editing.edit("add", value="left")["sound"]
    assert legs(editing) == (Leg("Board L", "Route 1"), Leg("Board L", "Route 1", reverse=True))
    assert "[[zones.routes]]" in editing.text
    before = editing.text
    assert editing.edit("enter", value={"typed": "l3 l2"})["text"] == before
    assert editing.edit("enter", value={"typed": "L0-L1"})["picked"] == "zones.0.routes.1"
    assert "more than one" in editing.refusal("enter", value={"typed": "L0-L1 / C1-C2"})


def test_what_is_typed_is_kept_whatever_its_faults(client):
    editing = opened(client, "C8-C3")
    editing.edit("retype", TYPED, "C8-C3 / <b>")
    assert editing.data["stages"][0]["itinerary"] == "C8-C3 / <b>"
    assert "<b>" not in editing.view["faults"].lower() + editing.view["panel"]
    assert not editing.view["sound"]


def test_legs_are_shown_as_published_and_go_both_ways(client):
    editing = opened(client, "c3 c8 snow, w1 w2")
    before = legs(editing)
    editing.edit("to_legs", "stages.0")
    assert (legs(editing), "itinerary" in editing.text) == (before, False)
    assert 'value="C3-C8 snow / W1-W2"' in editing.view["panel"]
    editing.edit("retype", TYPED, "")
    assert legs(editing) == before
    editing.edit("retype", TYPED, "J1-J4")
    assert legs(editing) == (Leg("Juniper", "Ride", reverse=True),)


def test_a_typed_stage_takes_its_title_and_is_solved(client):
    editing = opened(client, "C8-C3")
    editing.edit("typed_stage", value={"typed": "ES2: J1 J4"})
    assert editing.data["stages"][1] == {"name": "ES2", "itinerary": "J1 J4"}
    assert "Par" in editing.study()["figures"]


def test_ends_are_changed_and_a_copy_has_none(client):
    editing = opened(client, "C8-C3")
    editing.edit("ends", "zones.0.routes.0.ends", "C3 – C8")
    assert legs(editing) == (Leg("Chalk", "Pit", reverse=True),)
    assert "not a pair of ends" in editing.refusal("ends", "zones.0.routes.0.ends", "83")
    assert editing.edit("duplicate", "zones.0.routes.0")["sound"]
    assert editing.edit("duplicate", "zones.0")["sound"]
    assert editing.edit("rename", "zones.0.name", "Cliff")["sound"]


def test_boards_are_brought_in_without_writing_over_a_route(client):
    editing = Editing(client, "rallyman", HEAD + 'boards = "box.toml"\n' + stage("C8-C3 / J1-J4"))
    editing.edit("enter", value={"typed": "J1-J4"})
    assert editing.edit("bring", value={"text": BOX})["sound"]
    assert legs(editing) == (Leg("Chalk", "Pit"), Leg("Board J", "Route 1", reverse=True))
    assert "here already" in editing.refusal("bring", value={"text": BOX})

    newer = BOX.replace("straight = 4", "straight = 9")
    assert "differs in Chalk: Pit" in editing.refusal("bring", value={"text": newer})
    editing.edit("bring", value={"text": newer.replace("[0, 1]", "[5, 6]")})
    pit, _, added = editing.data["zones"][1]["routes"]
    assert (pit["road"][0]["straight"], added["name"], added["ends"]) == (4, "Leap 2", [5, 6])
    editing.edit("bring", value={"text": newer, "theirs": True})
    assert editing.data["zones"][1]["routes"][0]["road"][0]["straight"] == 9


@pytest.mark.parametrize("verb", ["typed_stage", "retype", "to_legs", "enter", "ends", "bring"])
def test_an_edit_that_makes_no_sense_is_refused(client, verb):
    editing = opened(client, "C8-C3")
    for keys, value in (("", None), ("zones.7.routes.0.ends", {"typed": [], "text": 1})):
        assert editing.refusal(verb, keys, value)


def built(client, path, **form):
    data = {"source": "builder", "driver-1": "person", "leg-1-1": "Gannet Bay/Strand", **form}
    return client.post(f"/games/rallyman/{path}", data=data, headers=JSON)


def test_stages_are_typed_at_set_up_and_the_race_holds_only_their_routes(client):
    typed = "Col: C3-C8 / J1-J4 (no assistance)\r\n\r\nW1 W2 ; C8 C3\r\n"
    table = built(client, "tables", typed=typed, boards=BOX).url.path
    rally = parse_course(client.get(f"{table}/course").content).layout
    assert [(each.name, each.assistance) for each in rally.stages] == [("Col", 0), ("SS2", 1)]
    assert [len(zone.routes) for zone in rally.zones] == [1, 1, 4]
    assert "C3-C8 / J1-J4" in client.get(f"{table}/sheet").text


def test_entering_another_route_does_not_divide_best_times(client):
    boxes = BOX, BOX + '[[zones.routes]]\nname = "New"\nends = [7, 8]\nroad = [{ straight = 2 }]'
    one, other = (built(client, "trial", typed="J1-J4", boards=box).url.path for box in boxes)
    assert one == other != "/games/rallyman/trial"


def test_set_up_says_what_is_known(client):
    assert "Chalk C8-C3 C0-C1 Juniper" in words(built(client, "boards", boards=BOX).json()["html"])
    assert "G (Gannet Bay)" in built(client, "preview", typed="C8-C3").json()["error"]
    refused = built(client, "preview", typed="C8-C3", boards=BOX.replace("[8, 3]", "[8]"))
    assert "our boards, line 10, zone 1, route 1, ends" in refused.json()["error"]
