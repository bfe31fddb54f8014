"""The body of a request or a reply: in memory while it is small, and after that in a file with no name."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Self, TypeVar

from django.conf import settings

from rules.common.sizes import KB

T = TypeVar("T")

IN_MEMORY = 512 * KB


class Spool:
    """A body, which is written to its end and then read from its start."""

    def __init__(self) -> None:
        # The system's folder for temporary files is often itself in memory.
        self.file = SpooledTemporaryFile(IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self.size = 0
        self.unread = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # On a full disk, closing tries again to write what wouldn't fit.
        with suppress(OSError):
            self.file.close()

    async def write(self, data: bytes) -> None:
        def append() -> None:
            self.file.write(data)
            # A full disk has to show now, and not once the reply has begun.
            self.file.flush()

        self.size += len(data)
        self.unread = self.size
        await self._run(append)

    async def read(self) -> bytes:
        """The next piece. A body that stayed in memory comes whole."""

        def piece() -> bytes:
            self.file.seek(self.size - self.unread)
            return self.file.read(IN_MEMORY)

        data = await self._run(piece)
        self.unread -= len(data)
        if not self.unread:
            # An event stream stays open for hours after its body has been read.
            await self._run(partial(self.file.truncate, 0))
        return data

    async def _run(self, work: Callable[[], T]) -> T:
        # A slow disk must not stop every stream.
        return await asyncio.to_thread(work) if self.size > IN_MEMORY else work()
