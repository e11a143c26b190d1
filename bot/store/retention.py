"""What is deleted: on a user's word, or with age."""

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.tables import hands, history, questions, threads, uploads
from bot.store.uploads import KEPT_SECONDS

IDLE_SECONDS = 90 * 24 * 3600
_BATCH = 2000  # small enough that a save never waits long behind a sweep

_SAVED = exists().where(hands.c.token == questions.c.token)
_IN_HISTORY = exists().where(history.c.token == questions.c.token)
_IN_THREAD = exists().where(threads.c.token == questions.c.token)


async def sweep(database: Database) -> None:
    """Delete old uploads, and idle questions that no history, saved hand or thread keeps."""
    now = database.now()
    async with database.write() as db:
        await db.execute(delete(uploads).where(uploads.c.uploaded_at <= now - KEPT_SECONDS))
    idle = questions.c.used_at < now - IDLE_SECONDS
    expired: ColumnElement[bool] = idle & ~_SAVED & ~_IN_HISTORY & ~_IN_THREAD
    while True:
        async with database.read(patient=True) as db:
            tokens = (await db.scalars(select(questions.c.token).where(expired).limit(_BATCH))).all()
        if not tokens:
            break
        async with database.write() as db:
            await db.execute(delete(questions).where(questions.c.token.in_(tokens), expired))
    await database.scrub()


async def erase(db: AsyncConnection, user: int) -> None:
    """Everything of a user's. A hand that someone else has saved stays theirs, with no trace of who asked."""
    theirs = select(questions.c.token).where(questions.c.owner == user)
    await db.execute(delete(hands).where(hands.c.owner == user))
    await db.execute(delete(uploads).where(uploads.c.owner == user))
    await db.execute(delete(history).where(history.c.owner == user))
    await db.execute(delete(threads).where(threads.c.token.in_(theirs)))
    await db.execute(delete(questions).where(questions.c.owner == user, ~_SAVED, ~_IN_HISTORY))
    await db.execute(update(questions).where(questions.c.owner == user).values(owner=None))
