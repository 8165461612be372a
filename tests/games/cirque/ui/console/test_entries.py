import pytest

from pacenote.games.cirque.pack import CATEGORIES, Conveyance
from pacenote.games.cirque.ui.console.entries import HOME_BUILT
from tests.games.cirque.ui.console.refereeing import CONSOLE, JSON, TRIO
from tests.hosts import HOSTILE, new_match


def test_the_front_page_and_the_table_lead_to_the_console(client, race):
    assert f'href="{CONSOLE}"' in client.get("/").text
    assert "The Iron Duchess" in client.get(CONSOLE).text
    referee = race()
    assert client.get(f"/tables/{referee.id}").url.path == referee.path
    assert client.get(f"/games/cirque/print/{referee.id}").status_code == 200


def test_rows_and_a_pasted_list_make_one_field(race):
    built = {"conveyance": HOME_BUILT, "called": "Old Smoky", "category": "wind", "size": "large"}
    built |= {"weapon": "sabre", "faction": "Atlantean", "one_wheel": "on", "name": "Zoë"}
    rows = {f"{key}-11": value for key, value in built.items()}
    rows |= {"name-1": "Al", "conveyance-1": "The Tin Hare", "name-2": " ", "conveyance-2": ""}
    referee = race("\r\n1. Ann, iron duchess\r\n\r\nSmith, Bo\tsmall flying\t\n- Cy\n", **rows)
    assert referee.match.names == ("Al", "Zoë", "Ann", "Smith, Bo", "Cy")
    assert referee.pilot("Al").conveyance.name == "The Tin Hare"
    assert referee.pilot("Ann").conveyance.name == "The Iron Duchess"
    assert referee.pilot("Smith, Bo").conveyance.category == "flying"
    assert referee.pilot("Zoë").conveyance == Conveyance(
        name="Old Smoky",
        category="wind",
        size="large",
        weapon="sabre",
        faction="Atlantean",
        one_wheel=True,
    )


def test_pilots_who_leave_it_to_the_program_get_different_conveyances(race):
    referee = race("\n".join(f"Pilot {number}" for number in range(30)))
    chosen = [pilot.conveyance for pilot in referee.state.pilots]
    gallery = referee.match.options.pack.gallery
    assert {each.category for each in chosen[:7]} == set(CATEGORIES)
    assert set(chosen[: len(gallery)]) == set(gallery)
    assert len({pilot.card for pilot in referee.state.pilots}) == 30


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"list": "Ann"}, "The entry list has 1 pilot. Enter 2 to 30."),
        ({"list": "\n".join(map(str, range(31)))}, "has 31 pilots"),
        ({"list": "Ann\n\nANN"}, "line 3 of the list: two pilots are named 'ANN'"),
        ({"list": "Ann\nBo, iron duches"}, "line 2 of the list: there is no conveyance"),
        ({"list": "Ann\nB\x1bo"}, "line 2 of the list: 'B\\x1bo' holds the control character"),
        ({"list": TRIO, "conveyance-3": "steam"}, "pilot 3: the name is empty"),
        ({"list": TRIO, "name-2": "Di", "conveyance-2": HOME_BUILT}, "pilot 2: the key 'category'"),
        ({"list": TRIO, "option-jokers": "9"}, "jokers"),
    ],
)
def test_a_bad_entry_form_is_refused_with_its_place(client, host, fields, message):
    before = host.listings()
    response = client.post(CONSOLE, data=fields, headers=JSON)
    assert response.status_code == 400
    assert message in response.json()["error"]
    assert host.listings() == before


def test_an_uploaded_pack_gives_the_sheets_and_the_gallery(client):
    pack = client.get("/games/cirque/pack").text.replace("The Iron Duchess", "The Tin Duke")
    files = {"pack": ("ours.toml", pack.replace('"Stoke"', '"Shovel"').encode())}
    path = client.post(CONSOLE, data={"list": "Ann, tin duke\nBo"}, files=files).url.path
    sheet = client.get(f"{path}?ask=pilot&seat=0").text
    assert "The Tin Duke" in sheet
    assert "Shovel" in sheet


def test_names_stay_text_everywhere(client, race):
    built = {"conveyance-1": HOME_BUILT, "category-1": "steam", "size-1": "small"}
    built |= {"weapon-1": "cane", "name-1": HOSTILE, "called-1": HOSTILE, "faction-1": HOSTILE}
    referee = race("Bo\n{} {0} %s", **built)
    referee.until(HOSTILE)
    referee.tap("Steam ahead", "Easy check")
    looks = [f"?ask={ask}&seat={seat}" for ask in ("pilot", "ram", "amend") for seat in (0, 2)]
    for path in ("", "/projector", "?ask=spoiler", *looks):
        html = client.get(referee.path + path).text
        assert "&lt;img src=x" in html
        assert "{{7*7}}" in html
        assert "<img src=x" not in html


def test_only_a_real_table_has_a_console(client, host):
    on_screen = client.post("/games/cirque/quick-race").url.path.rpartition("/")[2]
    for table_id in (on_screen, host.create(new_match()), "nothing"):
        assert client.get(f"{CONSOLE}/{table_id}").status_code == 404
        assert client.get(f"{CONSOLE}/{table_id}/projector").status_code == 404
        assert client.post(f"{CONSOLE}/{table_id}/time", data={"version": 0}).status_code == 404
