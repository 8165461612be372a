"""What Windows and iPhones need, as far as it can be tried without them."""

import asyncio
import mimetypes
import re
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from importlib.resources import files
from pathlib import Path

import pytest

from pacenote.web import server
from pacenote.web.windows_loop import KeepsAccepting

SOURCE = Path(str(files("pacenote")))
TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def found(pattern, suffix):
    return [
        (path.name, each)
        for path in SOURCE.rglob(f"*{suffix}")
        for each in re.findall(pattern, path.read_text(encoding="utf-8"))
    ]


def test_static_files_keep_their_types_whatever_the_registry_says(client, monkeypatch):
    mimetypes.guess_type("so that the lists are read")
    for suffix in TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    folders = {"": SOURCE / "web/static"}
    folders |= {f"{each.parts[-3]}/": each for each in SOURCE.glob("games/*/ui/static")}
    assert len(folders) == 5
    for prefix, folder in folders.items():
        for path in folder.rglob("*.*"):
            served = client.head(f"/static/{prefix}{path.relative_to(folder).as_posix()}")
            assert served.headers["content-type"].partition(";")[0] == TYPES[path.suffix], path


class Unlucky:
    """Stands in for Windows's proactor. Its first two callers hang up as they are accepted."""

    def __init__(self):
        self.accepts = []

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        self.accepts.append(future := self.loop.create_future())
        if len(self.accepts) <= 2:
            future.set_exception(OSError(64, "The specified network name is no longer available"))
        elif len(self.accepts) == 3:
            future.set_result(("a connection", "an address"))
        return future

    def select(self, timeout):
        return []

    def close(self):
        pass

    def _stop_serving(self, listener):
        pass


class Patient(KeepsAccepting, Unlucky):
    pass


@pytest.mark.parametrize(("kind", "served"), [(Unlucky, []), (Patient, ["a connection"])])
def test_a_failed_accept_closes_only_the_standard_loops_listener(kind, served, monkeypatch):
    """The loop is the one that Windows runs, less its system calls."""
    monkeypatch.setattr("signal.set_wakeup_fd", lambda _: None)
    proactor, connections = kind(), []
    loop = BaseProactorEventLoop(proactor)
    loop._make_socket_transport = lambda connection, *_, **__: connections.append(connection)
    loop.set_exception_handler(lambda *_: None)

    async def serve(listener):
        async with await loop.create_server(asyncio.Protocol, sock=listener):
            while listener.fileno() != -1 and len(proactor.accepts) < 4:
                await asyncio.sleep(0.01)
            assert (listener.fileno() != -1) == bool(served)
        await asyncio.sleep(0)
        assert not asyncio.all_tasks() - {asyncio.current_task()}

    with socket.create_server(("127.0.0.1", 0)) as listener:
        try:
            loop.run_until_complete(serve(listener))
        finally:
            loop.close()
    assert connections == served


def test_only_windows_is_given_that_loop(monkeypatch):
    assert server.configured(None).loop == "auto"
    monkeypatch.setattr(server, "sys", type("sys", (), {"platform": "win32"}))
    assert server.configured(None).loop == f"{KeepsAccepting.__module__}:new_loop"


def test_no_file_input_asks_for_a_kind_of_file_that_an_iphone_does_not_know():
    """It greys out every such file."""
    asked = found(r"""<input[^>]*\baccept=["']([^"']*)""", ".html")
    assert {kinds for _, kinds in asked} <= {".json,application/json"}, asked


def test_a_style_that_webkit_knows_only_by_its_prefix_has_it():
    names = "user-select|box-decoration-break|text-size-adjust"
    assert found(rf"(-webkit-(?:{names}))", ".css")
    blocks = found(rf"{{[^{{}}]*(?<!-)(?:{names})[^{{}}]*}}", ".css")
    assert [each for each in blocks if not re.search(rf"-webkit-(?:{names})", each[1])] == []
