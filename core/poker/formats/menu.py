"""A hand's line in the menu of a file."""

import re

_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs♣♦♥♠])")
_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")


def label(cards: str, pot: str) -> str:
    """The hero's cards and the pot, both as the file prints them."""
    faces = " ".join(rank + suit.translate(_SYMBOLS) for rank, suit in _CARD.findall(cards)[:6])
    return " · ".join(filter(None, (faces, pot and f"pot {pot[:24]}"))) or "poker hand"
