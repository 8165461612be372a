import re

import pytest

from pacenote.files.courses import shipped_course, write_course
from pacenote.games.cirque.packs import standard_pack
from pacenote.kit.registry import find_game
from tests.hosts import HOSTILE
from tests.web.test_pages import JSON, opened

PACK = 'format = 1\ngame = "cirque"\nname = "Ours"\n[figures]\nhit_points = 9\n'


def set_up(client, files=None, **form):
    fields = {"driver-1": "person", "driver-2": "person"}
    fields |= {key.replace("_", "-"): value for key, value in form.items()}
    return client.post("/games/cirque/tables", data=fields, files=files, headers=JSON)


@pytest.mark.parametrize(("game", "rows", "hidden"), [("grandprix", 8, 0), ("cirque", 30, 22)])
def test_only_a_game_for_many_has_more_seats_than_are_shown(client, game, rows, hidden):
    page = client.get(f"/games/{game}/setup").text
    assert len(re.findall('name="driver-', page)) == rows
    assert page.count('class="seat-row" hidden') == hidden
    assert ("more-bots" in page) == bool(hidden)


def test_bots_fill_out_the_field(client, host):
    match = opened(host, set_up(client, driver_30="person", more_bots="27", more_kind="random"))
    assert [seat.bot for seat in match.seats] == [None] * 3 + ["random"] * 27


@pytest.mark.parametrize(
    ("more", "message"), [("29", "Add 28 at most"), ("-1", "not possible"), ("x", "whole number")]
)
def test_too_many_bots_are_refused(client, more, message):
    assert message in set_up(client, more_bots=more, more_kind="club").text


@pytest.mark.parametrize("pace", ["screen", "live"])
def test_a_bot_drives_what_it_is_given_and_a_person_still_chooses(client, host, pace):
    picks = {"pick_1": "The Iron Duchess", "driver_5": "random", "pick_5": "The Tin Hare"}
    match = opened(host, set_up(client, pace=pace, **picks))
    assert [match.text(step) for step in match.steps] == ["seat 3: enter The Tin Hare"]
    assert tuple(match.pending.seats) == (0, 1)


def test_a_bot_keeps_its_conveyance_in_a_rematch(client, host):
    table = set_up(client, pace="live", driver_5="random", pick_5="The Tin Hare").url.path
    client.post(table.replace("/seats", "/close")).raise_for_status()
    match = opened(host, client.post(table.replace("/seats", "/rematch")))
    assert [match.text(step) for step in match.steps] == ["seat 3: enter The Tin Hare"]


def test_conveyances_are_offered_only_where_there_are_any(client, monkeypatch):
    # Laying out every shipped rally takes seconds, and has nothing to do with the seats.
    monkeypatch.setattr(type(find_game("rallyman").ui.table), "thumbnails", lambda *_: ["road"])
    offered = client.get("/games/cirque/setup").text
    assert '<option value="The Tin Hare">The Tin Hare</option>' in offered
    assert "pick-1" not in client.get("/games/rallyman/setup").text


def test_an_unknown_conveyance_is_refused_with_its_seat(client):
    answer = set_up(client, driver_5="random", pick_5="Tin Hair")
    assert "seat 5" in answer.text
    assert "tin-hare" in answer.text


def test_a_pack_is_uploaded_beside_a_course(client, host):
    course = shipped_course("dry-gulch")
    files = {"file": ("course.toml", write_course(course)), "pack": ("ours.toml", PACK)}
    match = opened(host, set_up(client, files, source="file"))
    assert (match.course, match.options.pack.figures.hit_points) == (course, 9)


def test_the_pack_to_start_from_downloads_and_uploads(client, host):
    assert 'href="/games/cirque/pack"' in client.get("/games/cirque/setup").text
    files = {"pack": ("same.toml", client.get("/games/cirque/pack").content)}
    assert opened(host, set_up(client, files)).options.pack == standard_pack()
    assert client.get("/games/rallyman/pack").status_code == 404


def test_a_bad_pack_is_refused_with_its_file_and_line(client):
    response = set_up(client, {"pack": ("ours.toml", PACK.replace("9", f"'''{HOSTILE}'''"))})
    assert response.is_client_error
    assert "ours.toml, line 5, figures, hit_points" in response.text


def test_a_form_cannot_have_a_path_read(client, host, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(PACK)
    match = opened(host, set_up(client, pack=str(path), option_pack=str(path)))
    assert match.options.pack == standard_pack()


@pytest.mark.parametrize("page", ["sheet", "results"])
def test_a_new_table_leads_to_its_dice(client, page):
    here = set_up(client).url.path
    assert f'href="{here}/dice"' in client.get(f"{here}/{page}").text
