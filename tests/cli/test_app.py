import os
import subprocess
import sys
import types
from importlib.metadata import version

import pytest

import pacenote
from pacenote import BadInput

HEAVY = {"numpy", "fastapi", "uvicorn", "sqlalchemy", "starlette", "tomlrt", "shapely", "numba"}


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize(
    ("command", "shown"),
    [("--help", b"simulate"), ("course check rallyman", b"valid"), ("cirque gallery", b"Duchess")],
)
def test_a_light_command_imports_neither_numpy_nor_the_server(command, shown):
    done = python("-X", "importtime", "-m", "pacenote", *command.split())
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert shown in done.stdout
    assert "typer" in imported
    assert not imported & HEAVY


def test_help_shows_that_a_flag_takes_no_value(run):
    (line,) = (line for line in run("simulate --help").out.splitlines() if "--force" in line)
    assert line.split()[:2] == ["--force", "Replace"]


def test_version(run):
    assert run("--version").out == f"pacenote {version('pacenote')}\n"


def test_a_terminal_that_knows_only_ascii_still_shows_a_name(lane):
    lane.write_text(lane.read_text().replace("Lane", "Forêt"), encoding="utf-8")
    done = python("-m", "pacenote", "course", "check", lane, PYTHONIOENCODING="ascii")
    assert done.stdout.startswith(b"For?t is a valid")


@pytest.fixture
def server(monkeypatch):
    web = types.ModuleType("pacenote.web")
    web.server = types.SimpleNamespace()
    monkeypatch.setitem(sys.modules, "pacenote.web", web)
    monkeypatch.setattr(pacenote, "web", web, raising=False)
    return web.server


def test_serve_listens_on_loopback_unless_told_otherwise(run, server):
    calls = []
    server.serve = lambda *arguments, **_: calls.append(arguments)
    run("serve")
    run("serve --host localhost --port 81 --db a.db --open")
    assert calls == [("127.0.0.1", 8000, None, False), ("localhost", 81, "a.db", True)]


def test_a_server_that_cannot_start_says_so_in_one_line(run, server):
    def refuse(*_, **__):
        raise BadInput("it is in use", "Choose another", "port 8000")

    server.serve = refuse
    assert run("serve").refusal == "port 8000: it is in use. Choose another."
