"""A checked copy of a SQLite file that may be in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.errors import InputError


def snapshot(source: Path, target: Path) -> None:
    with (
        whole_or_absent(target) as draft,
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True, timeout=30)) as original,
        closing(sqlite3.connect(draft)) as copy,
    ):
        try:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # so that the copy is a single file
            sound = copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            raise InputError(f"{source} could not be copied: {error}.") from None
        if not sound:
            raise InputError(f"{source} is damaged: it fails SQLite's integrity check.")


@contextmanager
def whole_or_absent(target: Path) -> Iterator[Path]:
    """A private file to write, which takes the target's name only if all goes well."""
    draft = target.with_name(f"{target.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
