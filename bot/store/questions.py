"""Questions, each stored once under a random token, and the threads opened on them."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row, Select, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.question import Question
from bot.store.tables import questions, threads


def new_token() -> str:
    return secrets.token_urlsafe(9)


@dataclass(frozen=True)
class Stored:
    asked: Question
    owner: int | None
    line: str = ""
    title: str = ""
    keywords: str = ""
    revealed: bool = False
    token: str = field(default_factory=new_token)

    @property
    def question(self) -> Question:
        """As it is to be answered now."""
        return self.asked.but(hide=None) if self.revealed else self.asked

    @property
    def hidden(self) -> bool:
        return "hide" in self.question.options

    @property
    def size(self) -> int:
        return len(self.asked.to_json())

    @classmethod
    def from_row(cls, row: Row[Any]) -> "Stored":
        return cls(
            Question.from_json(row.body),
            row.owner,
            row.line,
            row.title,
            row.keywords,
            row.revealed,
            row.token,
        )

    def to_row(self, now: int) -> dict[str, Any]:
        columns = {name: value for name, value in vars(self).items() if name != "asked"}
        return {**columns, "body": self.asked.to_json(), "used_at": now}


async def find(db: AsyncConnection, token: str) -> Stored | None:
    return await first(db, select(questions).where(questions.c.token == token))


async def first(db: AsyncConnection, query: Select[Any]) -> Stored | None:
    row = (await db.execute(query.limit(1))).first()
    return Stored.from_row(row) if row else None


async def reveal(db: AsyncConnection, shown: Stored) -> None:
    """Lift `hide` for every button and saved copy, and let searches find what it hid."""
    described = {"line": shown.line, "title": shown.title, "keywords": shown.keywords}
    await db.execute(
        update(questions).where(questions.c.token == shown.token).values(revealed=True, **described)
    )


async def add_thread(db: AsyncConnection, token: str, server: int, thread: int) -> None:
    """A thread keeps its first hand."""
    if await find(db, token) and not await of_thread(db, thread):
        await db.execute(insert(threads).values(id=thread, server=server, token=token))


async def remove_thread(db: AsyncConnection, thread: int) -> None:
    await db.execute(delete(threads).where(threads.c.id == thread))


async def remove_threads_in(db: AsyncConnection, server: int) -> None:
    await db.execute(delete(threads).where(threads.c.server == server))


async def of_thread(db: AsyncConnection, thread: int) -> Stored | None:
    return await first(db, select(questions).join(threads).where(threads.c.id == thread))


async def threads_of(db: AsyncConnection, tokens: list[str]) -> dict[str, tuple[int, int]]:
    """The server and thread of each question that has one."""
    rows = await db.execute(select(threads).where(threads.c.token.in_(tokens)))
    return {row.token: (row.server, row.id) for row in rows}
