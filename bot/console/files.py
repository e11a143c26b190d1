"""Writes an answer's pictures and files where the user can open them."""

import hashlib
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from bot.question import Answer

_KEPT_SECONDS = 24 * 3600


def write_files(answer: Answer) -> tuple[list[str], list[str]]:
    """The paths of its pictures, and of its other files."""
    pictures = [_write(f"{picture.name}.png", picture.png) for picture in answer.pictures]
    return pictures, [_write(file.name, file.content) for file in answer.files]


def _write(name: str, content: bytes) -> str:
    """Named after its content, so that no reply's file replaces another's."""
    stem, dot, extension = Path(name).name.partition(".")
    path = _folder() / f"{stem}-{hashlib.sha256(content).hexdigest()[:8]}{dot}{extension}"
    path.write_bytes(content)
    return str(path)


@cache
def _folder() -> Path:
    """Emptied of what is over a day old. With no home to write in, a temporary one serves."""
    folder = user_cache_path("kibitz", False) / "replies"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.touch()
    except OSError:
        return Path(tempfile.mkdtemp(prefix="kibitz-replies-"))
    for path in folder.iterdir():
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()
    return folder
