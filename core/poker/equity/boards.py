"""Five-card boards, reduced to what decides a showdown, and the strength of hands on them.

Only one suit can have three cards on a board. So a board is its rank pattern and the ranks it has in that suit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Self

import numpy as np

from core.poker.cards import Cards
from core.poker.equity.dealing import bits_of
from core.poker.evaluator import ALL_RANKS, CARD_BITS, best_of_subsets, flush_strengths, plain_strengths
from core.poker.patterns import Ints, best_of_one_more, joined, pattern_of, ranks_in

_SUIT_TALLY = np.array([1 << 3 * suit for _ in range(13) for suit in range(4)], np.int16)


@dataclass(frozen=True)
class Boards:
    """Boards one by one: the pattern, where the longest suit starts among the card bits, and its ranks."""

    pattern: Ints
    shift: Ints
    suited: Ints

    @classmethod
    def of(cls, board: Cards, to_come: Ints) -> Self:
        """The board so far, finished by each row of `to_come`."""
        pattern = pattern_of(to_come >> 2, pattern_of(np.array(board, np.intp) >> 2), len(board))
        bits, suits = np.full(len(to_come), bits_of(board)), _SUIT_TALLY[list(board)].sum()
        for cards in to_come.T:
            bits, suits = bits | CARD_BITS.take(cards), suits + _SUIT_TALLY.take(cards)
        shift = _longest_suit_shifts().take(suits)
        return cls(pattern, shift, bits >> shift & ALL_RANKS)

    def holdem(self, pairs: Ints, bits: Ints) -> Ints:
        """The strengths of hands given by their rank patterns and card bits, which broadcast with the boards."""
        plain = holdem_strengths().take(pairs * len(ranks_in(5)) + self.pattern)
        return np.maximum(plain, flush_strengths().take(bits >> self.shift & ALL_RANKS | self.suited))

    def omaha(self, hand: Ints) -> Ints:
        flushes = np.stack([flushes_by_board(hand, suit) for suit in range(4)])
        return np.maximum(plain_by_board(hand)[self.pattern], flushes[self.shift // 13, self.suited])


@dataclass(frozen=True)
class FlushBoards:
    """All the boards with a given number of one suit: any row of `suited` with any row of `others`."""

    length: int
    suited: Ints  # the ranks in the suit, as bits
    others: Ints  # the ranks still to come in other suits
    pattern: Ints  # by suited, then others


def flush_boards(board: Cards, suit: int, live: int, shortest: int) -> Iterator[FlushBoards]:
    """The ways to finish with at least `shortest` of a suit, of which the ranks in `live` are left."""
    ranks, to_come = np.array(board, np.intp) >> 2, 5 - len(board)
    showing = bits_of(board) >> 13 * suit & ALL_RANKS
    for drawn in range(max(shortest - showing.bit_count(), 0), to_come + 1):
        bits, drawn_ranks = _rank_sets(drawn)
        possible = bits & ~live == 0
        if possible.any():
            so_far = pattern_of(drawn_ranks[possible], pattern_of(ranks), len(board)).reshape(-1)
            rest = to_come - drawn
            pattern = joined(5 - rest, rest)[so_far]
            yield FlushBoards(showing.bit_count() + drawn, bits[possible] | showing, ranks_in(rest), pattern)


def ways_to_draw(ranks: Ints, left: Ints) -> Ints:
    """How many sets of cards have each row of ascending `ranks`, if `left[rank]` of each rank remain.

    This is the product over the ranks of C(left, drawn). Further axes of `left` carry over to the result.
    """
    shape = (len(ranks),) + (1,) * (left.ndim - 1)
    ways, orders = np.ones(shape, left.dtype), np.ones(shape, left.dtype)
    repeats = np.zeros(shape, left.dtype)
    for place, column in enumerate(ranks.T):
        if place:
            repeats = (repeats + 1) * (column == ranks[:, place - 1]).reshape(shape)
        ways, orders = ways * (left[column] - repeats), orders * (repeats + 1)
    return ways // orders


def plain_by_board(hand: Ints) -> Ints:
    """[board pattern] -> the strength of one hand without a flush."""
    if len(hand) == 2:
        return holdem_strengths()[int(pattern_of(hand >> 2))]
    pairs = pattern_of(np.array(list(combinations(hand >> 2, 2))))
    with_three = plain_strengths(5)[joined(2, 3)[pairs]].max(axis=0)
    return best_of_one_more(best_of_one_more(with_three, 3), 4)


def flushes_by_board(hand: Ints, suit: int) -> Ints:
    """[the board's ranks in a suit, as bits] -> the strength of one hand's flush in it, or 0."""
    held = [1 << (card >> 2) for card in hand.tolist() if card & 3 == suit]
    if len(hand) == 2:
        return flush_strengths()[np.arange(ALL_RANKS + 1) | sum(held)]
    table = np.zeros(ALL_RANKS + 1, np.int16)
    if len(held) < 2:
        return table
    threes = _rank_sets(3)[0]
    table[threes] = np.max([flush_strengths()[threes | a | b] for a, b in combinations(held, 2)], axis=0)
    return best_of_subsets(table)


@cache
def holdem_strengths() -> Ints:
    """[pattern of two cards, pattern of a board] -> their strength without a flush."""
    return np.ascontiguousarray(
        plain_strengths(7)[pattern_of(ranks_in(2)[:, None], np.arange(len(ranks_in(5))), 5)]
    )


@cache
def _rank_sets(size: int) -> tuple[Ints, Ints]:
    """Every choice of `size` different ranks, as bits and as rows."""
    ranks = np.array(list(combinations(range(13), size)), np.intp)
    return (1 << ranks).sum(axis=1), ranks


@cache
def _longest_suit_shifts() -> Ints:
    """[a sum of _SUIT_TALLY] -> the first card bit of the longest suit."""
    lengths = np.arange(1 << 12)[:, None] >> 3 * np.arange(4) & 7
    return 13 * np.argmax(lengths, axis=1)
