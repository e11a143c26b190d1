"""Which text the house font can draw."""

import unicodedata
from functools import lru_cache

from bot.pictures.canvas import Canvas

_NO_CHARACTER = "\uffff"
_RIGHT_TO_LEFT = ("R", "AL")


def is_legible(text: str) -> bool:
    """Not if a letter would be an empty box, or runs from right to left, which the canvas cannot do."""
    return all(char.isascii() or _is_drawn(char) for char in text)


@lru_cache(maxsize=1024)
def _is_drawn(char: str) -> bool:
    return unicodedata.bidirectional(char) not in _RIGHT_TO_LEFT and _pixels(char) != _pixels(_NO_CHARACTER)


def _pixels(char: str) -> bytes:
    canvas = Canvas(24, 24)
    canvas.text((0, 12), char, 20)
    return canvas.image.tobytes()
