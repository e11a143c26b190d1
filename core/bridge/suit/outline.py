"""A plan laid out for telling: stage by stage, and cut down to a few exceptions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from core.bridge.suit.ending import Ending, Group, Trick
from core.bridge.suit.plan import FROM_THE_TOP, Case, Plan, outcome

MOST_EXCEPTIONS = 4  # that a few sentences can hold


@dataclass(frozen=True)
class Stage:
    """One move of a plan, with every case in which it is made. Its words must be true of them all."""

    plan: Plan
    cases: Sequence[Case]
    round: int = 1

    @cached_property
    def endings(self) -> list[Ending]:
        """Those in which something is still at stake, the quietest first."""
        return [case.ending for case in self.cases if case.promise.forbidden] or [self.cases[0].ending]

    @property
    def groups(self) -> list[Group]:
        return sorted({group for case in self.cases for group in case.ending.groups})

    @cached_property
    def tricks(self) -> list[Trick]:
        """Those on which nobody shows out."""
        return list(dict.fromkeys(trick for trick, _ in self._played))

    def leading_to(self, plan: Plan) -> "Stage | None":
        """The next stage, on the main line or after a turn, if it can come about."""
        cases = [
            case.after(trick)
            for trick, case in self._played
            if self.plan.after(trick) is plan and not trick.after.over and plan.in_force(trick.after) is plan
        ]
        return Stage(plan, list(dict.fromkeys(cases)), self.round + 1) if cases else None

    def main_line(self) -> Iterator["Stage"]:
        """This stage and those that follow if no turn is taken, on into the play from the top."""
        yield self
        if following := self.leading_to(self.plan.then or FROM_THE_TOP):
            yield from following.main_line()

    def named(self) -> list["Stage"]:
        """The main line, until it is to play from the top."""
        return list(takewhile(lambda stage: stage.plan.move, self.main_line()))

    def same_from_either_hand(self) -> bool:
        """Whether a duck may be led from whichever hand the player likes."""
        move = self.plan.move
        if not move or self.plan.turns or self.plan.swaps:
            return False
        mirrored = replace(self.plan, move=move._replace(side=1 - move.side))
        endings = (case.ending for case in self.cases if all(case.ending.hands))
        return all(outcome(mirrored, ending) == outcome(self.plan, ending) for ending in endings)

    @cached_property
    def _played(self) -> list[tuple[Trick, Case]]:
        every = ((trick, case) for case in self.cases for trick in self.plan.tricks(case.ending))
        return [(trick, case) for trick, case in every if not trick.shows_void(case.ending)]


def exceptions(plan: Plan) -> int:
    """How many conditions there are to remember."""
    return sum(
        len(each.swaps) + sum(len(turn.cues) + exceptions(turn.plan) for turn in each.turns)
        for each in plan.main_line()
    )


def abridged(plan: Plan, worth: Callable[[Plan], Fraction]) -> Plan:
    """The plan with few enough exceptions, having shed those that are worth least for their length."""
    while (count := exceptions(plan)) > MOST_EXCEPTIONS:
        whole = worth(plan)
        plan = min(
            _shortened(plan), key=lambda shorter: (whole - worth(shorter)) / (count - exceptions(shorter))
        )
    return plan


def _shortened(plan: Plan) -> Iterator[Plan]:
    """Each plan that lacks one of the exceptions."""
    for n in range(len(plan.swaps)):
        yield replace(plan, swaps=plan.swaps[:n] + plan.swaps[n + 1 :])
    for n, turn in enumerate(plan.turns):
        cues = (turn._replace(cues=turn.cues[:c] + turn.cues[c + 1 :]) for c in range(len(turn.cues)))
        sequels = (turn._replace(plan=shorter) for shorter in _shortened(turn.plan))
        for other in (turn._replace(cues=()), *cues, *sequels):
            yield replace(
                plan, turns=(*plan.turns[:n], *([other] if other.cues else []), *plan.turns[n + 1 :])
            )
    if plan.then:
        yield from (replace(plan, then=shorter) for shorter in _shortened(plan.then))
