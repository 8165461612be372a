import re
from html import unescape
from xml.etree import ElementTree

import pytest

from pacenote.files.courses import shipped_course
from pacenote.games.grandprix.drawing.oval import Oval
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.road import roads
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.printing.interface import Printout
from pacenote.kit.registry import find_game
from pacenote.web.printing import kit_page
from tests.hosts import HOSTILE, LANE, bob_match, course_text, new_match
from tests.printing import awkward, shipped_file
from tests.shipped import NAMES
from tests.web.printing.test_tiling import holder


def upload(client, game, text, **fields):
    file = {"file": ("draft.toml", text)}
    return client.post(f"/games/{game}/print", data={"source": "file", **fields}, files=file)


def again(client, response, query):
    return client.get(f"{response.url.path}?{query}")


def leaves(response):
    return re.findall(r'data-part="([\w-]+)"', response.text)


def reading(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def promised(response, of="page-count"):
    return int(re.search(rf'id="{of}" data-live>(\d+) page', response.text)[1])


@pytest.mark.parametrize("name", NAMES)
def test_a_shipped_course_and_its_file_print_alike_and_as_many_pages_as_promised(client, name):
    course = find_game(name).courses[0]
    response = client.post(f"/games/{name}/print", data={"course": course})
    assert upload(client, name, shipped_file(find_game(name), course)).url == response.url
    found = leaves(response)
    assert promised(response) == len(found) > 5
    for part in set(found):
        assert promised(response, f"pages-{part}") == found.count(part)
    assert leaves(again(client, response, "part=&part=course")) == ["course"]
    assert leaves(again(client, response, "part=")) == []


@pytest.mark.parametrize("name", NAMES)
def test_hostile_names_stay_text_in_the_page_and_both_pictures(client, name):
    response = upload(client, name, awkward(name, HOSTILE + ' data-part="'))
    assert "<img src=x" not in response.text
    assert HOSTILE in reading(response)
    assert promised(response) == len(re.findall('class="leaf[ "]', response.text))
    address = unescape(re.search('<image href="([^"]*)"', response.text)[1])
    colour, saving = (
        client.get(response.url.path + address.replace("colour", ink))
        for ink in ("colour", "saving")
    )
    assert len(saving.text) < len(colour.text)
    for picture in (colour, saving):
        assert picture.headers["content-type"].startswith("image/svg+xml")
        root = ElementTree.fromstring(picture.text)
        assert HOSTILE in root[0].text
        assert not [each for each in root.iter() if each.tag.endswith("img")]


def places_of(course):
    """For each board, everywhere that a piece may stand, found without the kit's help."""
    layout = course.layout
    if course.game == "grandprix":
        oval = Oval(layout.length)
        return [[point for n in range(layout.length + 2) for point in oval.outline(n)]]
    return [
        [complex(*p) for spot in board(road).spots for p in (*spot.outline, spot.left, spot.right)]
        for road in roads(layout)
    ]


@pytest.mark.parametrize("name", ["first-gear", "harvest-mile"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_space_falls_on_a_tile_that_is_left_out(name, paper):
    course = shipped_course(name)
    game = course.definition
    ui, match = game.ui.printing, on_the_grid(course, game.options({}))
    for size in ui.sizes:
        boards = ui.boards(Printout(match, [], False, size))
        for each, places in zip(boards, places_of(course), strict=True):
            tiling = kit_page.PrintSettings(paper=paper).tilings(each, [size])[size]
            assert all(holder(tiling, place) for place in places)
            if size.name == "large":
                whole = kit_page.PrintSettings(tiles="all").tilings(each, [size])[size]
                assert len(tiling.cells) < len(whole.cells)


def test_each_cut_edge_names_a_tile_that_waits_for_it(client):
    response = client.post("/games/grandprix/print", data={"source": "random", "seed": "5"})
    text = again(client, response, "part=board&size=large").text
    tiles = dict(re.findall(r', tile (\w+)"(.*)', text))
    over = {(name, under) for name in tiles for under in re.findall(r"lay over (\w+)", tiles[name])}
    under = {(top, name) for name in tiles for top in re.findall(r"(\w+) goes here", tiles[name])}
    assert over == under
    assert {name for pair in over for name in pair} == set(tiles)


def test_rallymans_key_and_cards_follow_the_house_rules(client):
    rules = {
        "option-gear_hazards": "0, 1, 2, 3, 4",
        "option-card_seconds": "55, 44, 33, 22, 11",
        "option-loss_cards": "[6,0,0], [1,2,3], [2,2,2], [2,2,2], [0,3,3]",
        "option-shortcut_cards": "{ clean = 1, dirt = 2, flat = 20 }",
        "option-sisu": "false",
    }
    words = reading(upload(client, "rallyman", course_text(), **rules))
    assert "Hazard on never 1 1–2 1–3 1–4 1 A turn ending in it 55 s 44 s 33 s 22 s 11 s" in words
    assert "spin on 1–6 1 1–2 1–2 – off to the left on – 2–3 3–4 3–4 1–3" in words
    assert (words.count("No harm done"), words.count("Lose a gas die")) == (1, 20)
    assert "Sisu" not in words


@pytest.mark.parametrize(
    ("weather", "snow", "zones"), [("fixed", 1, 0), ("dry", 0, 0), ("variable", 0, 1)]
)
def test_a_stage_is_drawn_for_its_weather(client, weather, snow, zones):
    text = course_text(LANE + "{ straight = 2, snow = true }")
    response = upload(client, "rallyman", text, **{"option-weather": weather})
    picture = again(client, response, "picture=stage-1&ink=saving").text
    assert (picture.count('class="snow"'), picture.count(">Z1<")) == (snow, zones)


def test_bobsleighs_charts_are_the_rules_and_there_is_a_form_for_every_run(client):
    response = client.post("/games/bobsleigh/print", data={"option-runs": "6"})
    words = reading(again(client, response, "players=3"))
    assert "0 0 −1 0 −2 1 0 +1 0 +2" in words
    assert "5 +5, carry 2 crash +6, carry 2 crash 6 or more crash" in words
    assert "costs 1 costs 3 costs 7 costs 15 costs 31 Cut, for good costs 2 costs 6" in words
    assert words.count("Points spent") == 3 * 6


def test_a_table_prints_with_its_players_and_is_linked(client, host):
    table = f"/tables/{host.create(new_match(('Ann', HOSTILE)))}"
    assert f'href="{table}/print"' in client.get(f"{table}/sheet").text
    response = client.get(f"{table}/print?part=dashboards")
    assert leaves(response) == ["dashboards"]
    assert "Driver Ann" in reading(response)
    assert f"Driver {HOSTILE}" in reading(response)


@pytest.mark.parametrize(("players", "forms"), [(0, 1), (2, 2), (25, 1)])
def test_an_empty_or_a_postal_field_gets_one_blank_form(client, host, players, forms):
    table = host.create(bob_match([f"Pilot {n}" for n in range(players)]))
    assert leaves(client.get(f"/tables/{table}/print")).count("orders") == forms


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("part=dashbord", "'dashboards'"),
        ("size=larg", "'large'"),
        ("paper=a3", "'a4' or 'letter'"),
        ("players=5", "from 1 to 4"),
        ("picture=stage-2", "'stage-1'"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cure(client, query, said):
    refused = again(client, upload(client, "rallyman", course_text()), query)
    assert refused.status_code == 400
    assert said in reading(refused)


def test_a_bad_file_or_another_games_course_is_not_printed(client):
    assert "draft.toml" in reading(upload(client, "rallyman", "format = "))
    assert upload(client, "grandprix", course_text()).status_code == 400
    path = upload(client, "rallyman", course_text()).url.path
    assert client.get(path.replace("rallyman", "grandprix")).status_code == 404


def test_too_many_tiles_are_held_back_and_the_page_says_so(client, monkeypatch):
    monkeypatch.setattr(kit_page, "MOST_TILES", 2)
    response = upload(client, "rallyman", course_text())
    assert "more than 2 pages" in reading(response)
    assert "stage-1" not in leaves(response)
    assert promised(response) == len(leaves(response))
