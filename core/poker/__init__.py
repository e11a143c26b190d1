"""Poker: hands, odds, equity and hand histories."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.poker.equity import Equities

__all__ = ["showdown_equity"]


def showdown_equity(hands: Sequence[str], board: str = "", dead: str = "", *, seed: int = 0) -> "Equities":
    """The equity of each hand or range, as in `showdown_equity(["AhKh", "TT+,AKo"], "Qh7h2c").equity`.

    `seed` matters only when the result is an estimate.
    """
    # Imported late, so that reading cards or a hand history does not wait for NumPy.
    from core.poker.equity import Showdown, equities

    return equities(Showdown.parse(hands, board, dead), seed)
