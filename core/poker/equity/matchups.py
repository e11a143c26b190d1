"""Counts the boards on which one hold'em hand beats another, for many pairs of hands at once.

    wins(a, b) = plain(ranks of a, ranks of b) + Σ over the suits of gain(kind of a, kind of b)

`plain` counts as if there were no flushes, and `gain` is what flushes in one suit add or take away. To one
suit, a hand's kind is its ranks and which of them are in that suit. There are 338 kinds of 91 pairs of ranks.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from core.poker.cards import Cards
from core.poker.equity.boards import (
    FlushBoards,
    board_pattern,
    flush_boards,
    holdem_strengths,
    ranks_left,
    ways_to_draw,
)
from core.poker.equity.dealing import bits_of
from core.poker.evaluator import ALL_RANKS, flush_strengths
from core.poker.patterns import Ints, joined, pattern_of, ranks_in

KINDS = 338
_NEVER_BEATEN = np.int16(10_000)
_AT_ONCE = 400_000  # comparisons, so that the arrays stay in the processor's cache


@dataclass(frozen=True)
class _Kinds:
    """A row for each kind of hand, those with most cards in the suit first."""

    pair: Ints  # the pattern of its two ranks
    held: Ints  # how many of its cards are in the suit
    suited: Ints  # their ranks, as bits
    others: Ints  # [kind, rank] -> how many of its other cards have that rank

    def __getitem__(self, rows: Ints | slice) -> Self:
        return type(self)(self.pair[rows], self.held[rows], self.suited[rows], self.others[rows])


def kinds_of(hands: Ints, suit: int | None) -> Ints:
    """Each hand's kind to a suit; or, with no suit, the pattern of its ranks."""
    if suit is None:
        return pattern_of(hands >> 2)
    faces = (hands >> 2) + 13 * (hands & 3 != suit)
    kinds: Ints = _kind_numbers()[faces[:, 0], faces[:, 1]]
    return kinds


def count_matchups(first: Ints, second: Ints, suit: int | None, board: Cards, dead: Cards) -> Ints:
    """[the first's wins or the second's, kind in `first`, kind in `second`]: `gain`, or with no suit `plain`.

    The kinds must ascend. The figures for kinds that cannot be dealt together mean nothing.
    """
    gone = np.array(board + dead, np.intp)
    if suit is None:
        return _plain(first, second, board, ranks_left(gone))
    a, b = _kinds()[first], _kinds()[second]
    gains = np.zeros((2, len(first), len(second)), np.int32)
    live = ALL_RANKS & ~(bits_of(board + dead) >> 13 * suit)
    left = ranks_left(gone, suit)
    for boards in flush_boards(board, suit, live, shortest=5 - max(a.held[0], b.held[0])):
        if gains.size * boards.pattern.size < _AT_ONCE:
            gains += _gain(a, b, boards, left)
            continue
        # Where neither hand has a flush nothing changes, which leaves two blocks.
        rows, columns = (np.count_nonzero(kinds.held + boards.length >= 5) for kinds in (a, b))
        if rows:
            gains[:, :rows] += _gain(a[:rows], b, boards, left)
        if columns and rows < len(first):
            gains[:, rows:, :columns] += _gain(a[rows:], b[:columns], boards, left)
    return gains


def _plain(first: Ints, second: Ints, board: Cards, left: Ints) -> Ints:
    to_come = 5 - len(board)
    patterns = joined(len(board), to_come)[board_pattern(board)]
    a, b = (holdem_strengths()[pairs[:, None], patterns].T for pairs in (first, second))
    # The cards that are left depend only on the four ranks in the two hands.
    fours, four = np.unique(joined(2, 2)[first[:, None], second], return_inverse=True)
    taken = (ranks_in(4)[fours] == np.arange(13)[:, None, None]).sum(axis=2)
    left = (left[:, None] - taken).astype(np.int16)
    wins = np.zeros((2, len(first), len(second)), np.int32)
    for lot in _lots(len(patterns), four.size):
        ways = ways_to_draw(to_come, left, lot).take(four, axis=1)
        wins[0] += (ways * (a[lot, :, None] > b[lot, None])).sum(axis=0, dtype=np.int32)
        wins[1] += (ways * (a[lot, :, None] < b[lot, None])).sum(axis=0, dtype=np.int32)
    return wins


def _gain(a: _Kinds, b: _Kinds, boards: FlushBoards, left: Ints) -> Ints:
    gains = np.zeros((2, len(a.pair), len(b.pair)), np.int32)
    left = left[:, None, None] - a.others.T[:, :, None] - b.others.T[:, None]
    for others in _lots(boards.pattern.shape[1], len(boards.suited) * gains[0].size):
        (a_plain, a_true), (b_plain, b_true) = _strengths(a, boards, others), _strengths(b, boards, others)
        change = _wins(a_true, b_true) - _wins(a_plain, b_plain)
        gains += (change * ways_to_draw(boards.others, left, others).astype(np.int32)).sum(axis=1)
    return gains


def _strengths(kinds: _Kinds, boards: FlushBoards, others: slice) -> tuple[Ints, Ints]:
    """[suited, others, kind], without and with flushes; 0 where the hand and the board share a card."""
    plain = holdem_strengths().T[boards.pattern[:, others, None], kinds.pair]
    suited = boards.suited[:, None, None]
    possible = suited & kinds.suited == 0
    return plain * possible, np.maximum(plain, flush_strengths()[suited | kinds.suited]) * possible


def _wins(a: Ints, b: Ints) -> Ints:
    """[a's wins or b's, others, a's kind, b's kind], summed over the suited ranks."""
    a_to_beat, b_to_beat = np.where(a, a, _NEVER_BEATEN), np.where(b, b, _NEVER_BEATEN)
    wins = np.zeros((2, *a.shape[1:], b.shape[2]), np.int16)
    for lot in _lots(len(a), wins[0].size, most=255):  # bytes add up fastest, and hold 255
        wins[0] += (a[lot, :, :, None] > b_to_beat[lot, :, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
        wins[1] += (a_to_beat[lot, :, :, None] < b[lot, :, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return wins


def _lots(rows: int, row_size: int, most: int = _AT_ONCE) -> list[slice]:
    size = min(max(_AT_ONCE // row_size, 1), most)
    return [slice(start, start + size) for start in range(0, rows, size)]


@cache
def _faces() -> Ints:
    """[kind] -> its two faces. A face is a rank in the suit, or 13 more than a rank in another suit."""
    pairs = [(a, b) for a, b in combinations_with_replacement(range(26), 2) if a != b or a >= 13]
    return np.array(sorted(pairs, key=lambda pair: (pair[0] >= 13, pair[1] >= 13)))


@cache
def _kind_numbers() -> Ints:
    numbers = np.zeros((26, 26), np.intp)
    a, b = _faces().T
    numbers[a, b] = numbers[b, a] = np.arange(KINDS)
    return numbers


@cache
def _kinds() -> _Kinds:
    faces = _faces()
    others = (faces[:, :, None] == np.arange(13, 26)).sum(axis=1, dtype=np.int16)
    return _Kinds(
        pattern_of(faces % 13), (faces < 13).sum(axis=1), (1 << faces).sum(axis=1) & ALL_RANKS, others
    )
