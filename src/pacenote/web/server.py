"""`pacenote serve`."""

import gc
import socket
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from threading import Timer

import uvicorn
from starlette.types import ASGIApp

from pacenote.core.errors import BadInput, quoted
from pacenote.files.courses import own_courses
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.hosting.alerts.settings import Settings
from pacenote.hosting.host import Host
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.registry import all_games, from_each_game
from pacenote.store.database import open_database, served_alone, shown
from pacenote.store.store import Store
from pacenote.web.app import create_app
from pacenote.web.network import lan_addresses, read_proxy, read_public_url, url_of
from pacenote.web.rate_limits import Limits
from pacenote.web.reach import Reach, is_loopback
from pacenote.web.welcome import about_alerts, operators_link, qr_code, welcome

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Each comes with the address by which this computer then reaches itself."""

SOCKET_MESSAGE_BYTES = 4096
_PING_SECONDS = 20
_STOPPING_SECONDS = 5
_RECONNECTING_SECONDS = 3
"""After a restart, the tables that are waiting come before the set-up page's pictures."""
_IDLE_SECONDS = 130
"""This outlasts a proxy's connection, or it might send a move down one that is closing."""


def serve(
    host: str,
    port: int,
    db: str | None,
    open_browser: bool,
    public_url: str = "",
    proxies: Sequence[str] = (),
    raise_limits: int = 1,
    alerts: Settings | None = None,
) -> None:
    public_url = public_url and read_public_url(public_url)
    trusted = _trusted(public_url, proxies)
    allow_many_sockets()
    with served_alone(db), _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        lan = [] if public_url else [url_of(each, port) for each in _on_the_network(bound)]
        reach = Reach(host, public_url, *lan[:1])
        engine = open_database(db)
        own_url, tables = url_of(_EVERY_ADDRESS.get(bound, host), port), Host(Store(engine))
        site = public_url or reach.lan_url or own_url
        sender = AlertSender(tables, alerts, site) if alerts else None
        app = create_app(tables, reach, Limits().times(raise_limits), sender)
        operator = operators_link(public_url or own_url, tables.store.operator.link())
        print(*welcome(own_url, operator, reach, lan[1:], shown(engine.url)), sep="\n")
        if sender:
            print(*about_alerts(sender), sep="\n")
        if reach.lan_url:
            print(qr_code(f"{reach.lan_url}/", sys.stdout), end="")
        print("Press Ctrl-C to stop.", flush=True)
        drawing = Timer(0 if open_browser else _RECONNECTING_SECONDS, _get_ready, [tables])
        drawing.daemon = True
        drawing.start()
        if open_browser:
            webbrowser.open(operator)
        gc.freeze()  # Or each full collection stops every table to look through all the modules.
        with suppress(KeyboardInterrupt):
            uvicorn.Server(configured(app, trusted)).run([listener])


def configured(app: ASGIApp, proxies: Sequence[str] = ()) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop="pacenote.web.windows_loop:new_loop" if sys.platform == "win32" else "auto",
        log_level="warning",
        access_log=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        ws_per_message_deflate=False,  # Bulletins are short, and a compressor for each is not.
    )


def _trusted(public_url: str, proxies: Sequence[str]) -> list[str]:
    """Return those whose word is taken for a visitor's address."""
    if proxies and not public_url:
        cure = "Add --public-url, with the address that the proxy serves"
        raise BadInput("no proxy is expected", cure, "--trusted-proxy")
    return [read_proxy(each) for each in proxies or ("127.0.0.1", "::1")] if public_url else []


def _on_the_network(bound: str) -> list[str]:
    if bound in _EVERY_ADDRESS:
        return lan_addresses()
    return [] if is_loopback(bound) else [bound]


def allow_many_sockets() -> None:
    """Each is an open file, and a process often starts with leave for only 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (65_536, 10_240):  # macOS may refuse more than the second.
        wanted = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        with suppress(ValueError, OSError):
            if allowed != resource.RLIM_INFINITY and allowed < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            return


def _get_ready(tables: Host) -> None:
    _draw_ahead()
    tables.jobs.pool.keep_spares(_warm_up)


def _warm_up() -> None:
    """In a new worker: load what the first job for any game would otherwise wait for."""
    for game in all_games():
        for course in list(own_courses(game).values())[:1]:
            if game.ui and game.coach:
                game.coach(on_the_grid(course, game.options({})).rules)


def _draw_ahead() -> None:
    """Laying out every shipped course takes seconds, which the first set-up page need not wait."""
    from_each_game(
        lambda game: [game.ui.table.thumbnails(each.layout) for each in own_courses(game).values()]
    )


def _listen(host: str, port: int) -> socket.socket:
    """It is bound here and not by Uvicorn, so that a busy port is a message and not a log."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadInput(
            f"cannot listen on {quoted(host)}, port {port} ({why})",
            "Choose another with --port or --host",
        ) from None
    # Accepted connections inherit this. Without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
