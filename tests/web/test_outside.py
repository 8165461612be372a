"""The site from outside: its manifest, and what a chat's fetcher, with no cookie, is shown."""

import io
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient
from PIL import Image
from sqlalchemy import select

from pacenote.kit.registry import all_games
from pacenote.store.schema import metadata
from pacenote.web.app import create_app
from pacenote.web.reach import Reach
from pacenote.web.templating import _environment
from tests.distance import seated
from tests.hosts import bob_match, course_text, new_match
from tests.league import League

SITE = "https://races.example.org"


def fetcher(host):
    return TestClient(create_app(host, Reach(public_url=SITE)), base_url="http://127.0.0.1:8000")


def picture(client, address):
    return Image.open(io.BytesIO(client.get(urlsplit(address).path).content))


def preview(client, path):
    """Return a page's title and picture, and all that it says."""
    client.cookies.clear()
    text = client.get(path).text
    head = BeautifulSoup(text, "html.parser").head
    tags = {tag["property"]: tag["content"] for tag in head.select("meta[property]")}
    assert "og:url" not in tags
    assert tags["og:image"].startswith(f"{SITE}/static/")
    shown = picture(client, tags["og:image"])
    assert (shown.format, shown.size) == ("JPEG", (1200, 630))
    return tags["og:title"], tags["og:image"].removeprefix(f"{SITE}/static/"), text


def stored(host):
    kept = (table for table in metadata.sorted_tables if table.name != "heartbeat")
    with host.store.engine.connect() as connection:
        return {table.name: set(connection.execute(select(table))) for table in kept}


def test_the_manifest_is_in_the_pages_language_and_its_icons_are_as_it_says(host):
    client = fetcher(host)
    head = BeautifulSoup(
        client.get("/alerts/stop", headers={"accept-language": "fr"}).text, "html.parser"
    )
    manifest = client.get(head.select_one("link[rel=manifest]")["href"]).json()
    assert (manifest["lang"], manifest["display"]) == ("fr", "standalone")
    assert "jeux de course" in manifest["description"]
    assert client.get("/manifest.webmanifest?language=../xx").json()["lang"] == "en"
    for icon in manifest["icons"]:
        assert "{}x{}".format(*picture(client, icon["src"]).size) == icon["sizes"]
    assert picture(client, head.select_one("link[rel=apple-touch-icon]")["href"]).size == (180, 180)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_each_game_has_its_own_picture(host, game):
    title, shown, _ = preview(fetcher(host), f"/games/{game.name}/rules")
    assert (game.title in title, shown) == (True, f"{game.name}/preview.jpg")


def test_a_game_with_no_picture_has_the_usual_one(host, monkeypatch):
    monkeypatch.setitem(_environment().globals, "has_file", lambda *_: False)
    assert preview(fetcher(host), "/games/rallyman/rules")[1] == "preview.jpg"


def test_a_title_stays_text(host):
    name = '"><b>Col & Co'
    table_id = host.create(new_match(name=name))
    assert preview(fetcher(host), f"/tables/{table_id}/join")[0] == name


def test_fetching_a_tables_link_or_a_position_gives_no_secret_and_changes_nothing(host):
    table, client = seated(host, match := bob_match(["Ann", "Bo"]), "correspondence"), fetcher(host)
    host.store.operator.link()
    before = stored(host)
    for page in "/join", "", "/seats":
        title, shown, text = preview(client, f"/tables/{table.id}{page}")
        assert (match.course.name in title, shown) == (True, "bobsleigh/preview.jpg")
        assert not any(
            link in text for link in (table.host, table.invitation, *table.seats.values())
        )
    rallyman = next(game for game in all_games() if game.name == "rallyman")
    for page in "analysis", "puzzle":
        title, shown, _ = preview(client, f"/games/rallyman/{page}/{rallyman.default_course}")
        assert (" · " in title, shown) == (True, "rallyman/preview.jpg")
    assert preview(client, "/driver/join")[:2] == ("Your driver’s link", "preview.jpg")
    assert stored(host) == before


def test_a_private_club_and_its_open_round_show_a_fetcher_nothing(office):
    league = League(office, ("Annabel", "Bodil"))
    round_id = league.round(course_text(name="Hidden Col", stages=2), name="Monte")
    table_id, client = league.ann.start(round_id), fetcher(office.host)
    club, table = f"/clubs/{league.club}", f"/tables/{table_id}"
    paths = [club, f"{club}/join", f"{club}/members", f"{club}/ratings", f"/rounds/{round_id}"]
    paths += [f"/seasons/{league.season}", table]
    paths += [
        f"{table}/{page}" for page in ("join", "seats", "replay", "results", "analysis", "puzzle")
    ]
    for path in paths:
        title, _, text = preview(client, path)
        assert title
        for private in "Thursday", "Annabel", "Bodil", "Winter Cup", "Monte", "Hidden Col":
            assert private not in text, path
