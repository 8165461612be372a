"""The real command, and real installs of it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from tests.hosts import eventually, served

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def connect(address):
    return httpx2.Client(base_url=address, follow_redirects=True, timeout=120, trust_env=False)


def start_a_race(client):
    table = client.post("/games/rallyman/quick-race").url.path
    move(client, table, "tyres asphalt")
    return table


def move(client, table, text):
    eventually(lambda: client.get(f"{table}/page/frame").json()["seat"] == 0)
    version = client.get(f"{table}/page/frame").json()["version"]
    body = {"version": version, "seat": 0, "move": text}
    client.post(f"{table}/page/move", json=body).raise_for_status()


def test_a_killed_server_loses_nothing_and_its_bots_drive_on(tmp_path):
    with served("--db", tmp_path / "races.db") as (server, address), connect(address) as client:
        assert address.startswith("http://127.0.0.1:")
        table = start_a_race(client)
        move(client, table, "1")
        shown = client.get(f"{table}/record").json()["steps"]
        move(client, table, "resign")
        server.kill()
    with served("--db", tmp_path / "races.db") as (server, address), connect(address) as client:
        eventually(lambda: "See the results" in client.get(f"{table}/page/frame").text)
        steps = client.get(f"{table}/record").json()["steps"]
        assert steps[: len(shown) + 1] == [*shown, "seat 1: resign"]
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0


def test_a_busy_port_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "pacenote", "serve", "--port", port]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert "--port" in done.stderr
    assert "Traceback" not in done.stderr


def run(*command, cwd):
    subprocess.run([str(part) for part in command], cwd=cwd, check=True)


@pytest.fixture
def clone(tmp_path):
    """The files that git would publish, in a repository of their own."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "clone" / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.test")
    for command in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Copy")):
        run("git", *command, cwd=tmp_path / "clone")
    return tmp_path / "clone"


def assert_it_races(address):
    with connect(address) as client:
        table = start_a_race(client)
        move(client, table, "resign")
        eventually(lambda: "Final classification" in client.get(f"{table}/results").text)
        for path in ("/", "/games/rallyman/rules", "/static/table.js", "/static/rallyman/game.css"):
            assert client.get(path).status_code == 200


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_and_races_away_from_the_checkout(clone, tmp_path, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=clone)
        (package,) = (tmp_path / "dist").glob("*.whl")
    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", tmp_path / "venv", cwd=tmp_path)
    run(scripts / "pip", "install", "-q", "-c", ROOT / "constraints.txt", package, cwd=tmp_path)
    shutil.rmtree(clone)
    run(scripts / "pacenote", "play", "rallyman", "--seats", "club", "--json", cwd=tmp_path)
    run(scripts / "pacenote", "cirque", "pack", "--out", "pack.toml", cwd=tmp_path)
    run(scripts / "pacenote", "course", "check", "cirque", "--set", "pack=pack.toml", cwd=tmp_path)
    with served(command=[scripts / "pacenote"], cwd=tmp_path) as (_, address):
        assert_it_races(address)


def test_one_command_installs_and_serves_a_new_clone_without_uv(clone, monkeypatch):
    path = [folder for folder in os.get_exec_path() if not shutil.which("uv", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    with served(command=[sys.executable, "run.py"], cwd=clone) as (_, address):
        assert_it_races(address)
    assert (clone / ".venv" / "bin" / "uv").exists()
