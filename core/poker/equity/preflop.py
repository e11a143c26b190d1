"""Counts deals before the flop without dealing the boards, of which there are up to 1,712,304.

First every board is judged as if there were no flushes, so only its rank pattern matters. Then, suit by suit,
the boards on which someone has a flush are moved to their true winners.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.poker.cards import Cards
from core.poker.equity.boards import flush_boards, flushes_by_board, plain_by_board, ways_to_draw
from core.poker.equity.dealing import Deals, Seat, bits_of
from core.poker.equity.tally import Floats, winners
from core.poker.evaluator import ALL_RANKS
from core.poker.patterns import Ints, pattern_of, ranks_in


class Part(NamedTuple):
    """One count, of the rank patterns (no `suit`) or of one suit's flushes, that stands for like deals."""

    hands: Ints
    suit: int | None
    weight: float


def parts_of(seats: Sequence[Seat], deals: Deals, dead: Cards) -> list[Part]:
    """Deals with the same ranks share one count of patterns; those alike in a suit share its flushes."""
    hands = np.stack([seat.cards[rows] for seat, rows in zip(seats, deals.hands, strict=True)], axis=1)
    if len(hands) == 1:
        return [Part(hands[0], suit, 1) for suit in (None, *range(4))]
    parts = [Part(hands[deal], None, weight) for deal, weight in _merged(hands >> 2, deals.weights)]
    for suits in _like_suits(dead):
        faces = np.concatenate([2 * (hands >> 2) + (hands & 3 == suit) for suit in suits])
        for row, weight in _merged(faces, np.tile(deals.weights, len(suits))):
            parts.append(Part(hands[row % len(hands)], suits[row // len(hands)], weight))
    return parts


def count_parts(parts: Sequence[Part], dead: Cards) -> Floats:
    tally = np.zeros(1 << len(parts[0].hands))
    for hands, suit, weight in parts:
        gone = np.concatenate([hands.ravel(), np.array(dead, np.intp)])
        tally += weight * (_by_pattern(hands, gone) if suit is None else _flush_changes(hands, gone, suit))
    return tally


def _by_pattern(hands: Ints, gone: Ints) -> Floats:
    ways = ways_to_draw(ranks_in(5), 4 - np.bincount(gone >> 2, minlength=13))
    return _tally(winners([plain_by_board(hand) for hand in hands]), ways, len(hands))


def _flush_changes(hands: Ints, gone: Ints, suit: int) -> Floats:
    changes = np.zeros(1 << len(hands))
    most_held = int((hands & 3 == suit).sum(axis=1).max())
    if hands.shape[1] > 2 and most_held < 2:  # an Omaha flush takes two cards from the hand
        return changes
    plain = [plain_by_board(hand) for hand in hands]
    flushes = [flushes_by_board(hand, suit) for hand in hands]
    plain_winners = winners(plain)
    live = ALL_RANKS & ~(bits_of(tuple(gone)) >> 13 * suit)
    left = 3 - np.bincount(gone[gone & 3 != suit] >> 2, minlength=13)
    for boards in flush_boards((), suit, live, shortest=5 - min(most_held, 2)):
        ways = np.tile(ways_to_draw(boards.others, left).astype(float), len(boards.suited))
        strengths = [
            np.maximum(without.take(boards.pattern), flush[boards.suited, None])
            for without, flush in zip(plain, flushes, strict=True)
        ]
        changes += _tally(winners(strengths), ways, len(hands))
        changes -= _tally(plain_winners.take(boards.pattern), ways, len(hands))
    return changes


def _tally(won_by: Ints, ways: Ints | Floats, seats: int) -> Floats:
    return np.bincount(won_by.ravel(), ways, 1 << seats).astype(float)


def _like_suits(dead: Cards) -> list[list[int]]:
    """The suits, grouped by which of their ranks are dead."""
    groups: dict[int, list[int]] = {}
    for suit in range(4):
        groups.setdefault(bits_of(dead) >> 13 * suit & ALL_RANKS, []).append(suit)
    return list(groups.values())


def _merged(faces: Ints, weights: Floats) -> Iterator[tuple[int, float]]:
    """One row of each kind, with the weight of all like it. `faces` is [row, seat, card], each below 26."""
    kind = np.zeros(len(faces), np.intp)
    for hand in faces.swapaxes(0, 1):
        key = (kind * 26 + hand.max(axis=1)) * 26 + hand.min(axis=1)
        _, first, kind = np.unique(key, return_index=True, return_inverse=True)
    return zip(first.tolist(), np.bincount(kind, weights).tolist(), strict=True)
