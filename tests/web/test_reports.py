import pytest

from pacenote.web import reports
from tests.hosts import HOSTILE, eventually

PATH = "/games/grandprix/report"
JSON = {"accept": "application/json"}
SPRINT = f"format = 1\ngame = 'grandprix'\nname = '''{HOSTILE}'''\nlength = 3\n"


def ask(client, **fields):
    fields = {"source": "file", "bots": "novice,random", "races": "4"} | fields
    files = {"file": ("mine.toml", SPRINT)}
    return client.post(PATH, data=fields, files=files, headers=JSON, follow_redirects=False)


def finished(client, path):
    eventually(lambda: client.get(path, headers=JSON).status_code != 202)
    return client.get(path).text


def test_an_uploaded_course_is_reported_on_with_its_downloads(client):
    path = ask(client, dice="7", **{"option-grid": "seats"}).headers["location"]
    page = finished(client, path)
    assert all(
        words in page
        for words in ("In short", "Seed 7", "novice,random", "grid = seats", "&lt;img src=x")
    )
    assert not any(words in page for words in ("<img src=x", "style=", "<style"))
    saved, sheet = client.get(f"{path}/report.html"), client.get(f"{path}/races.csv")
    assert "<style>" in saved.text
    assert saved.headers["content-disposition"].startswith("attachment")
    assert len(sheet.text.splitlines()) == 1 + 4 * 2
    assert client.get(path.replace("grandprix", "cirque")).status_code == 410

    again = client.post(
        f"{path}/again", data={"bots": "random", "races": "3"}, follow_redirects=False
    )
    path = again.headers["location"]
    assert all(words in finished(client, path) for words in ("grid = seats", "&lt;img src=x"))
    assert len(client.get(f"{path}/races.csv").text.splitlines()) == 1 + 3


@pytest.mark.slow
def test_a_short_report_passes_a_long_one_which_can_be_stopped_to_show_what_it_has(client):
    long = ask(client, source="shipped", bots="best,best,best,best", races="2000")
    long = long.headers["location"]
    assert "Stop, and show" in client.get(long).text
    assert client.get(f"{long}/races.csv").status_code == 400
    assert "stopped early" not in finished(client, ask(client, races="2").headers["location"])
    client.post(f"{long}/stop")
    assert "stopped early, as it was asked to" in finished(client, long)


@pytest.mark.slow
def test_a_report_has_only_so_long(client, monkeypatch):
    monkeypatch.setattr(reports, "MOST_SECONDS", 0)
    page = finished(client, ask(client, races="2000").headers["location"])
    assert "stopped early, as the server gives" in page


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"races": "2001"}, "Give 1 to 2,000"),
        ({"races": "0"}, "Give 1 to 2,000"),
        ({"dice": "lucky"}, "dice"),
        ({"bots": "club," * 9}, "Name 8 at most"),
        ({"bots": "bot.py:Bot"}, "has no bot"),
    ],
)
def test_refusals_and_no_code_is_run(client, fields, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text("open('loaded', 'w')")
    answer = ask(client, **fields)
    assert (answer.status_code, words in answer.json()["error"]) == (400, True)
    assert not (tmp_path / "loaded").exists()
