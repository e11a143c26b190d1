"""A plan laid out for telling: stage by stage, and cut down to a few exceptions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from core.bridge.holding import Rank
from core.bridge.suit.ending import SHOWS_OUT, Ending, Group, Trick, tricks
from core.bridge.suit.moves import sound_thirds
from core.bridge.suit.outcomes import before
from core.bridge.suit.plan import FROM_THE_TOP, Case, Plan, outcome
from core.bridge.suit.planner import Planner

MOST_EXCEPTIONS = 4  # that a few sentences can hold


class ShowOut(NamedTuple):
    """A defender's void that calls for a change of plan."""

    defender: int
    instead: Rank | None  # third hand's card, if that changes too
    sequel: "Stage"


@dataclass(frozen=True)
class Stage:
    """One move of a plan, with the cases in which it is made and the promise is still alive."""

    plan: Plan
    cases: Sequence[Case]
    round: int = 1

    @cached_property
    def endings(self) -> list[Ending]:
        """Those by which the move is named, the quietest first: where playing from the top would not do."""
        return [case.ending for case in self.cases if not case.served_by(FROM_THE_TOP)] or [
            self.cases[0].ending
        ]

    @property
    def groups(self) -> list[Group]:
        return sorted({group for case in self.cases for group in case.ending.groups})

    @cached_property
    def tricks(self) -> dict[Trick, Case]:
        """Those on which nobody new shows out and the promise lives on, with what each leaves."""
        played = [
            (trick, case.after(trick))
            for case in self.cases
            for trick in self.plan.tricks(case.ending)
            if not trick.shows_void(case.ending)
        ]
        return {trick: case for trick, case in played if case.promise.forbidden}

    def leading_to(self, plan: Plan) -> "Stage | None":
        """The next stage, on the main line or after a turn, if it can come about."""
        cases = [
            case
            for trick, case in self.tricks.items()
            if self.plan.after(trick) is plan and not case.ending.over and plan.in_force(case.ending) is plan
        ]
        return Stage(plan, list(dict.fromkeys(cases)), self.round + 1) if cases else None

    def main_line(self) -> Iterator["Stage"]:
        """This stage and those that follow if no turn is taken, on into the play from the top."""
        yield self
        if following := self.leading_to(self.plan.then or FROM_THE_TOP):
            yield from following.main_line()

    def show_outs(self, planner: Planner) -> Iterator[ShowOut]:
        """The voids that may show on this trick, where playing on regardless would break the promise."""
        case = self.cases[0]
        for trick in self.plan.tricks(case.ending):
            if trick.shows_void(case.ending):
                regardless = outcome(self.plan.then or FROM_THE_TOP, trick.after)
                if not case.promise.kept_by(before(regardless, trick.reply, trick.lost)):
                    yield self._show_out(planner, case, trick)

    def _show_out(self, planner: Planner, case: Case, trick: Trick) -> ShowOut:
        instead = None
        if not trick.second:
            sound = sound_thirds(*case, trick.side, trick.lead, SHOWS_OUT)
            if case.ending.level(trick.third) not in map(case.ending.level, sound):
                instead = sound[-1]
                trick = tricks(case.ending, trick.side, trick.lead, SHOWS_OUT, instead)[0]
        after = case.after(trick)
        sequel = Stage(planner.simplest(*after).plan, [after], self.round + 1)
        return ShowOut(1 - trick.side if trick.second else trick.side, instead, sequel)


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
