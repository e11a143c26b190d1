"""The few lines that between them are best for every target, and for matchpoints."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import inf

from core.bridge.suit.outline import MOST_EXCEPTIONS, exceptions
from core.bridge.suit.search import OutOfTime
from core.bridge.suit.study import Line, Study

Target = int | None  # None is matchpoints: the most tricks on average

SHORT_SEARCH = 300  # steps: enough for nearly every target


@dataclass(frozen=True)
class Recommendation:
    """A line, and all the targets for which it is proved best, highest first and matchpoints last."""

    line: Line
    targets: tuple[Target, ...]


@dataclass(frozen=True)
class Advice:
    recommendations: Sequence[Recommendation]
    best: dict[Target, Fraction]  # each target that was solved, with its chance or average
    unsolved: Sequence[Target]

    def line_for(self, target: Target) -> Line | None:
        return next((each.line for each in self.recommendations if target in each.targets), None)


def advise(study: Study, tricks: Sequence[int]) -> Advice:
    """For these numbers of tricks, highest first, and for matchpoints: as many as there is time for."""
    targets: list[Target] = [*tricks, None]
    found = _solved(study, [*reversed(tricks), None])
    lines = {target: found[target] for target in targets if target in found}
    best = {target: study.worth(line, target) for target, line in lines.items()}
    served: dict[Line, list[Target]] = {}
    for target in lines:
        if target is None or (best[target] and best.get(target + 1) != 1):
            line = _fewest_to_learn(study, target, lines, list(served))
            if target and line is lines[target] and line not in (*served, lines.get(None)):
                line = _enriched(study, line, target)
            served.setdefault(line, []).append(target)
    recommendations = [_bound(study, line, targets) for line, targets in served.items()]
    return Advice(recommendations, best, [target for target in targets if target not in lines])


def _solved(study: Study, targets: Sequence[Target]) -> dict[Target, Line]:
    """Each target has a short search before any has a long one, so a hard one cannot crowd out the rest."""
    lines: dict[Target, Line] = {}
    top = study.from_the_top()
    for steps, target in product((SHORT_SEARCH, inf), targets):
        if target not in lines:
            with suppress(OutOfTime):
                sure = target and study.worth(top, target) == 1
                lines[target] = top if sure else study.best_line(target, steps)
    return lines


def _fewest_to_learn(study: Study, target: Target, lines: dict[Target, Line], told: list[Line]) -> Line:
    """A line already told, if one is as good; or the matchpoint line, if it is as good and no harder."""
    own = lines[target]
    others = [line for line in told if exceptions(line.plan) <= max(MOST_EXCEPTIONS, exceptions(own.plan))]
    if (matchpoints := lines.get(None)) and exceptions(matchpoints.plan) <= max(1, exceptions(own.plan)):
        others.append(matchpoints)
    return next((line for line in others if study.worth(line, target) == study.worth(own, target)), own)


def _enriched(study: Study, line: Line, target: int) -> Line:
    """A line as safe that throws no other trick away, if one is no harder."""
    with suppress(OutOfTime):
        richer = study.richest_line(target, SHORT_SEARCH)
        easy = exceptions(richer.plan) <= exceptions(line.plan)
        if easy and study.worth(richer, None) > study.worth(line, None):
            return richer
    return line


def _bound(study: Study, line: Line, targets: list[Target]) -> Recommendation:
    for target in targets:
        line = study.also_for(line, target)
    return Recommendation(line, tuple(targets))
