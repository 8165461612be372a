"""What `serve` prints and sets up. Uvicorn is left out here, and run in tests/install."""

import io
import resource
import socket
from types import SimpleNamespace

import pytest
import segno
from fastapi.testclient import TestClient

from pacenote.cli import main
from pacenote.core.errors import BadInput
from pacenote.store.database import served_alone
from pacenote.web import network, server
from pacenote.web.network import lan_addresses, read_public_url
from pacenote.web.welcome import qr_code


def plug_in(monkeypatch, down=(), **addresses):
    found = {
        name: [SimpleNamespace(family=socket.AF_INET6 if ":" in a else socket.AF_INET, address=a)]
        for name, a in ({"lo": "127.0.0.1"} | addresses).items()
    }
    states = {name: SimpleNamespace(isup=name not in down) for name in found}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)


@pytest.fixture
def serve(monkeypatch, capsys):
    # A timer calls it, which may be long after this test.
    monkeypatch.setattr(server, "_get_ready", lambda tables: None)
    monkeypatch.setattr(server.gc, "freeze", lambda: None)

    def serve(*flags):
        ran = SimpleNamespace()

        def run(uvicorn, sockets):
            ran.config, (ran.bound, ran.port) = uvicorn.config, sockets[0].getsockname()
            ran.config.load()

        monkeypatch.setattr(server.uvicorn.Server, "run", run)
        with pytest.raises(SystemExit) as stopped:
            main(["serve", "--port", "0", *flags])
        ran.code, (ran.out, ran.err) = stopped.value.code, capsys.readouterr()
        return ran

    return serve


def invitation(client):
    table = {"course": "rallyman", "seats": [{}]}
    return client.post("/api/tables", json=table)


def test_the_address_for_phones_is_the_real_networks(monkeypatch):
    virtual = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "utun3": "100.64.0.9"}
    useless = {"eth0": "192.168.9.9", "eth1": "169.254.3.3", "eth2": "fe80::1"}
    plug_in(monkeypatch, ["eth0"], **virtual, **useless, wlan0="10.0.0.7")
    assert lan_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1", "100.64.0.9"]


def test_lan_prints_the_address_and_its_code_and_invitations_use_it(serve, monkeypatch):
    plug_in(monkeypatch, wlan0="192.168.1.20", eth0="10.0.0.7")
    ran = serve("--lan")
    address = f"http://192.168.1.20:{ran.port}/"
    assert ran.bound == "0.0.0.0"
    assert f"reach it at {address}\nIf they cannot, try http://10.0.0.7:{ran.port}/" in ran.out
    lines = [line for line in ran.out.splitlines() if line.startswith(("█", "▀"))]
    dark = [[int(c not in light) for c in line] for line in lines for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(address).matrix_iter()]
    with TestClient(ran.config.loaded_app, f"http://127.0.0.1:{ran.port}") as client:
        assert invitation(client).json()["invitation"]["url"].startswith(address)


def test_the_operators_link_is_printed_and_opened_and_outlasts_a_restart(serve, monkeypatch):
    opened = []
    monkeypatch.setattr(server.webbrowser, "open", opened.append)
    ran = serve("--open")
    address, _, secret = opened[0].partition("#")
    assert address == f"http://127.0.0.1:{ran.port}/operator"
    assert f" {opened[0]}\n" in ran.out
    ran = serve("--public-url", "https://races.test")
    assert f" https://races.test/operator#{secret}\n" in ran.out
    with TestClient(ran.config.loaded_app, "https://races.test") as client:
        assert client.post("/operator", json={"secret": secret}).status_code == 204


def test_a_second_server_on_one_sqlite_file_is_refused_by_any_name(serve, tmp_path):
    path, alias = tmp_path / "races.db", tmp_path / "alias.db"
    alias.symlink_to(path)
    with served_alone(path):
        ran = serve("--db", str(alias))
        assert (ran.code, ran.out) == (2, "")
        assert "alias.db: another Pacenote server is using this database" in ran.err
    assert "is ready" in serve("--db", str(alias)).out


def test_with_no_network_it_says_so(serve, monkeypatch):
    plug_in(monkeypatch)
    assert "on no network" in (out := serve("--lan").out)
    assert "█" not in out
    assert "add --lan" in serve().out


def test_a_terminal_without_block_characters_still_gets_a_code():
    assert qr_code("http://10.0.0.7/", io.TextIOWrapper(io.BytesIO(), "ascii")).isascii()


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Races.Test:443/ ", "https://races.test"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://bücher.test:80", "https://xn--bcher-kva.test:80"),
    ],
)
def test_a_public_address_is_spelt_as_browsers_spell_it(given, read):
    assert read_public_url(given) == read


@pytest.mark.parametrize(
    "given",
    [
        "races.test",
        "ftp://a.test",
        "https://",
        "https://a.test/races",
        "https://a.test?x",
        "http://[",
        "https://u:p@a.test",
        "https://a.test:x",
        "https://a b.test",
        "https://a..test",
    ],
)
def test_a_bad_public_address_is_refused(given):
    with pytest.raises(BadInput, match="--public-url: "):
        read_public_url(given)


@pytest.mark.parametrize(
    "flags",
    [
        "--lan --host 127.0.0.1",
        "--lan --public-url https://races.test",
        "--trusted-proxy 127.0.0.2",
        "--public-url https://races.test --trusted-proxy *",
    ],
)
def test_flags_that_cannot_work_are_one_message(serve, flags):
    ran = serve(*flags.split())
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_behind_a_proxy_links_are_public_and_the_cookie_is_secure(serve):
    ran = serve("--public-url", "https://races.test/")
    with TestClient(ran.config.loaded_app, "http://races.test") as client:
        made = invitation(client)
    assert made.json()["invitation"]["url"].startswith("https://races.test/tables/")
    assert "Secure" in made.headers["set-cookie"]


@pytest.mark.parametrize(
    ("flags", "peer", "believed"),
    [
        ("", "127.0.0.1", False),
        ("--public-url https://races.test", "127.0.0.1", True),
        ("--public-url https://races.test", "10.0.0.5", False),
        ("--public-url https://races.test --trusted-proxy 10.0.0.0/24", "10.0.0.5", True),
        ("--public-url https://races.test --trusted-proxy 10.0.0.0/24", "127.0.0.1", False),
    ],
)
def test_only_a_trusted_proxy_says_who_a_visitor_is(serve, monkeypatch, flags, peer, believed):
    ran, counted = serve(*flags.split()), []
    monkeypatch.setattr(ran.config.app.state.limiter, "new_table", counted.append)
    headers = {"x-forwarded-for": "198.51.100.1, 203.0.113.9"}
    app = ran.config.loaded_app
    with TestClient(app, "http://localhost", headers=headers, client=(peer, 1)) as client:
        invitation(client)
    assert counted == ["203.0.113.9" if believed else peer]


def test_the_limit_on_open_files_is_raised():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
        server.allow_many_sockets()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 256
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
