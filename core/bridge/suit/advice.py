"""The few lines that between them are best for every target, and for matchpoints."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from core.bridge.suit.outline import MOST_EXCEPTIONS, exceptions
from core.bridge.suit.search import OutOfTime
from core.bridge.suit.study import Line, Study

Target = int | None  # None is matchpoints: the most tricks on average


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

    def line_for(self, target: Target) -> Line:
        return next(each.line for each in self.recommendations if target in each.targets)


def advise(study: Study, tricks: Sequence[int]) -> Advice:
    """For these numbers of tricks, highest first, and for matchpoints: as many as there is time for."""
    targets: list[Target] = [*tricks, None]
    lines: dict[Target, Line] = {}
    with suppress(OutOfTime):
        for target in targets:
            sure = (line for line in lines.values() if target and study.worth(line, target) == 1)
            lines[target] = next(sure, None) or study.best_line(target)
    best = {target: study.worth(line, target) for target, line in lines.items()}
    served: dict[Line, list[Target]] = {}
    for target in lines:
        if best[target] or target is None:
            served.setdefault(_fewest_to_learn(study, target, lines, list(served)), []).append(target)
    recommendations = [_bound(study, line, targets) for line, targets in served.items()]
    return Advice(recommendations, best, [target for target in targets if target not in lines])


def _fewest_to_learn(study: Study, target: Target, lines: dict[Target, Line], told: list[Line]) -> Line:
    """A line already told, if one is as good; or the matchpoint line, if it is as good and no harder."""
    own = lines[target]
    others = [line for line in told if exceptions(line.plan) <= max(MOST_EXCEPTIONS, exceptions(own.plan))]
    if (matchpoints := lines.get(None)) and exceptions(matchpoints.plan) <= exceptions(own.plan):
        others.append(matchpoints)
    return next((line for line in others if study.worth(line, target) == study.worth(own, target)), own)


def _bound(study: Study, line: Line, targets: list[Target]) -> Recommendation:
    for target in targets:
        line = study.also_for(line, target)
    return Recommendation(line, tuple(targets))
