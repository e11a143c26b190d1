"""Writes questions, history and threads behind the replies, in batches."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import history, questions, tables
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.questions import Stored

MOST_UNWRITTEN = 1000
GATHER_SECONDS = 0.2  # a batch costs little more than one question does


@dataclass(frozen=True)
class _Note:
    stored: Stored
    asked_by: int | None  # whose history it goes into
    at: int


class Journal:
    """While the store is failing the latest questions wait in memory, where their buttons still find them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: list[_Note] = []
        self._threads: list[tuple[str, int, int]] = []
        self._used: set[str] = set()
        self._writing = asyncio.Lock()
        self._behind: asyncio.Task[None] | None = None

    def add(self, stored: Stored, asked_by: int | None = None) -> None:
        self._unwritten.append(_Note(stored, asked_by, self._database.now()))
        self._write_behind()

    def add_thread(self, token: str, server: int, thread: int) -> None:
        self._threads.append((token, server, thread))
        self._write_behind()

    async def find(self, token: str) -> Stored | None:
        """Counts as a use, which puts off the question's expiry."""
        stored = next((note.stored for note in self._unwritten if note.stored.token == token), None)
        if stored is None:
            async with self._database.read() as db:
                stored = await questions.find(db, token)
            if stored:
                self._used.add(token)
                self._write_behind()
        return stored

    async def flush(self) -> None:
        """Write all that has been added so far, or raise StoreError."""
        async with self._writing:
            notes, threads, used, self._used = list(self._unwritten), list(self._threads), self._used, set()
            if not (notes or threads or used):
                return
            try:
                async with self._database.write() as db:
                    await _write(db, notes, used, self._database.now())
                    for thread in threads:
                        await questions.add_thread(db, *thread)
            except StoreError:
                del self._unwritten[:-MOST_UNWRITTEN], self._threads[:-MOST_UNWRITTEN]
                raise
            del self._unwritten[: len(notes)], self._threads[: len(threads)]

    async def close(self) -> None:
        with suppress(StoreError):  # already in the log
            await self.flush()
        if self._behind:
            async with self._writing:  # so it is cancelled between writes, never in one
                self._behind.cancel()
            await asyncio.wait([self._behind])

    def _write_behind(self) -> None:
        if self._behind is None or self._behind.done():
            self._behind = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        with suppress(StoreError):  # the next question tries again
            while self._unwritten or self._threads or self._used:
                await asyncio.sleep(GATHER_SECONDS)
                await self.flush()


async def _write(db: AsyncConnection, notes: list[_Note], used: set[str], now: int) -> None:
    token = tables.questions.c.token
    by_token = {note.stored.token: note.stored for note in notes}
    present = set(await db.scalars(select(token).where(token.in_(by_token)))) if notes else set()
    if new := [stored.to_row(now) for stored in by_token.values() if stored.token not in present]:
        await db.execute(insert(tables.questions), new)
    if touched := used | present:
        await db.execute(update(tables.questions).where(token.in_(touched)).values(used_at=now))
    if asked := [(note.asked_by, note) for note in notes if note.asked_by is not None]:
        rows = [
            {"owner": by, "token": n.stored.token, "size": n.stored.size, "asked_at": n.at} for by, n in asked
        ]
        await db.execute(insert(tables.history), rows)
        await history.prune(db, {by for by, _ in asked})
