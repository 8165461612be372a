"""Real servers on loopback, and a client light enough not to be what is measured."""

import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# All the players have one address here.
SERVE = ("-m", "pacenote", "serve", "--port", "0", "--raise-limits", "10000")


@contextmanager
def started(arguments: tuple[str, ...], database: str) -> Iterator[tuple[subprocess.Popen, int]]:
    """A server that prints its address first. Gives its process and its port."""
    environment = os.environ | {"PACENOTE_DB": database, "PACENOTE_PUBLIC_URL": ""}
    environment.pop("PACENOTE_ALERTS", None)
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            found = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            if found is None:
                sys.exit("The server did not start.")
            yield server, int(found[1])
        finally:
            server.kill()


class Refused(Exception):
    pass


class Client:
    """One kept-alive connection. httpx spends longer on a request than the bare route does."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def __aenter__(self) -> "Client":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def ask(self, path: str, link: str = "", sent: object = None) -> Any:
        """A GET, or with something to send a POST."""
        method, body = ("GET", "") if sent is None else ("POST", json.dumps(sent))
        self._writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Authorization: Bearer {link or 'none'}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise Refused(f"{method} {path} {body}: {head[9:12].decode()} {answer.decode()}")
        return json.loads(answer)
