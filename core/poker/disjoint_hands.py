"""Counts the ways to choose several hands of a range with no card in common.

A range is a graph: cards are its points, and hands join them. The counts are the coefficients of its
matching polynomial, which is hard to find in general. But unconnected parts multiply, and cards that the
range treats alike need only be counted, which brings most narrow or regular ranges within reach.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np
from numpy.typing import NDArray

_SCALE = 2**60  # weights become whole numbers, since inclusion and exclusion magnifies any rounding


class DisjointHands:
    """`weights[a, b]` is the weight of the hand of cards a and b."""

    def __init__(self, weights: NDArray[np.float64]) -> None:
        self._weights = weights
        self._parts = [_alike(weights, part) for part in _connected_parts(weights)]

    @property
    def states(self) -> int:
        """A bound on the work of counting."""
        return sum(prod(len(kind) + 1 for kind in kinds) for kinds in self._parts)

    def ways(self, most: int) -> list[Fraction]:
        """To choose 0 to `most` disjoint hands. A choice counts as the product of its weights."""
        total = [1] + [0] * most
        for kinds in self._parts:
            ways = _count_part(self._weights, kinds, most)
            total = [sum(total[k - n] * ways[n] for n in range(k + 1)) for k in range(most + 1)]
        return [Fraction(ways, _SCALE**k) for k, ways in enumerate(total)]


def _connected_parts(weights: NDArray[np.float64]) -> Iterator[list[int]]:
    left = np.flatnonzero(weights.any(axis=1)).tolist()
    while left:
        part = [left.pop()]
        for card in part:
            part += [other for other in left if weights[card, other]]
            left = [other for other in left if other not in part]
        yield part


def _alike(weights: NDArray[np.float64], cards: Sequence[int]) -> list[list[int]]:
    """Cards are of one kind if they can be swapped without changing the range."""
    kinds: list[list[int]] = []
    for card in cards:
        for kind in kinds:
            if set(np.flatnonzero(weights[card] != weights[kind[0]])) <= {card, kind[0]}:
                kind.append(card)
                break
        else:
            kinds.append([card])
    return kinds


def _count_part(weights: NDArray[np.float64], kinds: list[list[int]], most: int) -> list[int]:
    """Take one card at a time, and either leave it out or join it to a card that is left."""
    joins = [[round(weights[kind[0], other[-1]] * _SCALE) for other in kinds] for kind in kinds]

    @cache
    def ways(left: tuple[int, ...]) -> list[int]:
        if not any(left):
            return [1] + [0] * most
        first = next(kind for kind, cards in enumerate(left) if cards)
        rest = _less_one(left, first)
        total = ways(rest).copy()
        for kind, cards in enumerate(rest):
            if partners := cards * joins[first][kind]:
                for k, count in enumerate(ways(_less_one(rest, kind))[:most]):
                    total[k + 1] += partners * count
        return total

    return ways(tuple(map(len, kinds)))


def _less_one(left: tuple[int, ...], kind: int) -> tuple[int, ...]:
    return (*left[:kind], left[kind] - 1, *left[kind + 1 :])
