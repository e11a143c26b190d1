"""The ways to give each player one of their hands with no card in two places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Self

import numpy as np

from core.errors import InputError, LimitError
from core.poker.cards import Cards
from core.poker.equity.tally import Floats
from core.poker.evaluator import CARD_BITS
from core.poker.patterns import Ints
from core.poker.ranges import Range

TOO_TIGHT = "Those ranges need so many of the same cards that they can hardly be dealt together. Widen some."

_MOST_SEARCH_STEPS = 400_000


@dataclass(frozen=True)
class Seat:
    """A range as arrays, with a row for each hand."""

    cards: Ints
    bits: Ints
    weights: Floats

    @classmethod
    def of(cls, player: Range, seen: Cards = ()) -> Self:
        cards = np.array(player.hands, np.intp)
        weights = np.array([weight.numerator / weight.denominator for weight in player.weights])
        return cls(cards, CARD_BITS[cards].sum(axis=1), weights).without(seen)

    def __len__(self) -> int:
        return len(self.cards)

    def without(self, cards: Cards) -> Self:
        kept = self.bits & bits_of(cards) == 0
        return type(self)(self.cards[kept], self.bits[kept], self.weights[kept])


@dataclass(frozen=True)
class Deals:
    """Deals to the seats so far: for each seat the row of its hand, then the cards used, and the weight."""

    hands: tuple[Ints, ...]
    bits: Ints
    weights: Floats

    def __len__(self) -> int:
        return len(self.bits)

    def extended(self, seat: Seat) -> "Deals":
        deal, hand = np.nonzero(self.bits[:, None] & seat.bits == 0)
        hands = (*(column[deal] for column in self.hands), hand.astype(np.int16))
        return Deals(hands, self.bits[deal] | seat.bits[hand], self.weights[deal] * seat.weights[hand])

    def in_lots(self, size: int) -> Iterator["Deals"]:
        for start in range(0, len(self), size):
            lot = slice(start, start + size)
            yield Deals(tuple(column[lot] for column in self.hands), self.bits[lot], self.weights[lot])


def bits_of(cards: Cards) -> int:
    return int(CARD_BITS[list(cards)].sum())


def all_deals(seats: Sequence[Seat], most: int) -> Deals | None:
    """Every deal, or None if some seat would take more than `most` trials."""
    deals = Deals((), np.zeros(1, np.int64), np.ones(1))
    for seat in seats:
        if len(deals) * len(seat) > most:
            return None
        deals = deals.extended(seat)
    return deals


def require_dealable(players: Sequence[Range], seats: Sequence[Seat]) -> None:
    """Refuse ranges that cannot all be dealt, naming only those that are to blame."""
    for player, seat in zip(players, seats, strict=True):
        if not seat:
            raise InputError(
                f"No hand of {player.name} can be dealt: each needs a card that is on the board, dead or in "
                "another hand. Widen the range or change those cards."
            )
    if can_deal(seats):
        return
    blamed = list(range(len(seats)))
    for place in reversed(range(len(seats))):
        if not can_deal([seats[other] for other in blamed if other != place]):
            blamed.remove(place)
    *names, last = (players[place].name for place in blamed)
    raise InputError(
        f"{', '.join(names)} and {last} cannot be dealt together: there are not enough cards to go round. "
        "Widen one of them."
    )


def can_deal(seats: Sequence[Seat]) -> bool:
    hands = sorted((seat.bits.tolist() for seat in seats), key=len)
    cards = 0
    for count, choices in enumerate(hands, 1):
        cards |= reduce(or_, choices, 0)
        if cards.bit_count() < 2 * count:
            return False
    return _Search(hands).obstacle(0, 0) is None


class _Search:
    """Deals seat by seat. A dead end reports the cards that caused it, so that only they are retried.

    Five players who each need an ace then fail at once, without trying every kicker in turn.
    """

    def __init__(self, hands: list[list[int]]) -> None:
        self.hands = hands
        self.dead_ends: dict[int, int] = {}
        self.steps = 0

    def obstacle(self, seat: int, used: int) -> int | None:
        """Some of the `used` cards, without which this seat and the later ones cannot be dealt; or None."""
        if seat == len(self.hands):
            return None
        if used in self.dead_ends:
            return self.dead_ends[used]
        self._spend(len(self.hands[seat]))
        blame = 0
        failures: list[int] = []
        for hand in self.hands[seat]:
            if hand & used or any(failure & ~(used | hand) == 0 for failure in failures):
                continue
            failure = self.obstacle(seat + 1, used | hand)
            if failure is None or not failure & hand:
                return failure
            failures.append(failure)
            blame |= failure & used
        for clash in sorted((hand & used for hand in self.hands[seat]), key=int.bit_count):
            if not clash & blame:
                blame |= clash
        self.dead_ends[used] = blame
        return blame

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_SEARCH_STEPS:
            raise LimitError(TOO_TIGHT)
