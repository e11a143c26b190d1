"""A line as a player remembers it: a move, what comes next, and a few exceptions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from core.bridge.holding import Rank
from core.bridge.suit.cues import Cue
from core.bridge.suit.ending import VOID, Ending, Group, Trick, tricks
from core.bridge.suit.outcomes import Outcome, before, frontier
from core.bridge.suit.position import IMPOSSIBLE

LOW: Rank = 0  # whichever card is lowest
COVER: Rank = 1  # for third hand: whichever card just beats second hand's


class Promise(NamedTuple):
    """The tricks that a line must not lose."""

    forbidden: Outcome

    def kept_by(self, outcome: Outcome) -> bool:
        return not outcome & self.forbidden

    def after(self, trick: Trick) -> "Promise":
        numbers = trick.reply.layouts
        limits = zip(self.forbidden.to_bytes(len(numbers), "little"), numbers, strict=True)
        left = bytes([limit >> trick.lost for limit, number in limits if number != IMPOSSIBLE])
        return Promise(int.from_bytes(left, "little"))


class Case(NamedTuple):
    """An ending, and what is promised of it."""

    ending: Ending
    promise: Promise

    def after(self, trick: Trick) -> "Case":
        return Case(trick.after, self.promise.after(trick))

    def served_by(self, plan: "Plan") -> bool:
        return not self.promise.forbidden or self.promise.kept_by(outcome(plan, self.ending))


class Move(NamedTuple):
    """A lead, and the card meant for third hand. With both LOW it is a duck."""

    side: int
    lead: Rank
    third: Rank

    @property
    def ducks(self) -> bool:
        return self.lead == self.third == LOW


class Swap(NamedTuple):
    """Third hand's card, if second hand plays one of these."""

    seconds: tuple[Group, ...]
    card: Rank


class Turn(NamedTuple):
    """Another way to go on, if one of the cues is seen."""

    cues: tuple[Cue, ...]
    plan: "Plan"


@dataclass(frozen=True, eq=False)
class Plan:
    """With no move, or once a card it names has gone with all its equals, it is to play from the top."""

    move: Move | None = None
    swaps: tuple[Swap, ...] = ()
    then: "Plan | None" = None
    turns: tuple[Turn, ...] = ()  # the first that applies replaces `then`

    def main_line(self) -> Iterator["Plan"]:
        """The plan at each move that it names, if no turn is taken."""
        if self.move:
            yield self
            yield from (self.then or FROM_THE_TOP).main_line()

    def in_force(self, ending: Ending) -> "Plan":
        if not self.move:
            return self
        side, lead, third = self.move
        playable = _held(ending, side, lead) != VOID and (
            third in (LOW, COVER) or _held(ending, 1 - side, third) != VOID
        )
        return self if playable else FROM_THE_TOP

    def lead(self, ending: Ending) -> tuple[int, Rank]:
        """The side that leads, and its card. From here on, the plan must be the one in force."""
        if self.move:
            return self.move.side, _held(ending, self.move.side, self.move.lead)
        return top_card(ending)

    def third(self, ending: Ending, second: Group) -> Rank:
        """The card meant, unless second hand beats it: then the cheapest cover, or else the lowest card."""
        side, lead = self.lead(ending)
        cards = ending.hands[1 - side]
        if not cards:
            return VOID
        for swap in self.swaps:
            if second in swap.seconds and (card := _held(ending, 1 - side, swap.card)) != VOID:
                return card
        meant = _held(ending, 1 - side, self.move.third if self.move else LOW)
        if (self.move and self.move.ducks) or (max(lead, meant),) > second:
            return meant
        return next((card for card in cards if (card,) > second), cards[0])

    def tricks(self, ending: Ending) -> list[Trick]:
        """Every way that the next trick may go, the quietest first."""
        side, lead = self.lead(ending)
        return [
            trick
            for second in ending.seconds(side)
            for trick in tricks(ending, side, lead, second, self.third(ending, second))
        ]

    def after(self, trick: Trick) -> "Plan":
        for turn in self.turns:
            if any(cue.seen_in(trick) for cue in turn.cues):
                return turn.plan
        return self.then or FROM_THE_TOP


FROM_THE_TOP = Plan()


def top_card(ending: Ending) -> tuple[int, Rank]:
    """The side and card that lead from the top. Of equals, the short hand's go first, so that none crash."""
    hands = ending.hands
    tops = [(side, cards[-1]) for side, cards in enumerate(hands) if cards]
    return max(tops, key=lambda top: (ending.level(top[1]), -len(hands[top[0]]), top[1]))


@lru_cache(maxsize=2**16)
def outcome(plan: Plan, ending: Ending) -> Outcome:
    """What following the plan loses. When a defender shows out, declarer knows all and plays double dummy."""
    if ending.over:
        return 0
    if plan.in_force(ending) is not plan:
        return outcome(FROM_THE_TOP, ending)
    side, lead = plan.lead(ending)
    worst = 0
    for second in ending.seconds(side):
        marked = not second and ending.defence.void is None
        options = ending.thirds(side, lead, second) if marked else [plan.third(ending, second)]
        worst |= reduce(and_, [_worst(plan, ending, tricks(ending, side, lead, second, c)) for c in options])
    return worst


def _worst(plan: Plan, ending: Ending, played: list[Trick]) -> Outcome:
    return reduce(or_, [before(_sequel(plan, ending, trick), trick.reply, trick.lost) for trick in played])


def _sequel(plan: Plan, ending: Ending, trick: Trick) -> Outcome:
    if trick.shows_void(ending):
        return frontier(trick.after.position)[0]
    return outcome(plan.after(trick), trick.after)


def _held(ending: Ending, side: int, wanted: Rank) -> Rank:
    """The card wanted, or else the highest of its equals in that hand, or else VOID."""
    cards = ending.hands[side]
    if wanted in cards or not cards:
        return wanted if cards else VOID
    if wanted in (LOW, COVER):
        return cards[0]
    return next((card for card in reversed(cards) if ending.level(card) == ending.level(wanted)), VOID)
