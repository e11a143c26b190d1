"""Rank patterns: the ranks of some cards, without their suits or order.

The patterns of each size are numbered from 0, so that tables can be indexed by them: there are 91 of two
cards, 6,188 of five and 50,388 of seven. A few hold five or more of a rank, and are never dealt.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]

_BITS_PER_RANK = 3 * np.arange(13)


def pattern_of(ranks: Ints, start: Ints | int = 0, size: int = 0) -> Ints:
    """The pattern of the ranks along the last axis, added to the pattern `start` of `size` cards."""
    pattern = np.asarray(start)
    for place in range(ranks.shape[-1]):
        pattern = with_one_more(size + place).take(13 * pattern + ranks[..., place])
    return pattern


@cache
def with_one_more(size: int) -> Ints:
    """[pattern of `size` cards, rank] -> the pattern with a card of that rank added."""
    return np.searchsorted(_keys(size + 1), _grown(size)).T.astype(np.int32, order="C")


@cache
def ranks_in(size: int) -> Ints:
    """[pattern] -> its `size` ranks, ascending."""
    counts = (_keys(size)[:, None] >> _BITS_PER_RANK) & 7
    return np.repeat(np.tile(np.arange(13), len(counts)), counts.ravel()).reshape(len(counts), size)


@cache
def joined(size: int, other_size: int) -> Ints:
    """[pattern of `size` cards, pattern of `other_size` cards] -> the pattern of them all."""
    first, second = np.arange(len(_keys(size))), ranks_in(other_size)
    both = np.broadcast_to(pattern_of(second, first[:, None], size), (len(first), len(second)))
    return both.astype(np.intp)


def best_of_one_more(values: Ints, size: int) -> Ints:
    """Given values by pattern of `size` cards: for each pattern one card larger, the best within it."""
    best = np.zeros((len(_keys(size + 1)), *values.shape[1:]), values.dtype)
    for larger in with_one_more(size).T:
        best[larger] = np.maximum(best[larger], values)
    return best


@cache
def _keys(size: int) -> Ints:
    """Each pattern as 13 octal digits, one count for each rank, in ascending order."""
    if size == 0:
        return np.zeros(1, np.int64)
    keys = np.sort(_grown(size - 1), axis=None)
    return keys[np.diff(keys, prepend=0) > 0]


def _grown(size: int) -> Ints:
    return (1 << _BITS_PER_RANK)[:, None] + _keys(size)
