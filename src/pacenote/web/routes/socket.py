"""A table's bulletins, over a WebSocket. It only tells: moves are sent by HTTP."""

import asyncio
from contextlib import suppress
from typing import Annotated, cast

from fastapi import APIRouter, Query, Request, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from pacenote.hosting.bulletins import Listener
from pacenote.hosting.host import Host
from pacenote.hosting.table import Damaged, GameMissing, NoSuchTable
from pacenote.kit.web.access import NotAllowed
from pacenote.store.faults import UNAVAILABLE
from pacenote.web.visitor import Visitor

router = APIRouter()

NO_SUCH_TABLE, DAMAGED, FALLEN_BEHIND, NOT_LISTENING = 4404, 4422, 1013, 1008
NOT_ALLOWED = 4403
_BACKLOG = 256

_Closing = tuple[int, str]


@router.websocket("/api/tables/{table_id}/socket")
async def bulletins(
    socket: WebSocket, table_id: str, since: Annotated[int | None, Query(ge=0)] = None
) -> None:
    """`since` is the version of the last bulletin that an earlier connection heard."""
    host: Host = socket.app.state.host
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[str | _Closing] = asyncio.Queue()

    def post(text: str | None) -> None:
        if text is None:
            queue.put_nowait((NO_SUCH_TABLE, "There is no such table."))
        elif queue.qsize() < _BACKLOG:
            queue.put_nowait(text)
        elif queue.qsize() == _BACKLOG:
            host.broadcaster.leave(table_id, listener)
            queue.put_nowait((FALLEN_BEHIND, "You have fallen behind. Connect again."))

    def listener(text: str | None) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(post, text)

    async def watch() -> None:
        await socket.receive()
        queue.put_nowait((NOT_LISTENING, "This socket only tells. Send moves by HTTP."))

    await socket.accept()
    watching = asyncio.create_task(watch())
    try:
        if refusal := await run_in_threadpool(
            _join, Visitor(cast(Request, socket)), table_id, listener, since
        ):
            queue.put_nowait(refusal)
        with suppress(WebSocketDisconnect, RuntimeError):  # The other end has gone.
            while isinstance(news := await queue.get(), str):
                await socket.send_text(news)
            await socket.close(*news)
    finally:
        watching.cancel()
        host.broadcaster.leave(table_id, listener)


def _join(
    visitor: Visitor, table_id: str, listener: Listener, since: int | None
) -> _Closing | None:
    try:
        with visitor.host.table(table_id) as table:
            visitor.check_watching(table)
            visitor.host.broadcaster.join(table, listener, since)
            table.catch_up()  # Another process's news was passed over while nobody listened here.
    except NoSuchTable:
        return NO_SUCH_TABLE, "There is no such table."
    except NotAllowed:
        return NOT_ALLOWED, "This race is in a round that you may not watch."
    except Damaged:
        return DAMAGED, "This table is damaged."
    except GameMissing:
        return FALLEN_BEHIND, "This table waits for its game. Connect again later."
    except UNAVAILABLE:
        return FALLEN_BEHIND, "The database cannot be reached. Connect again."
    return None
