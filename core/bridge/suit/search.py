"""The best outcomes of the first trick, by branch and bound.

Later tricks have few unbettered outcomes, but the first may have millions, so there the odds guide the
search and prune it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from core.bridge.suit.outcomes import Outcome, continuations, unbettered
from core.bridge.suit.position import Position, leads, replies, thirds

MOST_TIES = 4  # equally good outcomes kept for each lead, so that the simplest can be told


class OutOfTime(Exception):
    """The search was stopped, and has proved nothing."""


class Goal:
    """Which lost tricks matter, and how much on each layout."""

    def __init__(self, weights: Sequence[int], tricks: int, above_all: int = 0) -> None:
        """`tricks` is a byte with the bits that count, as in an outcome. `above_all` outweighs the rest."""
        self._masks: dict[int, Outcome] = {}
        for bits, scale in ((tricks & ~above_all, 1), (above_all, 8 * sum(weights))):
            for layout, weight in enumerate(weights):
                if weight and bits:
                    self._masks[weight * scale] = self._masks.get(weight * scale, 0) | bits << 8 * layout
        self.mask: Outcome = sum(self._masks.values())

    def cost(self, outcome: Outcome) -> int:
        return sum([weight * (outcome & mask).bit_count() for weight, mask in self._masks.items()])


class _Option(NamedTuple):
    floor: Outcome  # lost however the choices are made
    choices: Sequence["_Choice"] = ()  # one for each card the defenders may play next


_Choice = list[_Option]


def best_outcomes(position: Position, goal: Goal, in_time: Callable[[], bool]) -> list[Outcome]:
    """Outcomes of least cost, within the goal's mask."""
    if not in_time():
        raise OutOfTime
    search = _Search(goal, in_time)
    options = [_lead(position, side, lead, goal.mask) for side, lead in leads(position)]
    for option in sorted(options, key=lambda option: goal.cost(option.floor)):
        search.ties_left = MOST_TIES
        search.explore(option.floor, option.choices)
    return search.best


class _Search:
    def __init__(self, goal: Goal, in_time: Callable[[], bool]) -> None:
        self.cost = goal.cost
        self.in_time = in_time
        self.best: list[Outcome] = []
        self.least = goal.cost(goal.mask)
        self.ties_left = MOST_TIES

    def explore(self, lost: Outcome, choices: Sequence[_Choice]) -> None:
        if not self.in_time():
            raise OutOfTime
        if not (narrowed := self._narrowed(lost, choices)):
            return
        lost, choices = narrowed
        if not choices:
            self._record(lost)
            return
        if self._least_cost(lost, choices) >= self.least + (self.ties_left > 0):
            return
        dearest = max(choices, key=lambda choice: self._urgency(lost, choice))
        rest = [choice for choice in choices if choice is not dearest]
        for option in sorted(dearest, key=lambda option: self.cost(lost | option.floor)):
            self.explore(lost | option.floor, [*rest, *option.choices])

    def _narrowed(self, lost: Outcome, choices: Sequence[_Choice]) -> tuple[Outcome, list[_Choice]] | None:
        """Drops options that cost too much, and adds what all the others lose. None if nothing is left."""
        if not self._promising(lost):
            return None
        waiting, still_open = list(choices), []
        while waiting:
            choice = waiting.pop()
            if any(option.floor | lost == lost and not option.choices for option in choice):
                continue
            choice = [option for option in _distinct(choice, lost) if self._promising(lost | option.floor)]
            if not choice:
                return None
            lost |= _floor(choice)
            if len(choice) == 1:
                waiting += choice[0].choices
            else:
                still_open.append(choice)
        return lost, still_open

    def _urgency(self, lost: Outcome, choice: _Choice) -> float:
        """It pays to settle first a choice that costs much on average, and has few options."""
        return sum([self.cost(option.floor & ~lost) for option in choice]) / len(choice) ** 2

    def _least_cost(self, lost: Outcome, choices: Sequence[_Choice]) -> int:
        """A bound: each choice adds its cheapest option, in tricks that no earlier choice risks."""
        total, counted = self.cost(lost), lost
        for choice in sorted(choices, key=len):
            if least := min(self.cost(option.floor & ~counted) for option in choice):
                total += least
                counted |= reduce(or_, [option.floor for option in choice])
        return total

    def _promising(self, lost: Outcome) -> bool:
        cost = self.cost(lost)
        return cost < self.least or (cost == self.least and self.ties_left > 0 and lost not in self.best)

    def _record(self, lost: Outcome) -> None:
        if (cost := self.cost(lost)) < self.least:
            self.best, self.least, self.ties_left = [], cost, MOST_TIES
        self.best.append(lost)
        self.ties_left -= 1


def _distinct(choice: _Choice, lost: Outcome) -> _Choice:
    """Given what is lost already, many final options come to the same thing, or to worse."""
    if choice[0].choices:
        return choice
    return [_Option(outcome) for outcome in unbettered(option.floor | lost for option in choice)]


def _lead(position: Position, side: int, lead: int, mask: Outcome) -> _Option:
    def third_hand(second: int) -> Iterator[_Option]:
        for third in thirds(position.hands[1 - side], lead, second):
            yield _option(
                [
                    [_Option(outcome) for outcome in unbettered(outcome & mask for outcome in outcomes)]
                    for outcomes in continuations(position, side, lead, second, third)
                ]
            )

    return _option([list(third_hand(second)) for second in replies(position.defence, side)])


def _option(choices: list[_Choice]) -> _Option:
    return _Option(reduce(or_, map(_floor, choices), 0), choices)


def _floor(choice: _Choice) -> Outcome:
    return reduce(and_, [option.floor for option in choice])
