"""A position with its cards named, so that a line can be told and followed."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from core.bridge.holding import Cards, Holding, Rank
from core.bridge.suit.position import NO_CARD, Defence, Position, Reply, replies, thirds

Group = Cards  # equal cards of the defenders, named by all that it held at first
SHOWS_OUT: Group = ()
VOID: Rank = -1  # what declarer plays from a hand with no cards


class Ending(NamedTuple):
    hands: tuple[Cards, Cards]  # HAND, then DUMMY
    groups: tuple[Group, ...]
    defence: Defence

    @property
    def position(self) -> Position:
        hand, dummy = (tuple(map(self.level, cards)) for cards in self.hands)
        return Position((hand, dummy), self.defence)

    @property
    def rounds(self) -> int:
        return max(map(len, self.hands))

    @property
    def over(self) -> bool:
        """Whether one side has no cards left."""
        return not self.groups or not any(self.hands)

    def level(self, card: Rank) -> int:
        return NO_CARD if card == VOID else bisect(self.groups, (card,))

    def is_winner(self, card: Rank) -> bool:
        return self.level(card) == len(self.groups)

    def seconds(self, side: int) -> list[Group]:
        """What second hand may play on a lead from `side`: lowest first, and showing out last."""
        return [self.group(number) for number in replies(self.defence, side)]

    def thirds(self, side: int, lead: Rank, second: Group) -> list[Rank]:
        """Third hand's sensible cards, lowest first; of equals, the lowest."""
        cards = self.hands[1 - side]
        levels = tuple(map(self.level, cards))
        wanted = thirds(levels, self.level(lead), self.number(second))
        return [cards[levels.index(level)] for level in wanted] if cards else [VOID]

    def group(self, number: int) -> Group:
        return SHOWS_OUT if number == NO_CARD else self.groups[number]

    def number(self, group: Group) -> int:
        return self.groups.index(group) if group else NO_CARD


class Trick(NamedTuple):
    side: int
    lead: Rank
    second: Group
    third: Rank
    fourth: Group
    lost: bool
    reply: Reply
    after: Ending

    def shows_void(self, before: Ending) -> bool:
        """Whether a defender is the first to show out."""
        return self.after.defence.void != before.defence.void


def opening(holding: Holding) -> Ending:
    """The ending before a card is played. Cards are equals if only played cards lie between them."""
    ours = sorted(holding.hand + holding.dummy)
    groups = tuple(tuple(cards) for _, cards in groupby(holding.missing, lambda card: bisect(ours, card)))
    return Ending((holding.hand, holding.dummy), groups, Defence(tuple(map(len, groups))))


@lru_cache(maxsize=2**14)
def tricks(ending: Ending, side: int, lead: Rank, second: Group, third: Rank) -> list[Trick]:
    """Every way that fourth hand may complete the trick: lowest first, and showing out last."""
    hand, dummy = (tuple([card for card in cards if card not in (lead, third)]) for cards in ending.hands)
    return list(_completions(ending, (hand, dummy), side, lead, second, third))


def _completions(
    ending: Ending, hands: tuple[Cards, Cards], side: int, lead: Rank, second: Group, third: Rank
) -> Iterator[Trick]:
    for number, reply in replies(ending.defence, side)[ending.number(second)].items():
        fourth = ending.group(number)
        lost = (max(lead, third),) < max(second, fourth)
        left = tuple([g for n, g in enumerate(ending.groups) if reply.levels[n + 1] > reply.levels[n]])
        yield Trick(side, lead, second, third, fourth, lost, reply, Ending(hands, left, reply.defence))
