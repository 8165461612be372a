"""An event loop for Windows that goes on listening after a failed accept.

The standard one closes the listener, which a phone that leaves the Wi-Fi at the wrong moment can
bring about. The selector loop does not, but on Windows it stops at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

Accepted = tuple[socket.socket, Any]

_PAUSE_SECONDS = 0.05
"""A fault that lasts, such as a lack of memory, must not keep the loop from its other work."""


class KeepsAccepting:
    """It goes before a proactor among the bases of a class."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
        once = super().accept  # type: ignore[misc]
        return asyncio.ensure_future(_until_accepted(once, listener))


async def _until_accepted(
    once: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    while True:
        try:
            return await once(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(KeepsAccepting, asyncio.IocpProactor):
        pass

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
