"""The best lines in one holding: for each number of tricks, and for the most on average."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm, prod

from core.bridge.holding import Holding
from core.bridge.suit.ending import opening
from core.bridge.suit.outcomes import Outcome, losers
from core.bridge.suit.plan import Plan, outcome
from core.bridge.suit.planner import Planner, Promise
from core.bridge.suit.position import layouts
from core.bridge.suit.search import Goal, best_outcomes
from core.bridge.vacant import Known

EVERY_TRICK = 0xFF


@dataclass(frozen=True)
class Line:
    """A plan, and what it takes on each layout against best defence."""

    plan: Plan
    promise: Promise
    tricks: tuple[int, ...]


class Study:
    def __init__(self, holding: Holding, known: Known, in_time: Callable[[], bool] = lambda: True) -> None:
        """A search raises OutOfTime once `in_time` is false."""
        known.require_room(missing := len(holding.missing))
        self.holding = holding
        self.ending = opening(holding)
        self.layouts = layouts(self.ending.defence)
        each = [known.layout_chance(lho, missing - lho) for lho in range(missing + 1)]
        sizes = self.ending.defence.sizes
        self.chances = [prod(map(comb, sizes, layout)) * each[sum(layout)] for layout in self.layouts]
        self.planner = Planner()
        self._in_time = in_time

    def line_for(self, target: int) -> Line:
        """The simplest line with the best chance of at least `target` tricks."""
        return self._line((1 << self.holding.rounds - target) & EVERY_TRICK)

    def matchpoint_line(self) -> Line:
        """The simplest line with the most tricks on average."""
        return self._line(EVERY_TRICK)

    def chance(self, line: Line, target: int) -> Fraction:
        made = (chance for chance, tricks in zip(self.chances, line.tricks, strict=True) if tricks >= target)
        return sum(made, Fraction(0))

    def average(self, line: Line) -> Fraction:
        return sum(
            (chance * tricks for chance, tricks in zip(self.chances, line.tricks, strict=True)), Fraction(0)
        )

    def _line(self, tricks: int) -> Line:
        scale = lcm(*(chance.denominator for chance in self.chances))
        goal = Goal([int(chance * scale) for chance in self.chances], tricks)
        best: list[Outcome] = (
            [0] if self.ending.over else best_outcomes(self.ending.position, goal, self._in_time)
        )
        promises = [Promise(goal.mask & ~each) for each in best]
        promise = min(promises, key=lambda promise: self.planner.simplest(self.ending, promise).length)
        plan = self.planner.simplest(self.ending, promise).plan
        lost = losers(outcome(plan, self.ending), len(self.layouts))
        return Line(plan, promise, tuple(self.holding.rounds - each for each in lost))
