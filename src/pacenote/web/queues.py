"""The server's threads are few, so one sender's requests wait here and not in them."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from pacenote.core.errors import TooMany
from pacenote.core.language import tr


class Queues:
    """Of each key's requests, `abreast` go ahead at once, and it may have `most` in all."""

    def __init__(self, abreast: int, most: int) -> None:
        self._abreast, self._most = abreast, most
        self._turns: dict[Hashable, asyncio.Semaphore] = {}
        self._lengths: Counter[Hashable] = Counter()

    def check_room(self, key: Hashable) -> None:
        if self._lengths[key] >= self._most:
            raise TooMany(
                tr("this address has {most} requests waiting already", most=self._most), 1
            )

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        if not self._lengths[key]:
            self._turns[key] = asyncio.Semaphore(self._abreast)
        self._lengths[key] += 1
        try:
            async with self._turns[key]:
                yield
        finally:
            self._lengths[key] -= 1
            if not self._lengths[key]:
                del self._lengths[key], self._turns[key]
