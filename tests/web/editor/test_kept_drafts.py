import pytest
from fastapi.testclient import TestClient

from pacenote.store import drafts
from pacenote.store.backup import back_up, restore
from pacenote.store.drafts import Listed
from pacenote.web.app import create_app
from tests.editing import JSON
from tests.hosts import open_host

EDITOR = "/games/cirque/editor"
DAY = 24 * 60 * 60


@pytest.fixture
def visit(host):
    app = create_app(host)

    def visit(cookie=True):
        client = TestClient(app, base_url="http://127.0.0.1:8000", headers=JSON)
        if cookie:
            client.get(EDITOR)
        return client

    return visit


def keep(client, draft="1", text="x", changed=1, name="Mine"):
    sent = {"text": text, "name": name, "changed": changed}
    return client.post(f"{EDITOR}/drafts/{draft}", json=sent)


def texts(client):
    listed = client.get(f"{EDITOR}/drafts").json()
    return sorted(client.get(f"{EDITOR}/drafts/{each['id']}").json()["text"] for each in listed)


@pytest.mark.both_databases
def test_any_text_is_kept_for_its_own_browser_and_game(visit):
    ann, bo = visit(), visit()
    keep(ann, text="Zoë\0\r\n", name="\0" * 99, changed=1_800_000_000_000)
    assert bo.get(f"{EDITOR}/drafts/1").status_code == 404
    keep(bo, text="Bo's", changed=1_900_000_000_000)
    bo.post(f"{EDITOR}/drafts/1/delete")
    assert (texts(ann), texts(bo)) == (["Zoë\0\r\n"], [])
    assert ann.get("/games/rallyman/editor/drafts").json() == []


def test_browsers_without_a_cookie_share_nothing(visit):
    assert "Allow cookies" in keep(visit(cookie=False)).json()["error"]
    assert visit(cookie=False).get(f"{EDITOR}/drafts/1").status_code == 400


def test_a_late_request_does_not_undo_a_newer_one(visit):
    ann = visit()
    keep(ann, text="newer", changed=2)
    keep(ann, text="older", changed=1)
    assert texts(ann) == ["newer"]


@pytest.mark.parametrize(
    ("limit", "most", "why"),
    [
        ("BROWSER_DRAFTS", 2, "Delete some old drafts"),
        ("BROWSER_BYTES", 4, "Delete some old drafts"),
        ("SERVER_DRAFTS", 2, "no room"),
        ("SERVER_BYTES", 4, "no room"),
    ],
)
def test_past_a_limit_a_draft_is_refused_and_none_is_lost(visit, monkeypatch, limit, most, why):
    monkeypatch.setattr(drafts, limit, most)
    ann = visit()
    keep(ann, "1", "aa")
    keep(ann, "2", "bb")
    assert why in keep(ann, "3", "cc").json()["error"]
    assert keep(visit(), "3", "cc").is_success == limit.startswith("BROWSER")
    keep(ann, "2", "BB")
    assert texts(ann) == ["BB", "aa"]


def test_a_draft_is_no_larger_than_a_course(visit):
    assert "1 MB" in keep(visit(), text="é" * (2**19 + 1)).json()["error"]


def test_drafts_go_only_when_their_browser_has_stayed_away(host):
    kept, draft = host.store.drafts, Listed("1", "Mine", 1)
    for browser in "ann", "bo":
        kept.keep(browser, "cirque", draft, b"x", 0)
    kept.visit("ann", 399 * DAY)
    assert kept.listed("bo", "cirque") == [draft]
    kept.visit("cy", 401 * DAY)
    assert (kept.listed("ann", "cirque"), kept.listed("bo", "cirque")) == ([draft], [])


@pytest.mark.both_databases
def test_a_backup_carries_them(host, database, tmp_path):
    draft = Listed("1", "Mine", 1_800_000_000_000)
    host.store.drafts.keep("ann", "cirque", draft, b"\0x", 0)
    back_up(database, tmp_path / "backup")
    restore(tmp_path / "backup", restored := str(tmp_path / "restored.db"))
    other = open_host(restored)
    found = other.store.drafts.read("ann", "cirque", "1")
    other.close()
    assert found == (draft, b"\0x")
