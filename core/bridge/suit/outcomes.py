"""What one line of play loses on every layout, and the few such outcomes that no other line betters.

An outcome is an integer with a byte for each layout, in which a bit is set for each trick lost, from the
lowest up. So `a | b` is the worse of two outcomes on every layout, which is what the defenders choose. They
cannot take more than six tricks, so a byte is enough.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import accumulate

from core.bridge.suit.position import (
    IMPOSSIBLE,
    Defence,
    Levels,
    Position,
    Reply,
    leads,
    relevelled,
    replies,
    thirds,
    without,
)

Outcome = int

_ONE_MORE_LOSER = bytes((2 * byte + 1) % 256 for byte in range(256))


def losers(outcome: Outcome, count: int) -> list[int]:
    """The tricks lost on each of `count` layouts."""
    return [byte.bit_count() for byte in outcome.to_bytes(count, "little")]


def before(outcome: Outcome, reply: Reply, lost: bool) -> Outcome:
    """An outcome as seen from the trick before. Layouts on which the reply was impossible lose nothing."""
    table = outcome.to_bytes(IMPOSSIBLE, "little")
    if lost:
        table = table.translate(_ONE_MORE_LOSER)
    return int.from_bytes(reply.layouts.translate(table + b"\0"), "little")


@lru_cache(maxsize=2**15)
def frontier(position: Position) -> list[Outcome]:
    """The outcome of every line worth considering, whatever the target and the odds."""
    if not position.defence.sizes or not any(position.hands):
        return [0]
    if position.defence.void is not None and (merged := _merged(position)) != position:
        return frontier(merged)
    return unbettered(outcome for side, lead in leads(position) for outcome in _on_lead(position, side, lead))


def continuations(
    position: Position, side: int, lead: int, second: int, third: int
) -> Iterator[list[Outcome]]:
    """For each card that fourth hand may play, the outcomes among which declarer may then choose."""
    hands: tuple[Levels, Levels] = without(position.hands, side, lead, third)
    for fourth, reply in replies(position.defence, side)[second].items():
        lost = max(lead, third) <= max(second, fourth)
        after = Position(relevelled(hands, reply.levels), reply.defence)
        yield [before(outcome, reply, lost) for outcome in frontier(after)]


def unbettered(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Without those that another equals or betters on every layout."""
    kept: list[Outcome] = []
    for outcome in sorted(set(outcomes)):  # whatever betters an outcome is a smaller number
        for other in kept:
            if other | outcome == outcome:
                break
        else:
            kept.append(outcome)
    return kept


def _on_lead(position: Position, side: int, lead: int) -> list[Outcome]:
    return _against_each(
        unbettered(
            outcome
            for third in thirds(position.hands[1 - side], lead, second)
            for outcome in _against_each(continuations(position, side, lead, second, third))
        )
        for second in replies(position.defence, side)
    )


def _against_each(choices: Iterable[list[Outcome]]) -> list[Outcome]:
    """Declarer has a choice ready for each defence, and on each layout meets the worst."""
    return reduce(_against_both, sorted(choices, key=len))


def _against_both(ones: list[Outcome], others: list[Outcome]) -> list[Outcome]:
    outcomes = [one | other for one in ones for other in others]
    return unbettered(outcomes) if len(outcomes) > 1 else outcomes


def _merged(position: Position) -> Position:
    """Once the layout is known, groups with none of declarer's cards between them are one."""
    held = {level for cards in position.hands for level in cards}
    sizes = position.defence.sizes
    levels = tuple(
        accumulate((level in held or level == len(sizes) for level in range(1, len(sizes) + 1)), initial=0)
    )
    merged = [0] * levels[-1]
    for group, size in enumerate(sizes):
        merged[levels[group]] += size
    return Position(relevelled(position.hands, levels), Defence(tuple(merged), position.defence.void))
