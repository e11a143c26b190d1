"""The first moves that can keep a promise, and how long each is to tell."""

from collections.abc import Iterator
from typing import NamedTuple

from core.bridge.holding import EIGHT, TEN, Rank
from core.bridge.suit.ending import Ending, Group, Trick, tricks
from core.bridge.suit.outcomes import before, frontier
from core.bridge.suit.plan import LOW, Move, Plan, Promise, Swap
from core.bridge.suit.position import DUMMY, HAND

# How much each thing adds to the telling. These only choose among equally good lines.
CASH, FINESSE, RUN, DUCK, ODD_MOVE, SWAP = 10, 14, 14.5, 15, 22, 30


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
                wrong[cards[0]] = (*wrong.get(cards[0], ()), second)
        if not any(next(iter(sound)) in seconds for seconds in wrong.values()):
            swaps = tuple(Swap(seconds, card) for card, seconds in wrong.items())
            yield Told(length + SWAP * len(swaps), Plan(move, swaps))


def _moves(ending: Ending, side: int, lead: Rank) -> Iterator[tuple[float, Move]]:
    """The ways to tell a lead of this card, the highest of its equals, with each card for third hand."""
    lowest, opposite = ending.hands[side][0], ending.hands[1 - side]
    low = ending.level(lead) == ending.level(lowest)
    for card in {ending.level(card): card for card in opposite}.values():
        if low and (ending.level(card), card) > (ending.level(lowest), lowest):
            could_run = any(
                own >= TEN and ending.level(own) == ending.level(card) for own in ending.hands[side]
            )
            yield (FINESSE + could_run if _worth_naming(ending, card) else ODD_MOVE), Move(side, LOW, card)
        elif ending.level(card) > ending.level(lead):
            yield ODD_MOVE, Move(side, lead, card)
    if not opposite or ending.level(opposite[0]) <= ending.level(lead):
        yield _lead_length(ending, lead, max(opposite, default=lead)), Move(side, lead, LOW)
    if low and not _worth_naming(ending, max([lowest, *opposite[:1]])):
        yield DUCK, Move(side, LOW, LOW)


def _lead_length(ending: Ending, lead: Rank, best_opposite: Rank) -> float:
    if ending.is_winner(lead):
        return CASH
    return RUN if _worth_naming(ending, lead) and (lead >= TEN or best_opposite > lead) else ODD_MOVE


def _worth_naming(ending: Ending, card: Rank) -> bool:
    return ending.is_winner(card) or (card >= EIGHT and ending.level(card) > 0)
