import json
import re

import pytest

from pacenote.core.limits import COURSE_BYTES, RECORD_BYTES
from pacenote.core.record import write_record
from pacenote.files.courses import parse_course
from pacenote.games.rallyman import shipped
from tests.hosts import HOSTILE, course_text, finished_match, new_match

JSON = {"accept": "application/json"}


def set_up(client, files=None, **form):
    fields = {"driver-1": "person"} | {k.replace("_", "-", 1): v for k, v in form.items()}
    return client.post("/games/rallyman/tables", data=fields, files=files, headers=JSON)


def opened(host, response):
    assert response.status_code == 200, response.text
    with host.table(response.url.path.split("/")[2]) as table:
        return table.match


def test_health_and_the_description_of_the_public_routes(client):
    assert client.get("/healthz").json() == {"status": "ok"}
    paths = client.get("/openapi.json").json()["paths"]
    assert "/api/tables/{table_id}/seats/{seat}/moves" in paths
    assert sorted(path for path in paths if not path.startswith("/api/")) == [
        "/healthz",
        "/tables/{table_id}/course",
        "/tables/{table_id}/record",
    ]


def test_the_rules_page_marks_every_ruling(client):
    page = client.get("/games/rallyman/rules").text
    assert page.count('class="ruling"') > 30
    assert "[R" not in page


def test_how_to_play_is_open_until_the_first_move(client):
    table = set_up(client, course="first-gear").url.path
    lesson = r'<p><a class="button" href="/games/rallyman/lesson/1">[^<]*</a></p>\s*'
    opening = rf'class="primer" (open)?>\s*<summary>How to play</summary>\s*{lesson}<p><a href='
    assert re.search(opening, client.get(table).text)[1]
    client.post(f"{table}/page/move", json={"version": 0, "seat": 0, "move": "tyres snow"})
    assert not re.search(opening, client.get(table).text)[1]


def test_the_form_sets_seats_and_options(client, host):
    response = set_up(
        client,
        course="first-gear",
        name_1=" Zoë ",
        driver_2="empty",
        driver_3="club",
        driver_4="club",
        option_sisu=["false"],
        option_shakedown=["false", "true"],
        option_weather="dry",
        option_card_seconds="5, 4, 3, 2, 1",
    )
    match = opened(host, response)
    assert match.names == ("Zoë", "Club 2", "Club 3")
    options = match.options
    assert (options.sisu, options.shakedown, options.weather) == (False, True, "dry")
    assert options.card_seconds == (5, 4, 3, 2, 1)


def test_a_random_course_is_the_same_for_a_seed(client, host):
    one, two, other = (opened(host, set_up(client, source="random", seed=n)) for n in "778")
    assert one.course == two.course != other.course


def test_a_course_is_assembled_from_zones_and_downloads_as_a_file(client, host):
    zone = shipped.zones()[1]
    form = {"leg_2-3": f"{zone.name}/{zone.routes[0].name}", "leg_2-3-snow": "on"}
    response = set_up(client, source="builder", rally="Ours", **form)
    course = opened(host, response).course
    assert (course.name, course.summary.endswith("with snow")) == ("Ours", True)
    assert parse_course(client.get(f"{response.url}/course").content) == course


def test_a_course_is_uploaded_as_it_was_saved(client, host):
    file = {"file": ("col.toml", course_text(name="Côte").encode("utf-16"))}
    assert opened(host, set_up(client, file, source="file")).course.name == "Côte"


@pytest.mark.parametrize(
    ("form", "file", "message"),
    [
        ({"driver_1": "empty"}, None, "1 to 4 drivers"),
        ({"driver_1": "clubb"}, None, "'club'"),
        ({"name_1": "Ann", "driver_2": "person", "name_2": "ann"}, None, "seat 2: two drivers"),
        ({"option_gas_hazards": "7"}, None, "gas_hazards"),
        ({"source": "random", "seed": "x"}, None, "seed: 'x' is not a whole number"),
        ({"source": "builder"}, None, "No stage has a route"),
        ({"source": "file"}, None, "No file was chosen"),
        ({"source": "file"}, course_text("{ strait = 3 }"), "my.toml.*'straight'"),
        ({"source": "file"}, "#" * (COURSE_BYTES + 1), "my.toml.*1 MB"),
    ],
    ids=range(9),
)
def test_a_bad_form_gets_one_message_and_opens_no_table(client, host, form, file, message):
    response = set_up(client, file and {"file": ("my.toml", file)}, **form)
    assert response.status_code == 400
    assert re.search(message, response.json()["error"])
    assert host.listings() == []


def test_a_record_goes_down_and_comes_up_the_same(client, host):
    down = client.get(f"/tables/{host.create(finished_match(name='Côte d’Or'))}/record")
    assert down.headers["content-disposition"] == (
        'attachment; filename="cote-dor-2026-01-02.json"'
    )
    up = client.post("/records", files={"file": ("race.json", down.content)})
    assert up.url.path.endswith("/replay")
    assert client.get(up.url.path.replace("/replay", "/record")).content == down.content


def test_a_tampered_record_is_refused_at_its_step(client, host):
    record = json.loads(write_record(finished_match()))
    record["steps"][2] = "seat 1: 5"
    response = client.post("/records", files={"file": ("race.json", json.dumps(record))})
    assert response.status_code == 400
    assert re.search("race.json.*step 3", response.text)
    assert host.listings() == []


def test_an_upload_past_the_limit_is_refused(client):
    response = client.post("/records", files={"file": ("big.json", b" " * (RECORD_BYTES + 10**6))})
    assert response.status_code == 413


def test_names_stay_text_on_every_page(client, host):
    match = new_match((HOSTILE,), name=HOSTILE)
    table = f"/tables/{host.create(match)}"
    paths = ["/", *(table + path for path in ("", "/sheet", "/results", "/replay", "/page/frame"))]
    for move in ("tyres snow", "resign"):
        version = client.get(f"{table}/page/frame").json()["version"]
        client.post(f"{table}/page/move", json={"version": version, "seat": 0, "move": move})
        for path in paths:
            text = client.get(path).text
            assert "&lt;img src=x" in text, path
            assert "<img src=x" not in text, path


def test_a_missing_table_or_page_says_so(client):
    assert "no such table" in client.get("/tables/nope/sheet").text
    assert "no such page" in client.get("/nope").text
