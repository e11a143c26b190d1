"""The same game as the search plays, on real cards, with no groups, no levels and no bounds."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

VOID = 0


def deals(missing, known):
    """LHO's cards and RHO's, with the chance of each such deal."""
    hands = (frozenset(cards) for n in range(len(missing) + 1) for cards in combinations(missing, n))
    every = {
        (lho, frozenset(missing) - lho): known.layout_chance(len(lho), len(missing) - len(lho))
        for lho in hands
    }
    return {deal: chance for deal, chance in every.items() if chance}


def best_results(holding, known):
    """For each strategy that no other betters, the tricks it takes on each deal, and the deal's chance."""
    chances = deals(holding.missing, known)
    results = _results((frozenset(holding.hand), frozenset(holding.dummy)), tuple(chances))
    return [list(zip(tricks, chances.values(), strict=True)) for tricks in results]


def best_chance(results, target):
    return max(sum((chance for tricks, chance in each if tricks >= target), Fraction(0)) for each in results)


def best_average(results):
    return max(sum(tricks * chance for tricks, chance in each) for each in results)


@cache
def _results(ours, possible):
    if not any(ours):
        return [(0,) * len(possible)]
    return _undominated(
        result for side in (0, 1) for lead in ours[side] for result in _after_lead(ours, possible, side, lead)
    )


def _after_lead(ours, possible, side, lead):
    def after_third(second, third):
        return _defended(after_trick(second, third, fourth) for fourth in _plays(possible, 1 - side))

    def after_trick(second, third, fourth):
        cards = (second, fourth) if side == 0 else (fourth, second)
        fitting = [deal for deal in possible if all(map(_can_play, deal, cards))]
        left = tuple((lho - {cards[0]}, rho - {cards[1]}) for lho, rho in fitting)
        won = max(lead, third) > max(cards)
        for result in _results(tuple(hand - {lead, third} for hand in ours), left) if left else [()]:
            tricks = dict(zip(fitting, result, strict=True))
            yield tuple(tricks[deal] + won if deal in tricks else 99 for deal in possible)

    return _defended(
        [result for third in ours[1 - side] or [VOID] for result in after_third(second, third)]
        for second in _plays(possible, side)
    )


def _plays(possible, defender):
    return {card for deal in possible for card in deal[defender] or [VOID]}


def _can_play(hand, card):
    return card in hand if hand else card == VOID


def _defended(choices):
    """Declarer has one choice for each defence, and on each deal the defenders pick the worst."""
    results, *others = map(_undominated, choices)
    for other in others:
        results = _undominated(tuple(map(min, a, b)) for a, b in product(results, other))
    return results


def _undominated(results):
    kept = []
    for result in sorted(set(results), reverse=True):
        if not any(all(a >= b for a, b in zip(other, result, strict=True)) for other in kept):
            kept.append(result)
    return kept
