"""The shipped table of every match-up before the flop. `python -m core.poker.equity.make_table` writes it."""

from functools import cache
from importlib.resources import files

import numpy as np

from core.poker.patterns import Ints

TABLE_FILE = "matchups.npz"


def shipped_matchups(first: Ints, second: Ints, suit: int | None) -> Ints:
    """What `count_matchups` gives with no board and no dead cards, when all suits are alike."""
    return _table("plain" if suit is None else "gain").take(first, axis=1).take(second, axis=2)


@cache
def _table(name: str) -> Ints:
    with (files("core.poker.equity") / TABLE_FILE).open("rb") as file, np.load(file) as tables:
        return np.stack([tables[name], tables[name].T])
