"""Whole stores: backing up, restoring, and moving from SQLite to PostgreSQL."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, insert, select, text

from bot.store.connect import parse_location, sqlite_path
from bot.store.database import Database
from bot.store.snapshot import snapshot, whole_or_absent
from bot.store.tables import metadata
from core.errors import InputError

_BATCH = 1000


async def back_up(location: str, target: Path) -> None:
    """Write the store, as it stands at one moment, to a new SQLite file."""
    if target.exists():
        raise InputError(f"{target} already exists. Name a new file.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}.")
    if path := sqlite_path(parse_location(location)):
        await asyncio.to_thread(snapshot, _existing(path), target)
    else:
        with whole_or_absent(target) as draft:
            await _copy(location, str(draft))


async def restore(source: Path, location: str) -> Path | None:
    """Fill the store from a SQLite file, which is left as it is. Returns where the old store went, if any."""
    path = sqlite_path(parse_location(location))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path and path.parent) as scratch:
        checked = Path(scratch, "restored.db")
        await asyncio.to_thread(snapshot, _existing(source), checked)
        if path is None:
            await _copy(str(checked), location)
            return None
        database = Database(str(checked))
        try:
            await database.open()  # refuses what is not a store that this release can read
        finally:
            await database.close()
        _require_unused(path)
        aside = _set_aside(path)
        checked.replace(path)
        return aside


def _existing(path: Path) -> Path:
    if not path.is_file() or not path.stat().st_size:
        raise InputError(f"There is no database at {path}.")
    return path


def _require_unused(path: Path) -> None:
    """In WAL mode every open connection holds a lock, which is seen from other users and containers too."""
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as db:
            db.execute("PRAGMA locking_mode=EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # any other trouble is what a restore is for
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise InputError("The bot or a console is using this store. Stop it, then restore.") from None


def _set_aside(path: Path) -> Path | None:
    aside = path.with_name(f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    Path(f"{path}-shm").unlink(missing_ok=True)  # only an index, which SQLite rebuilds
    for suffix in ("-wal", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside if aside.exists() else None


async def _copy(from_location: str, to_location: str) -> None:
    """Every row or none, into an empty store."""
    source, target = Database(from_location), Database(to_location)
    try:
        async with source.read(patient=True) as reading, target.write(patient=True) as writing:
            for table in metadata.sorted_tables:
                if await writing.scalar(select(func.count()).select_from(table)):
                    raise InputError("That database already holds Kibitz's data. Restore into an empty one.")
                async for batch in (await reading.stream(select(table))).mappings().partitions(_BATCH):
                    await writing.execute(insert(table), [dict(row) for row in batch])
            if writing.dialect.name == "postgresql":
                await writing.execute(
                    text("SELECT setval(pg_get_serial_sequence('history', 'id'), max(id)) FROM history")
                )
    finally:
        await source.close()
        await target.close()
