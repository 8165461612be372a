import re

import pytest

from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.registry import find_game
from pacenote.kit.times import clock
from tests.consulting import quick_match, waited, words
from tests.hosts import HOSTILE, course_text, new_match
from tests.shipped import NAMES


def notes_path(client, name, files=None, **fields):
    answer = client.post(f"/games/{name}/notes", data=fields, files=files, follow_redirects=False)
    return answer.headers["location"]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "rallyman"])
def test_best_play_is_what_solve_says(client, name):
    assert f'href="/games/{name}/notes"' in client.get("/").text
    assert client.get(f"/games/{name}/notes").status_code == 200
    path = notes_path(client, name, course=find_game(name).ui.table.quick_course)
    match = quick_match(name, ("Ann", "Bo"))
    for figure in on_the_grid(match.course, match.options).coach.ask().figures:
        assert " ".join(figure.line.split()) in words(waited(client, path).text)
    assert client.get(f"{path}?stage=2").status_code == 404
    assert client.get(path.replace(name, "rallyman")).status_code == 404


def test_pace_notes_for_a_stage_of_an_uploaded_course_honour_its_options(client):
    files = {"file": ("lane.toml", course_text(name=HOSTILE, stages=2))}
    path = notes_path(client, "rallyman", files, source="file", **{"option-time_attack": "false"})
    page = waited(client, f"{path}?stage=2").text
    notes = new_match(stages=2, time_attack=False).coach.pace_notes(2)
    assert f"Par {clock(notes.par)}" in words(page)
    assert "Time attack" not in page
    assert "<img src=x" not in page
    assert page.count('class="turn-end"') == len(notes.line)
    shares = re.findall(r"<title>From [^<]*: ([\d.]+)%</title>", page)
    assert sum(map(float, shares)) == pytest.approx(100 * (1 - notes.spread.retired), abs=3)
    assert client.get(f"{path}?stage=3").status_code == 404


def test_a_table_that_allows_hints_has_pace_notes(client, host):
    table_id = host.create(new_match(), hints=True)
    assert f"/tables/{table_id}/notes" in client.get(f"/tables/{table_id}/sheet").text
    assert "ideal-line" in waited(client, f"/tables/{table_id}/notes").text
    assert client.get("/games/rallyman/notes/unknown").status_code == 404
