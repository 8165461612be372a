"""`pacenote serve`."""

import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn

from pacenote.core.errors import BadInput, quoted
from pacenote.core.names import printable
from pacenote.files.courses import shipped_course
from pacenote.games import all_games
from pacenote.store.database import open_database
from pacenote.store.store import Store
from pacenote.tables.host import Host
from pacenote.web.app import create_app
from pacenote.web.reach import Reach
from pacenote.web.scene import ui_of


def serve(host: str, port: int, db: str | None, open_browser: bool) -> None:
    with _listen(host, port) as listener:
        engine = open_database(db)
        app = create_app(Host(Store(engine)), Reach(host))
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        print(f"Pacenote is ready at {address}")
        print(printable(f"Races are kept in {engine.url.database}"))
        print("Press Ctrl-C to stop.", flush=True)
        Thread(target=_draw_ahead, daemon=True).start()
        if open_browser:
            webbrowser.open(address)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _draw_ahead() -> None:
    """Laying out every shipped course takes seconds, which the first set-up page need not wait."""
    for game in all_games():
        for name in game.courses:
            ui_of(game).thumbnails(shipped_course(name))


def _listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by Uvicorn, so that a busy port is a message and not a log."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadInput(
            f"cannot listen on {quoted(host)}, port {port} ({why})",
            "Choose another with --port or --host",
        ) from None
    # Accepted connections inherit this. Without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
