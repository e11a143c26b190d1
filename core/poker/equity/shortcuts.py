"""What a player would guess at the table when two hold'em hands are turned up."""

from fractions import Fraction
from typing import NamedTuple

from core.poker.cards import DECK, Cards, rank_of
from core.poker.evaluator import strength, strengths


class Matchup(NamedTuple):
    """A family of match-ups before the flop. The favourite, 0 or 1, is the hand that `name` starts with."""

    name: str
    favourite: int
    percent: int

    @property
    def equity(self) -> Fraction:
        return Fraction(self.percent, 100)


def usual_matchup(first: Cards, second: Cards) -> Matchup:
    ranks = [sorted(map(rank_of, hand), reverse=True) for hand in (first, second)]
    favourite = max((0, 1), key=lambda player: (len(set(ranks[player])) == 1, ranks[player]))
    (high, low), theirs = ranks[favourite], ranks[1 - favourite]
    if [high, low] == theirs:
        return Matchup("the same ranks", favourite, 50)
    name, percent = _with_a_pair(high, *theirs) if high == low else _unpaired(high, low, *theirs)
    return Matchup(name, favourite, percent)


def outs_to_lead(hand: Cards, other: Cards, board: Cards, dead: Cards) -> int | None:
    """How many next cards put `hand` ahead; None unless it is behind now."""
    if strength(hand + board) >= strength(other + board):
        return None
    live = sorted(set(DECK) - set(hand + other + board + dead))
    ours, theirs = (strengths([(*held, *board, card) for card in live]) for held in (hand, other))
    return int((ours > theirs).sum())


def _with_a_pair(pair: int, high: int, low: int) -> tuple[str, int]:
    if high == low:
        return "a pair against a lower pair", 80
    if high == pair:
        return "a pair against one of its rank and a lower card", 90
    if high < pair:
        return "a pair against two lower cards", 80
    return ("a pair against two overcards", 55) if low > pair else ("a pair against one overcard", 70)


def _unpaired(high: int, low: int, other_high: int, other_low: int) -> tuple[str, int]:
    if {high, low} & {other_high, other_low}:
        return "a hand against one that it dominates", 70
    if low > other_high:
        return "two higher cards against two lower", 65
    return "the highest card against two live cards", 60
