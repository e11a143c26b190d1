"""Equity the slow, obvious way: every deal against every board, judged by phevaluator."""

from itertools import combinations, product
from math import prod

import numpy as np
from phevaluator import evaluate_cards, evaluate_omaha_cards

from core.poker.cards import DECK


def judge(board, hand):
    """Lower is better."""
    if len(hand) == 2:
        return evaluate_cards(*board, *hand)
    return min(evaluate_omaha_cards(*board, *four) for four in combinations(hand, 4))


def brute_force(players, board=(), dead=()):
    """Rows of equity, win and tie; or None if the hands cannot be dealt."""
    totals, whole = np.zeros((3, len(players))), 0.0
    for deal in product(*(zip(player.hands, player.weights, strict=True) for player in players)):
        hands, weights = zip(*deal, strict=True)
        gone = [*board, *dead, *(card for hand in hands for card in hand)]
        if len(set(gone)) < len(gone):
            continue
        weight = float(prod(weights))
        for rest in combinations(sorted(set(DECK) - set(gone)), 5 - len(board)):
            ranks = [judge((*board, *rest), hand) for hand in hands]
            winners = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
            whole += weight
            for seat in winners:
                totals[0, seat] += weight / len(winners)
                totals[1 if len(winners) == 1 else 2, seat] += weight
    return totals / whole if whole else None
