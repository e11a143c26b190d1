"""What declarer may notice in a trick, and change course for."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from core.bridge.holding import ACE, NINE, RANKS, Rank
from core.bridge.suit.ending import Group, Trick

TrickSet = int  # a bit for each trick of a list

QUIET = 9  # added for a low card: what usually happens belongs in the main line


class Span(NamedTuple):
    """The defenders' cards from `low` to `high`."""

    low: Rank = RANKS[0]
    high: Rank = ACE

    def covers(self, group: Group) -> bool:
        return bool(group) and self.low <= group[0] <= self.high


class Cue(NamedTuple):
    """Every part that is given must hold."""

    lost: bool | None = None
    either: Span | None = None
    second: Span | None = None
    fourth: Span | None = None

    def seen_in(self, trick: Trick) -> bool:
        return (
            self.lost in (None, trick.lost)
            and (not self.either or self.either.covers(trick.second) or self.either.covers(trick.fourth))
            and (not self.second or self.second.covers(trick.second))
            and (not self.fourth or self.fourth.covers(trick.fourth))
        )


class Sighting(NamedTuple):
    """A cue, how much it adds to the telling, and the tricks in which it is seen."""

    length: float
    cue: Cue
    tricks: TrickSet


def sightings(played: Sequence[Trick], groups: Sequence[Group]) -> list[Sighting]:
    """The shortest cue for each set of the tricks that one cue can pick out, shortest first."""
    found: dict[TrickSet, Sighting] = {}
    for sighting in sorted(_sightings(played, groups), key=lambda sighting: sighting.length):
        found.setdefault(sighting.tricks, sighting)
    return [sighting for tricks, sighting in found.items() if tricks]


def _sightings(played: Sequence[Trick], groups: Sequence[Group]) -> Iterator[Sighting]:
    def sighted(length: float, cue: Cue) -> Sighting:
        return Sighting(length, cue, sum(1 << n for n, trick in enumerate(played) if cue.seen_in(trick)))

    spans = list(_spans(groups))
    results = [sighted(6, Cue(lost=lost)) for lost in (False, True)]
    seconds = [sighted(length, Cue(second=span)) for length, span in spans]
    fourths = [sighted(length, Cue(fourth=span)) for length, span in spans]
    yield from (*results, *seconds, *fourths)
    yield from (sighted(length + 1, Cue(either=span)) for length, span in spans if span.low > RANKS[0])
    uncovered = sighted(-3, Cue(second=Span(high=max(played[0].lead, played[0].third))))  # "the jack holds"
    for first, other in (*product([uncovered], results), *product(seconds, results + fourths)):
        length = first.length + other.length + (0 if first is uncovered else 4)
        yield Sighting(length, other.cue._replace(second=first.cue.second), first.tricks & other.tricks)


def _spans(groups: Sequence[Group]) -> Iterator[tuple[float, Span]]:
    """One group, or all from one upwards or downwards. Honours are easier to watch for than spots."""
    for number, group in enumerate(groups):
        length = 0 if group[-1] >= NINE else 6
        yield length + QUIET * (number == 0), Span(group[0] if number else RANKS[0], group[-1])
        if 0 < number < len(groups) - 1:
            yield length + 2, Span(low=group[0])
            yield QUIET + 4, Span(high=group[-1])
