"""Estimates hold'em equities where there are too many deals to count.

Every hand is drawn from its whole range, and a deal with a clash is thrown away. (Drawing each hand from what
the earlier seats left would favour those seats.) When the ranges overlap so much that few deals would get
through, each part-deal that is still clean goes on as several copies. Every full deal is equally favoured by
that, and the error allows for it, because it is measured between families that share no ancestor.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from core.errors import LimitError
from core.poker.cards import DECK, Cards
from core.poker.equity.boards import Boards
from core.poker.equity.dealing import TOO_TIGHT, Seat
from core.poker.equity.tally import Floats, shares, winners
from core.poker.evaluator import CARD_BITS
from core.poker.patterns import Ints, pattern_of

MOST_DRAWS = 120_000_000  # hands and cards: about five seconds' worth

_Z_95 = 1.96
_BATCH = 16_384
_FAMILIES = 64  # in a batch
_FEWEST_FAMILIES = 100  # for the error to be worth stating


@dataclass(frozen=True)
class _Sample:
    """Part-deals: the row of each seat's hand, the cards used, and the family."""

    hands: tuple[Ints, ...]
    bits: Ints
    family: Ints

    @classmethod
    def fresh(cls) -> "_Sample":
        return cls((), np.zeros(_BATCH, np.int64), np.arange(_BATCH) % _FAMILIES)

    def __len__(self) -> int:
        return len(self.bits)

    def extended(self, seat: Seat, copies: int, rng: np.random.Generator) -> "_Sample":
        """Draw a hand for each copy of each deal, and keep those without a clash."""
        counts = rng.multinomial(len(self) * copies, seat.weights / seat.weights.sum())
        hand = np.arange(len(seat)).repeat(counts)
        rng.shuffle(hand)
        clean = np.flatnonzero(self.bits.repeat(copies) & seat.bits.take(hand) == 0)
        deal, hand = clean // copies, hand.take(clean)
        hands = (*(column.take(deal) for column in self.hands), hand)
        return _Sample(hands, self.bits.take(deal) | seat.bits.take(hand), self.family.take(deal))


def estimate(
    seats: Sequence[Seat], board: Cards, seen: Cards, rng: np.random.Generator, target: float, most_draws: int
) -> tuple[Floats, float]:
    """A tally and its error, after sampling until that is within `target` or the draws are used up."""
    live = np.array(sorted(set(DECK) - set(seen)))
    copies = _copies_by_seat(seats, rng)
    tally, moments, draws = np.zeros(1 << len(seats)), _Moments(len(seats)), 0
    while draws < most_draws and moments.error() > target:
        sample = _Sample.fresh()
        for seat, copied in zip(seats, copies, strict=True):
            draws += len(sample) * copied
            sample = sample.extended(seat, copied, rng)
        draws += len(sample) * 5
        families = _play(sample, seats, board, live, rng)
        tally += families.sum(axis=0)
        moments.add(families)
    if moments.families < _FEWEST_FAMILIES:
        raise LimitError(TOO_TIGHT)
    return tally, moments.error()


def _copies_by_seat(seats: Sequence[Seat], rng: np.random.Generator) -> list[int]:
    """How many copies keep a batch from dying out, judged by a trial batch that is then thrown away."""
    sample, copies = _Sample.fresh(), []
    for seat in seats:
        copies.append(max(_BATCH // max(len(sample), 16), 1))
        sample = sample.extended(seat, copies[-1], rng)
    return copies


def _play(sample: _Sample, seats: Sequence[Seat], board: Cards, live: Ints, rng: np.random.Generator) -> Ints:
    """Finish the board of each deal, and give a tally for each family."""
    used = sample.bits
    to_come = np.empty((5 - len(board), len(sample)), np.intp)
    for cards in to_come:
        cards[:] = _draw_card(used, live, rng)
        used = used | CARD_BITS.take(cards)
    boards = Boards.of(board, to_come.T)
    strengths = [
        boards.holdem(pattern_of(seat.cards >> 2).take(rows), seat.bits.take(rows))
        for seat, rows in zip(seats, sample.hands, strict=True)
    ]
    entries = (sample.family << len(seats)) + winners(strengths)
    return np.bincount(entries, minlength=_FAMILIES << len(seats)).reshape(_FAMILIES, -1)


def _draw_card(used: Ints, live: Ints, rng: np.random.Generator) -> Ints:
    """One unused card for each deal. Every deal leaves as many cards as any other, so redrawing is fair."""
    cards = live.take(rng.integers(len(live), size=len(used)))
    again = np.flatnonzero(used & CARD_BITS.take(cards) != 0)
    while len(again):
        cards[again] = redrawn = live.take(rng.integers(len(live), size=len(again)))
        again = again[used.take(again) & CARD_BITS.take(redrawn) != 0]
    return cards


class _Moments:
    """Running sums over the families, from which the error of pots won ÷ showdowns follows."""

    def __init__(self, seats: int) -> None:
        self.families = 0
        self.shares = np.column_stack([shares(seats), np.ones(1 << seats)])  # pots by seat, then showdowns
        self.sums = np.zeros(seats + 1)
        self.products = np.zeros((seats + 1, seats + 1))

    def add(self, tallies: Ints) -> None:
        totals = tallies @ self.shares
        self.families += np.count_nonzero(totals[:, -1])
        self.sums += totals.sum(axis=0)
        self.products += totals.T @ totals

    def error(self) -> float:
        if self.families < _FEWEST_FAMILIES:
            return 1.0
        showdowns = self.sums[-1]
        equity = self.sums / showdowns
        scatter = (
            self.products.diagonal() - 2 * equity * self.products[-1] + equity**2 * self.products[-1, -1]
        )
        # What never came up in n showdowns may still have a chance of 3 in n.
        return float(max(_Z_95 * sqrt(max(scatter.max(), 0)), 3) / showdowns)
