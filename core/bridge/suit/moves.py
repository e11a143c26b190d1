"""The first moves that can keep a promise, and how long each is to tell."""

from collections.abc import Iterator
from typing import NamedTuple

from core.bridge.holding import EIGHT, NINE, TEN, Rank
from core.bridge.suit.ending import Ending, Group, Trick, tricks
from core.bridge.suit.outcomes import before, frontier
from core.bridge.suit.plan import COVER, LOW, Move, Plan, Promise, Swap
from core.bridge.suit.position import DUMMY, HAND

# How much each thing adds to the telling. These only choose among equally good lines.
CASH, FINESSE, RUN, DUCK, FORCE = 10, 14, 14.5, 15, 15.5
JUST_COVER, ODD_MOVE, SWAP, OBSCURE = 21, 22, 30, 55


class Told(NamedTuple):
    length: float
    plan: Plan


def first_moves(ending: Ending, promise: Promise) -> list[Told]:
    """Plans of one move, after which the promise can still be kept, shortest first."""
    found = [
        told
        for side in (HAND, DUMMY)
        for lead in {ending.level(card): card for card in ending.hands[side]}.values()
        for told in _leading(ending, promise, side, lead)
    ]
    return sorted(found, key=lambda told: told.length)


def sound_thirds(ending: Ending, promise: Promise, side: int, lead: Rank, second: Group) -> list[Rank]:
    """Third hand's cards after which the promise can still be kept."""

    def sound(trick: Trick) -> bool:
        return any(
            promise.kept_by(before(rest, trick.reply, trick.lost)) for rest in frontier(trick.after.position)
        )

    options = ending.thirds(side, lead, second)
    return [card for card in options if all(map(sound, tricks(ending, side, lead, second, card)))]


def _leading(ending: Ending, promise: Promise, side: int, lead: Rank) -> Iterator[Told]:
    sound = {}
    for second in ending.seconds(side):
        if not (cards := sound_thirds(ending, promise, side, lead, second)):
            return
        if second or ending.defence.void is not None:
            sound[second] = cards
    for length, move in _moves(ending, side, lead):
        wrong: dict[Rank, tuple[Group, ...]] = {}
        for second, cards in sound.items():
            if ending.level(Plan(move).third(ending, second)) not in map(ending.level, cards):
                card = cards[0] if (cards[0],) > max(second, (lead,)) else LOW
                wrong[card] = (*wrong.get(card, ()), second)
        if not any(next(iter(sound)) in seconds for seconds in wrong.values()):
            swaps = tuple(Swap(seconds, card) for card, seconds in wrong.items())
            yield Told(length + SWAP * len(swaps), Plan(move, swaps))


def _moves(ending: Ending, side: int, lead: Rank) -> Iterator[tuple[float, Move]]:
    """The ways to tell a lead of this card, the highest of its equals, with each card for third hand."""
    own, opposite = ending.hands[side], ending.hands[1 - side]
    low = ending.level(lead) == ending.level(own[0])
    # With only spot cards at the bottom of both hands, it would mislead to name the one that is played.
    bottom = max([own[0], *opposite[:1]])
    spots = low and not _worth_naming(ending, bottom)
    if spots:
        yield DUCK, Move(side, LOW, LOW)
        yield JUST_COVER if ending.level(bottom) > 0 else OBSCURE, Move(side, LOW, COVER)
    for card in {ending.level(card): card for card in opposite}.values():
        if not low:
            if ending.level(card) > ending.level(lead):
                yield ODD_MOVE, Move(side, lead, card)
        elif (ending.level(card), card) <= (ending.level(own[0]), own[0]):
            continue
        elif _worth_naming(ending, card):
            could_run = any(each >= NINE and ending.level(each) == ending.level(card) for each in own)
            yield FINESSE + could_run, Move(side, LOW, card)
        elif ending.level(card) > ending.level(bottom):
            yield ODD_MOVE, Move(side, LOW, card)
    heads = not opposite or ending.level(opposite[0]) <= ending.level(lead)
    if heads and (not spots or _worth_naming(ending, lead)):
        yield _lead_length(ending, lead, max(opposite, default=lead)), Move(side, lead, LOW)


def _lead_length(ending: Ending, lead: Rank, best_opposite: Rank) -> float:
    if ending.is_winner(lead):
        return CASH
    if not _worth_naming(ending, lead):
        return ODD_MOVE
    return RUN if ending.level(best_opposite) > ending.level(lead) else FORCE if lead >= TEN else ODD_MOVE


def _worth_naming(ending: Ending, card: Rank) -> bool:
    return ending.is_winner(card) or (card >= EIGHT and ending.level(card) > 0)
