"""A line in a bridge book's words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from bot.answers.suit.noticing import HANDS, SECOND, card_words, condition, covering
from bot.answers.wording import listed
from core.bridge.holding import EIGHT, Rank, rank_name
from core.bridge.suit.ending import SHOWS_OUT, Trick
from core.bridge.suit.outline import ShowOut, Stage, abridged, exceptions
from core.bridge.suit.plan import LOW, Case, Move, Swap
from core.bridge.suit.search import OutOfTime
from core.bridge.suit.study import Line, Study

_RUN_AGAIN = re.compile(r"(run the \w+), then run the")
_ROUNDS = ("a round", "two rounds", "three rounds", "four rounds", "five rounds", "six rounds")


class Telling(NamedTuple):
    words: str
    line: Line  # as far as the words go


def tell(study: Study, line: Line, target: int | None) -> Telling:
    """In a few sentences. A line with too many exceptions loses those that do least for the target."""
    plan = abridged(line.plan, lambda p: study.worth(study.following(p, line.promise), target))
    if study.ending.over:
        return Telling("The opponents have no cards left, so every card is a winner.", line)
    stage = Stage(plan, [Case(study.ending, line.promise)])
    opening = _led(_moves(stage))
    if plan.move and all(map(_kind, _named(stage))):
        opening += ", then play from the top"
    sentences = [opening, *_turns(stage)]
    if exceptions(line.plan) < 3:
        with suppress(OutOfTime):  # the remark is a courtesy: the line is whole without it
            sentences += islice(_show_outs(study, stage), 1)
    words = " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)
    return Telling(words, study.following(plan, line.promise))


def _named(stage: Stage | None) -> list[Stage]:
    """The main line, until it is to play from the top."""
    return [each for each in stage.main_line() if each.plan.move] if stage else []


def _led(moves: str) -> str:
    """As the start of a clause, which needs a verb."""
    return f"lead {moves}" if moves.startswith("low") else moves


def _moves(stage: Stage | None) -> str:
    phrases = []
    for kind, run in groupby(_named(stage), _kind):
        stages = list(run)
        if kind == "cash":
            phrases.append(f"cash the {listed([rank_name(_cards(each).lead) for each in stages])}")
        elif kind == "duck":
            phrases.append(f"duck {_ROUNDS[len(stages) - 1]}")
        else:
            phrases += [_move(each) + _swaps(each) for each in stages]
    return _RUN_AGAIN.sub(r"\1, then the", ", then ".join(phrases)) or "play from the top"


def _cards(stage: Stage) -> Move:
    """The move with the cards that are played when second hand is no trouble."""
    named = {LOW, *(stage.plan.move or ())[1:]} - {LOW}
    endings = [*stage.endings, *(case.ending for case in stage.cases)]
    ending = next((each for each in endings if named <= {*each.hands[0], *each.hands[1]}), endings[0])
    return Move(*stage.plan.lead(ending), stage.plan.third(ending, SHOWS_OUT))


def _kind(stage: Stage) -> str:
    """What moves are called that can be run together: cashing, and ducking from either hand."""
    move = stage.plan.move
    if not move or stage.plan.swaps:
        return ""
    if move.ducks:
        mirrored = replace(stage.plan, move=move._replace(side=1 - move.side))
        either = all(not all(case.ending.hands) or case.served_by(mirrored) for case in stage.cases)
        return "duck" if either else ""
    return "cash" if move.third == LOW and _wins(stage, move.lead) else ""


def _wins(stage: Stage, card: Rank) -> bool:
    return all(ending.is_winner(card) for ending in stage.endings)


def _move(stage: Stage) -> str:
    move, ending, (side, lead, third) = stage.plan.move, stage.endings[0], _cards(stage)
    assert move
    if move.ducks:
        return f"duck a round led from {HANDS[side]}"
    if lead == ending.hands[side][0] and max(lead, third) < EIGHT and third in ending.hands[1 - side][:1]:
        return f"low from {HANDS[side]}, just covering {SECOND[side]}'s card"
    if move.third != LOW:
        return f"{'low' if move.lead == LOW else f'lead the {rank_name(lead)}'} to the {rank_name(third)}"
    if _wins(stage, lead):
        return f"cash the {rank_name(lead)}"
    runs = any(ending.level(card) > ending.level(lead) for card in ending.hands[1 - side])
    return f"{'run' if runs else 'lead'} the {rank_name(lead)}"


def _swaps(stage: Stage) -> str:
    return f" ({'; '.join(_swap(stage, swap) for swap in stage.plan.swaps)})" if stage.plan.swaps else ""


def _swap(stage: Stage, swap: Swap) -> str:
    side, lead, _ = _cards(stage)
    action = "duck" if (max(lead, swap.card),) < swap.seconds[0] else f"play the {rank_name(swap.card)}"
    return f"{action} if {SECOND[side]} plays {card_words(swap.seconds, stage.groups)}"


def _turns(first: Stage | None) -> Iterator[str]:
    line = _named(first)
    for stage in line:
        earlier: set[Trick] = set()
        for turn in stage.plan.turns:
            cues = [cue for cue in turn.cues if any(map(cue.seen_in, stage.tricks))]
            if not (seen := {trick for cue in cues for trick in filter(cue.seen_in, stage.tricks)}):
                continue
            sequel = stage.leading_to(turn.plan)
            cover = covering(cues, seen - earlier)
            words = f"if {condition(cues, stage, _cards(stage), dated=len(line) > 1)}, "
            words += _sequel(stage, sequel, cover)
            if inner := "; ".join(_turns(sequel)):
                words += f" (but {inner})"
            yield f"otherwise, {words}" if seen & earlier else words
            earlier |= seen


def _sequel(stage: Stage, sequel: Stage | None, cover: str) -> str:
    moves = _moves(sequel)
    if cover and _named(sequel):
        return f"{cover}, then {moves}"
    repeated = _move(stage)
    return _led(moves.replace(repeated, f"{repeated} again", 1) if moves.startswith(repeated) else moves)


def _show_outs(study: Study, first: Stage) -> Iterator[str]:
    """The voids that call for a finesse in a direction that the main line does not take."""
    sides = {_cards(stage).side for stage in _named(first) if not _kind(stage)}
    for stage in first.main_line():
        for show_out in stage.show_outs(study.planner):
            finesse = next(filter(_is_finesse, _named(show_out.sequel)), None)
            if finesse and _cards(finesse).side not in {*sides, show_out.defender}:
                yield _marked(show_out, finesse)


def _is_finesse(stage: Stage) -> bool:
    ending, (side, lead, third) = stage.endings[0], _cards(stage)
    card = max(lead, third)
    tenace = third > lead or any(ending.level(other) > ending.level(card) for other in ending.hands[1 - side])
    return card >= EIGHT and tenace and ending.level(card) > 0 and not _wins(stage, card)


def _marked(show_out: ShowOut, finesse: Stage) -> str:
    rise = f"play the {rank_name(show_out.instead)} and " if show_out.instead else ""
    return f"if {SECOND[show_out.defender]} shows out, {rise}{_led(_move(finesse))}"
