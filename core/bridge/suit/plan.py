"""A line as a player remembers it: a move, what comes next, and a few exceptions."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from core.bridge.holding import Cards, Rank
from core.bridge.suit.ending import VOID, Ending, Group, Trick, tricks
from core.bridge.suit.outcomes import Outcome, before, frontier
from core.bridge.suit.position import DUMMY, HAND

LOW: Rank = 0  # whichever card is lowest


class Move(NamedTuple):
    """A lead, and the card meant for third hand. With both LOW it is a duck."""

    side: int
    lead: Rank
    third: Rank

    @property
    def ducks(self) -> bool:
        return self.lead == self.third == LOW


class Cue(NamedTuple):
    """Something to notice in a trick. Every part that is given must hold."""

    lost: bool | None = None
    either: Group | None = None
    second: Group | None = None
    fourth: Group | None = None

    def seen_in(self, trick: Trick) -> bool:
        return (
            self.lost in (None, trick.lost)
            and self.either in (None, trick.second, trick.fourth)
            and self.second in (None, trick.second)
            and self.fourth in (None, trick.fourth)
        )


@dataclass(frozen=True, eq=False)
class Plan:
    """With no move, it is to play from the top until the end."""

    move: Move | None = None
    then: "Plan | None" = None
    swaps: tuple[tuple[Group, Rank], ...] = ()  # third hand's card, if second hand plays this
    turns: tuple[tuple[Cue, "Plan"], ...] = ()  # the first whose cue is seen replaces `then`
    usual: Trick | None = None  # the trick for which `then` was made

    def move_in(self, ending: Ending) -> Move:
        return self.move if self.move and ending.hands[self.move.side] else _from_the_top(ending)

    def lead(self, ending: Ending) -> tuple[int, Rank]:
        """The side that leads, and its card. One that has gone is replaced by the next below it."""
        move = self.move_in(ending)
        return move.side, _nearest(ending, ending.hands[move.side], move.lead)

    def third(self, ending: Ending, second: Group) -> Rank:
        """The card meant, unless second hand beats it: then the cheapest cover, or else the lowest card."""
        side, lead = self.lead(ending)
        options = ending.thirds(side, lead, second)
        if (swap := dict(self.swaps).get(second)) is not None:
            return _nearest(ending, tuple(options), swap)
        move = self.move_in(ending)
        if move.ducks or options == [VOID]:
            return options[0]
        meant = _nearest(ending, tuple(options), move.third)
        if (max(lead, meant),) > second:
            return meant
        return next((card for card in options if (card,) > second), options[0])

    def after(self, trick: Trick) -> "Plan":
        return next((plan for cue, plan in self.turns if cue.seen_in(trick)), self.then or FROM_THE_TOP)


FROM_THE_TOP = Plan()


@lru_cache(maxsize=2**15)
def outcome(plan: Plan, ending: Ending) -> Outcome:
    """What following the plan loses. When a defender shows out, declarer knows all and plays double dummy."""
    if ending.over:
        return 0
    side, lead = plan.lead(ending)
    worst = 0
    for second in ending.seconds(side):
        if not second and ending.defence.void is None:
            options = ending.thirds(side, lead, second)
            worst |= reduce(
                and_, (double_dummy(tricks(ending, side, lead, second, card)[0]) for card in options)
            )
        else:
            played = tricks(ending, side, lead, second, plan.third(ending, second))
            worst |= reduce(or_, [_following(plan, ending, trick) for trick in played])
    return worst


def double_dummy(trick: Trick) -> Outcome:
    """For a trick on which a defender has shown out."""
    return before(frontier(trick.after.position)[0], trick.reply, trick.lost)


def _following(plan: Plan, ending: Ending, trick: Trick) -> Outcome:
    if trick.after.defence.void != ending.defence.void:
        return double_dummy(trick)
    return before(outcome(plan.after(trick), trick.after), trick.reply, trick.lost)


def _from_the_top(ending: Ending) -> Move:
    """The highest card; of equals in both hands, the one in the shorter."""
    side = max(
        (side for side in (HAND, DUMMY) if ending.hands[side]),
        key=lambda side: (
            ending.level(ending.hands[side][-1]),
            -len(ending.hands[side]),
            ending.hands[side][-1],
        ),
    )
    return Move(side, ending.hands[side][-1], LOW)


def _nearest(ending: Ending, cards: Cards, wanted: Rank) -> Rank:
    """The card wanted or its equal; failing that the next below, or the lowest."""
    if wanted == LOW or wanted in cards:
        return wanted or cards[0]
    level = ending.level(wanted)
    return next((card for card in reversed(cards) if ending.level(card) <= level), cards[0])
