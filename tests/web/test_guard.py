import socket

import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from pacenote.web.reach import Reach
from tests.hosts import new_match

QUICK = "/games/rallyman/quick-race"


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:9999"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"host": "elsewhere.test", "origin": "http://elsewhere.test"},
        {"host": "[broken"},
    ],
)
def test_a_request_from_another_site_changes_nothing(client, host, headers):
    assert client.post(QUICK, headers=headers).status_code == 403
    assert host.listings() == []


@pytest.mark.parametrize("name", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_the_servers_own_pages_may_post(client, name):
    headers = {"host": name, "origin": f"http://{name}", "sec-fetch-site": "same-origin"}
    assert client.post(QUICK, headers=headers, follow_redirects=False).status_code == 303


def test_another_site_may_link_here_but_not_read(client):
    for mode, status in [("navigate", 200), ("no-cors", 403), ("cors", 403)]:
        headers = {"sec-fetch-site": "cross-site", "sec-fetch-mode": mode}
        assert client.get("/", headers=headers).status_code == status


def test_the_machines_name_is_answered_only_when_serving_a_network(host):
    headers = {"host": f"{socket.gethostname()}.local:8000"}
    for listening_on, status in [("127.0.0.1", 403), ("0.0.0.0", 200)]:
        client = TestClient(create_app(host, Reach(listening_on)))
        assert client.get("/healthz", headers=headers).status_code == status


def test_pages_may_load_nothing_from_elsewhere_and_cannot_be_framed(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


def test_no_request_names_a_file_to_read(client, host, tmp_path):
    course = tmp_path / "mine.toml"
    course.write_text("format = 1\ngame = 'rallyman'\nname = 'Private'\n")
    for name in (str(course), "../zones", "mine.toml"):
        form = {"source": "shipped", "course": name, "driver-1": "person"}
        response = client.post("/games/rallyman/tables", data=form)
        assert (response.status_code, "is no course" in response.text) == (400, True)
    for path in ("/static/%2e%2e/app.py", "/static/rallyman/%2e%2e/rules.md", "/games/os/rules"):
        assert client.get(path).status_code == 404


def test_the_seed_of_an_unfinished_race_is_in_no_answer(client, host):
    table_id = host.create(new_match(seed="very-secret"))
    for path in ("", "/sheet", "/results", "/replay", "/record", "/page/frame", "/page/replay"):
        response = client.get(f"/tables/{table_id}{path}")
        assert (response.status_code, "very-secret" in response.text) == (200, False)
