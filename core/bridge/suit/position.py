"""The rules of play in one suit, with nothing kept of a card but what it beats.

The defenders' touching cards form groups, numbered from the lowest. A layout says how many of each group
LHO holds. One of declarer's cards is just a level: it beats the groups numbered below it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

# Declarer's two hands, and the defender who plays second to a lead from each.
HAND = LHO = 0
DUMMY = RHO = 1

NO_CARD = -1  # played by a hand that is void; it beats nothing
IMPOSSIBLE = 255  # no position has this many layouts, so a layout's number fits in a byte

Levels = tuple[int, ...]  # lowest first
Layout = tuple[int, ...]


class Defence(NamedTuple):
    """The defenders' cards, as far as declarer knows them."""

    sizes: tuple[int, ...]  # of the groups
    void: int | None = None  # the defender who has shown out


class Position(NamedTuple):
    hands: tuple[Levels, Levels]
    defence: Defence


class Reply(NamedTuple):
    """What the defenders' two cards to a trick do to their holding."""

    defence: Defence
    layouts: bytes  # for each layout before, its number afterwards, or IMPOSSIBLE
    levels: Levels  # for each level before, what it is once the empty groups are dropped


@lru_cache(maxsize=4096)
def layouts(defence: Defence) -> tuple[Layout, ...]:
    if defence.void is None:
        return tuple(product(*(range(size + 1) for size in defence.sizes)))
    return (defence.sizes if defence.void == RHO else (0,) * len(defence.sizes),)


@lru_cache(maxsize=4096)
def replies(defence: Defence, side: int) -> dict[int, dict[int, Reply]]:
    """All that the defenders may do on a lead from `side`, by second hand's card and then fourth hand's."""
    cards = (*range(len(defence.sizes)), NO_CARD)
    found: dict[int, dict[int, Reply]] = {}
    for second, fourth in product(cards, cards):
        if reply := _reply(defence, *((second, fourth) if side == HAND else (fourth, second))):
            found.setdefault(second, {})[fourth] = reply
    return found


def leads(position: Position) -> Iterator[tuple[int, int]]:
    """Each side and level that may be led."""
    return ((side, level) for side, cards in enumerate(position.hands) for level in dict.fromkeys(cards))


def thirds(cards: Levels, lead: int, second: int) -> list[int]:
    """Third hand's lowest card, and those that would head the trick. Any other only wastes a card."""
    if not cards:
        return [NO_CARD]
    beaten = max(lead, second, cards[0])
    return [cards[0], *(level for level in dict.fromkeys(cards) if level > beaten)]


def without(hands: tuple[Levels, Levels], side: int, lead: int, third: int) -> tuple[Levels, Levels]:
    leader, partner = _less(hands[side], lead), _less(hands[1 - side], third)
    return (leader, partner) if side == HAND else (partner, leader)


def relevelled(hands: tuple[Levels, Levels], levels: Levels) -> tuple[Levels, Levels]:
    return tuple([levels[level] for level in hands[HAND]]), tuple([levels[level] for level in hands[DUMMY]])


def _less(cards: Levels, card: int) -> Levels:
    if card not in cards:
        return cards
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _reply(defence: Defence, lho: int, rho: int) -> Reply | None:
    left = [size - (group == lho) - (group == rho) for group, size in enumerate(defence.sizes)]
    if min(left, default=0) < 0 or lho == rho == NO_CARD:
        return None
    void = LHO if lho == NO_CARD else RHO if rho == NO_CARD else None
    if defence.void not in (None, void):
        return None
    after = Defence(tuple(filter(None, left)), void)
    numbers = {layout: number for number, layout in enumerate(layouts(after))}
    table = bytearray()
    for layout in layouts(defence):
        held = [count - (group == lho) for group, count in enumerate(layout)]
        kept = tuple([count for count, size in zip(held, left, strict=True) if size or count])
        table.append(numbers.get(kept, IMPOSSIBLE))
    return Reply(after, bytes(table), tuple(accumulate(map(bool, left), initial=0)))
