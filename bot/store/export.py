"""All that is stored about one user."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Select, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import hands, history, questions, threads, uploads

Rows = Mapping[str, Sequence[Mapping[str, Any]]]


async def rows_of(db: AsyncConnection, user: int) -> Rows:
    asked = select(questions.c.token).where(questions.c.owner == user)
    kept = union(asked, *(select(table.c.token).where(table.c.owner == user) for table in (hands, history)))
    queries: dict[str, Select[Any]] = {
        "hands": select(hands).where(hands.c.owner == user).order_by(hands.c.key),
        "history": select(history).where(history.c.owner == user).order_by(history.c.id.desc()),
        "questions": select(questions).where(questions.c.token.in_(kept)).order_by(questions.c.used_at),
        "threads": select(threads).where(threads.c.token.in_(asked)),
        "uploads": select(uploads).where(uploads.c.owner == user),
    }
    return {
        name: [dict(row) for row in (await db.execute(query)).mappings()] for name, query in queries.items()
    }
