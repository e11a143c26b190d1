"""Chooses how to work a showdown out: by the cheapest exact count that is affordable, or else by sampling."""

from collections.abc import Sequence
from math import comb, prod

import numpy as np

from core.poker.cards import DECK, Card, Cards
from core.poker.equity.dealing import Seat, all_deals, can_deal
from core.poker.equity.heads_up import count_heads_up
from core.poker.equity.preflop import count_parts, parts_of
from core.poker.equity.runouts import count_runouts, runouts_after
from core.poker.equity.sampling import MOST_DRAWS, estimate
from core.poker.equity.showdown import Showdown
from core.poker.equity.tally import Equities, Floats

TARGET_ERROR = 0.001
NEXT_CARD_ERROR = 0.005

# What a count may cost. Before the flop that is about half a second, and after it two or three.
_MOST_PREFLOP_DEALS = 40_000
_MOST_PREFLOP_PARTS = 1_000
_MOST_PART_DEALS = 1_000_000
_MOST_SHOWDOWNS = 200_000_000
_COST_OF_A_DEAL = 5  # in showdowns
_QUICK_SHOWDOWNS = 3_000_000


def equities(showdown: Showdown, seed: int = 0) -> Equities:
    """Exact for known hands, for any two ranges, and where else affordable; otherwise within ±0.1 points."""
    order, seats = _narrowest_first(showdown)
    tally = _count(showdown, seats)
    if tally is not None:
        return Equities.of(tally, order)
    rng = np.random.default_rng(seed)
    tally, error = estimate(seats, showdown.board, showdown.seen, rng, TARGET_ERROR, MOST_DRAWS)
    return Equities.of(tally, order, error)


def next_card_equities(showdown: Showdown, seed: int = 0) -> dict[Card, Equities]:
    """On a flop or turn, the equities after each card that can come next; otherwise nothing.

    They are exact wherever `equities` is, and otherwise within ±0.5 points.
    """
    if len(showdown.board) not in (3, 4):
        return {}
    order, seats = _narrowest_first(showdown)
    cards = [card for card in DECK if card not in showdown.seen]
    runouts = runouts_after(showdown.board, showdown.seen)
    if len(seats) > 2 or _showdowns(showdown) <= _QUICK_SHOWDOWNS:
        tallies = _count_runouts(showdown, seats)
        if tallies is not None:
            by_card = {card: tallies[(runouts == card).any(axis=1)].sum(axis=0) for card in cards}
            return {card: Equities.of(tally, order) for card, tally in by_card.items() if tally[1:].any()}
    rng = np.random.default_rng(seed)
    after = {card: [seat.without((card,)) for seat in seats] for card in cards}
    return {card: _after(showdown, card, left, order, rng) for card, left in after.items() if can_deal(left)}


def is_slow(showdown: Showdown) -> bool:
    """Whether the equities, with those after each next card, may take more than a tenth of a second."""
    sizes = [len(seat) for seat in showdown.seats]
    if showdown.board:
        return _showdowns(showdown) > _QUICK_SHOWDOWNS and (len(sizes) > 2 or len(showdown.board) == 3)
    return prod(sizes) > 12 and (len(sizes) > 2 or bool(showdown.dead))


def _narrowest_first(showdown: Showdown) -> tuple[list[int], list[Seat]]:
    """The players' numbers and seats in the order in which they are cheapest to deal."""
    order = sorted(range(len(showdown.seats)), key=lambda player: len(showdown.seats[player]))
    return order, [showdown.seats[player] for player in order]


def _count(showdown: Showdown, seats: Sequence[Seat]) -> Floats | None:
    if (
        len(seats) == 2
        and showdown.hand_size == 2
        and (len(seats[1]) > 1 or not showdown.board + showdown.dead)
    ):
        return count_heads_up(seats[0], seats[1], showdown.board, showdown.dead)
    if not showdown.board:
        return _count_preflop(seats, showdown.dead)
    tallies = _count_runouts(showdown, seats)
    return None if tallies is None else tallies.sum(axis=0)


def _count_preflop(seats: Sequence[Seat], dead: Cards) -> Floats | None:
    deals = all_deals(seats, _MOST_PREFLOP_DEALS)
    if deals is None:
        return None
    parts = parts_of(seats, deals, dead)
    return count_parts(parts, dead) if len(parts) <= _MOST_PREFLOP_PARTS else None


def _count_runouts(showdown: Showdown, seats: Sequence[Seat]) -> Floats | None:
    runouts = runouts_after(showdown.board, showdown.seen)
    others = all_deals(seats[:-1], _MOST_PART_DEALS)
    if others is None or len(others) * len(seats[-1]) * (len(runouts) + _COST_OF_A_DEAL) > _MOST_SHOWDOWNS:
        return None
    return count_runouts(seats, others, showdown.board, runouts)


def _showdowns(showdown: Showdown) -> int:
    """The most that playing every deal against every run-out can cost."""
    runouts = comb(len(DECK) - len(showdown.seen), 5 - len(showdown.board))
    return prod(len(seat) for seat in showdown.seats) * (runouts + _COST_OF_A_DEAL)


def _after(
    showdown: Showdown, card: Card, seats: Sequence[Seat], order: Sequence[int], rng: np.random.Generator
) -> Equities:
    board = (*showdown.board, card)
    if len(seats) == 2:
        return Equities.of(count_heads_up(seats[0], seats[1], board, showdown.dead), order)
    tally, error = estimate(
        seats, board, (*showdown.seen, card), rng, NEXT_CARD_ERROR, MOST_DRAWS // len(DECK)
    )
    return Equities.of(tally, order, error)
