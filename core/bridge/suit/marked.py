"""The finesses that a defender's void marks, where a line played on regardless would go wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from core.bridge.holding import EIGHT, Rank
from core.bridge.suit.ending import SHOWS_OUT, Ending, Trick, tricks
from core.bridge.suit.outcomes import before, frontier
from core.bridge.suit.outline import Stage
from core.bridge.suit.plan import FROM_THE_TOP, Case, Plan, outcome
from core.bridge.suit.planner import Planner


class Marked(NamedTuple):
    void: int  # the defender who shows out
    round: int
    instead: Rank | None  # third hand's card, if that changes too


def marked_finesses(first: Stage, planner: Planner) -> Iterator[Marked]:
    """Along the main line, those in a direction in which it takes no finesse of its own."""
    usual = _finessing_sides(first)
    for stage in first.main_line():
        for case in stage.cases:
            for trick in stage.plan.tricks(case.ending):
                void = 1 - trick.side if trick.second else trick.side
                new = trick.shows_void(case.ending) and 1 - void not in usual
                if new and _goes_wrong(stage, case, trick) and _needs_finesse(stage, case, trick, planner):
                    yield Marked(void, stage.round, None if trick.second else _instead(stage))


def double_dummy_thirds(plan: Plan, ending: Ending) -> list[Rank]:
    """Third hand's best cards, if second hand is the first to show out."""
    side, lead = plan.lead(ending)
    lost = {}
    for third in ending.thirds(side, lead, SHOWS_OUT):
        played = tricks(ending, side, lead, SHOWS_OUT, third)
        lost[third] = max(before(frontier(each.after.position)[0], each.reply, each.lost) for each in played)
    return [third for third in lost if lost[third] == min(lost.values())]


def _goes_wrong(stage: Stage, case: Case, trick: Trick) -> bool:
    regardless = outcome(stage.plan.then or FROM_THE_TOP, trick.after)
    return not case.promise.kept_by(before(regardless, trick.reply, trick.lost))


def _needs_finesse(stage: Stage, case: Case, trick: Trick, planner: Planner) -> bool:
    """Whether the play after this trick, on which a defender shows out, is to finesse the other."""
    void = 1 - trick.side if trick.second else trick.side
    if not trick.second:
        third = double_dummy_thirds(stage.plan, case.ending)[0]
        trick = tricks(case.ending, trick.side, trick.lead, SHOWS_OUT, third)[0]
    after = case.after(trick)
    return 1 - void in _finessing_sides(Stage(planner.simplest(*after).plan, [after]))


def _finessing_sides(first: Stage) -> set[int]:
    return {stage.plan.lead(stage.endings[0])[0] for stage in first.named() if _finesses(stage)}


def _instead(stage: Stage) -> Rank | None:
    """A winner to rise with, if that is right in every case and the card meant is not."""
    ending = stage.cases[0].ending
    best = [double_dummy_thirds(stage.plan, case.ending) for case in stage.cases]
    if ending.level(stage.plan.third(ending, SHOWS_OUT)) in map(ending.level, best[0]):
        return None
    return next((card for card in best[0] if ending.is_winner(card) and all(card in b for b in best)), None)


def _finesses(stage: Stage) -> bool:
    ending = stage.endings[0]
    (side, lead), third = stage.plan.lead(ending), stage.plan.third(ending, ending.groups[0])
    card = max(lead, third)
    tenace = third > lead or any(ending.level(other) > ending.level(card) for other in ending.hands[1 - side])
    return card >= EIGHT and tenace and ending.level(card) > 0 and not ending.is_winner(card)
