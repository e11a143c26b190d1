"""Files of many hands, kept for a day so that their menus work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.question import Value
from bot.store.questions import new_token
from bot.store.tables import uploads

KEPT_SECONDS = 23 * 3600  # with the hourly sweep, never more than a day
MOST_UPLOADS = 5


@dataclass(frozen=True)
class Upload:
    owner: int
    options: Mapping[str, Value]
    packed: bytes = field(repr=False)
    token: str = field(default_factory=new_token)


async def add(db: AsyncConnection, upload: Upload, now: int) -> None:
    """A user's oldest makes way."""
    own = uploads.c.owner == upload.owner
    latest = select(uploads.c.token).where(own).order_by(uploads.c.uploaded_at.desc()).limit(MOST_UPLOADS - 1)
    await db.execute(delete(uploads).where(own, uploads.c.token.not_in(latest)))
    row = {**vars(upload), "options": json.dumps(upload.options), "uploaded_at": now}
    await db.execute(insert(uploads).values(row))


async def find(db: AsyncConnection, token: str, owner: int, now: int) -> Upload | None:
    fresh = uploads.c.uploaded_at > now - KEPT_SECONDS
    row = (
        await db.execute(select(uploads).where(uploads.c.token == token, uploads.c.owner == owner, fresh))
    ).first()
    return Upload(owner, json.loads(row.options), row.packed, token) if row else None
