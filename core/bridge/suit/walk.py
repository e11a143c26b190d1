"""Follows a line card by card, as the defenders choose theirs."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from core.bridge.holding import Rank
from core.bridge.suit.ending import Ending, Group, Trick, tricks
from core.bridge.suit.marked import double_dummy_thirds
from core.bridge.suit.plan import Plan, Promise
from core.bridge.suit.position import IMPOSSIBLE, layouts
from core.bridge.suit.study import Line, Study


@dataclass(frozen=True)
class Walk:
    """A moment at which a defender is to play, or the play is over."""

    study: Study  # of the ending at the start of this trick
    plan: Plan
    promise: Promise
    target: int | None
    played: tuple[Trick, ...] = ()
    second: Group | None = None  # once second hand has played

    @classmethod
    def along(cls, study: Study, line: Line, target: int | None) -> Self:
        return cls(study, line.plan, line.promise, target)

    @property
    def ending(self) -> Ending:
        return self.study.ending

    @property
    def won(self) -> int:
        return sum(not trick.lost for trick in self.played)

    @property
    def lead(self) -> tuple[int, Rank]:
        """The side that leads, and its card."""
        return self.plan.lead(self.ending)

    def third(self, second: Group) -> Rank:
        if second or self.ending.defence.void is not None:
            return self.plan.third(self.ending, second)
        return double_dummy_thirds(self.plan, self.ending)[0]

    def options(self) -> list[Group]:
        """What the defender on play may play, on some layout that is still possible."""
        if self.ending.over:
            return []
        if self.second is None:
            return [second for second in self.ending.seconds(self.lead[0]) if self._completions(second)]
        return list(self._completions(self.second))

    def after(self, card: Group) -> Self:
        """The next moment, once the defender has played one of the options."""
        if self.second is None:
            return replace(self, second=card)
        trick = self._completions(self.second)[card]
        study = Study(trick.after, self._chances_after(trick), self.study.planner)
        plan, promise = self.plan.after(trick).in_force(trick.after), self.promise.after(trick)
        walk = type(self)(study, plan, promise, self.target, (*self.played, trick))
        return walk._afresh() if trick.shows_void(self.ending) or not walk._bound() else walk

    def _bound(self) -> bool:
        """Whether the line still has anything to make."""
        losing_all = bytes([(1 << self.ending.rounds) - 1 & 0xFF]) * len(self.study.chances)
        return not self.promise.kept_by(int.from_bytes(losing_all))

    def _afresh(self) -> Self:
        """With a new plan: for the target while that is in doubt, and otherwise for the most tricks."""
        line = self.study.best_line(None)
        needed = (self.target or 0) - self.won
        if 0 < needed <= self.ending.rounds:
            line = max(line, self.study.best_line(needed), key=lambda each: self.study.worth(each, needed))
        return replace(self, plan=line.plan, promise=line.promise)

    def _completions(self, second: Group) -> dict[Group, Trick]:
        played = tricks(self.ending, *self.lead, second, self.third(second))
        return {trick.fourth: trick for trick in played if any(self._chances_after(trick))}

    def _chances_after(self, trick: Trick) -> list[Fraction]:
        chances = [Fraction(0)] * len(layouts(trick.after.defence))
        for chance, number in zip(self.study.chances, trick.reply.layouts, strict=True):
            if number != IMPOSSIBLE:
                chances[number] = chance
        return chances
