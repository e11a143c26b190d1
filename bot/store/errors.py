"""Failures of the database, in words for users and operators."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from core.errors import KibitzError, UnavailableError

log = logging.getLogger(__name__)

_TROUBLES = {
    "SQLITE_FULL": "is full",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_LOCKED": "is locked by another program",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_NOTADB": "is damaged",
    "SQLITE_CANTOPEN": "cannot be opened",
    "SQLITE_IOERR": "cannot be read or written; its disk may be full",
    # PostgreSQL's SQLSTATE codes
    "53100": "is full",
    "25006": "is read-only",
    "55P03": "is locked by another program",
    "28": "refused Kibitz's user name or password",
    "3D000": "does not exist",
}


class StoreError(UnavailableError):
    def __init__(self, trouble: str) -> None:
        super().__init__(
            f"Kibitz's database {trouble}, so nothing was saved or changed. Odds are still answered. "
            "Try again later, or tell whoever runs this bot."
        )
        self.summary = f"The database {trouble}."


class ForeignStoreError(KibitzError):
    """The database was made by a newer Kibitz or by something else, and must not be touched."""


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from_driver = type(error).__module__.startswith("asyncpg")
        if not (from_driver or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
            raise
        cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
        failure = StoreError(_trouble(cause))
        # PostgreSQL's later lines quote the row, which may hold a user's words.
        log.error("%s (%s: %s)", failure.summary, type(cause).__name__, str(cause).partition("\n")[0])
        raise failure from None


def _trouble(error: BaseException) -> str:
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    fallback = "cannot be reached" if isinstance(error, OSError) else "is failing"
    return next((trouble for prefix, trouble in _TROUBLES.items() if code.startswith(prefix)), fallback)
