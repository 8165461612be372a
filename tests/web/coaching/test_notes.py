import re
from fractions import Fraction
from html import unescape

import pytest

from pacenote.core.chance import percent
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


def test_the_curve_follows_the_notes_and_gives_the_chances_that_solve_does(client, host):
    match = new_match(stages=2)
    path = f"/tables/{host.create(match, hints=True)}/notes"
    page = waited(client, f"{path}?stage=2").text
    assert 'class="curve"' not in page
    (query,) = re.findall(r'data-waiting="([^"]*)"', page)
    chart = waited(client, path + unescape(query)).text
    rows = re.findall(r'"row">(\d+):(\d+)</th><td[^>]*>([^<]*)', chart)
    assert rows[1:]
    for minutes, seconds, shown in rows:
        solved = match.coach.ask(stage=2, target=60 * int(minutes) + int(seconds)).figures[0].value
        assert unescape(shown) == percent(Fraction(solved))


def test_a_curve_that_would_not_fit_says_so(client, host, monkeypatch):
    monkeypatch.setattr("pacenote.games.rallyman.solver.target.rally.MOST_BYTES", 1)
    path = f"/tables/{host.create(new_match(loss_seconds=70), hints=True)}/notes"
    assert "too large to solve for every time" in waited(client, f"{path}?slow=true").text


def test_a_table_without_hints_has_no_curve(client, host):
    path = f"/tables/{host.create(new_match(), hints=False)}/notes?slow=true"
    assert "does not allow hints" in client.get(path).text
