"""Layouts gathered into the few patterns by which a player would name them."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, groupby, product
from typing import NamedTuple

from core.bridge.holding import NINE, TEN, Cards, X
from core.bridge.suit.position import LHO, RHO, layouts
from core.bridge.suit.study import Study

MOST_PLACED = 3  # groups of honours in one description


class Pattern(NamedTuple):
    """Both defenders' cards. X is any card not named, and LHO is shown with the higher of any equals."""

    lho: Cards
    rho: Cards
    layouts: frozenset[int]


class Break(NamedTuple):
    """Every layout with this division, either way round."""

    longer: int
    shorter: int
    layouts: frozenset[int]


class Holds(NamedTuple):
    """A defender has every one of these equals, or at least one."""

    defender: int
    cards: Cards
    every: bool


class Placing(NamedTuple):
    """Every layout in which the defenders hold these honours, however the rest lie."""

    honours: tuple[Holds, ...]  # highest first
    layouts: frozenset[int]


Description = Break | Placing | Pattern


class Patterns:
    def __init__(self, study: Study) -> None:
        self._groups, self._chances = study.ending.groups, study.chances
        self._honours = [n for n, group in enumerate(self._groups) if group[0] >= (NINE if n else TEN)]
        self._missing = sum(study.ending.defence.sizes)
        self._layouts = {n: each for n, each in enumerate(layouts(study.ending.defence)) if study.chances[n]}

    def chance(self, numbers: frozenset[int]) -> Fraction:
        return sum((self._chances[number] for number in numbers), Fraction(0))

    def alike_in(self, results: Sequence[Hashable]) -> list[Pattern]:
        """All possible layouts, LHO's longest first, with just enough cards named to fix the result."""
        by_length = sorted(
            self._layouts, key=lambda n: (sum(self._layouts[n]), self._layouts[n][::-1]), reverse=True
        )
        divisions = groupby(by_length, lambda n: sum(self._layouts[n]))
        return [pattern for _, numbers in divisions for pattern in self._split(list(numbers), results, 0)]

    def describing(self, chosen: Sequence[bool]) -> list[Description]:
        """A short list that covers just the chosen layouts, the likeliest first."""
        left = frozenset(number for number in self._layouts if chosen[number])
        every: list[Description] = [*self._breaks(), *self._placings, *self.alike_in(chosen)]
        apt = [
            each
            for each in every
            if each.layouts <= left and (len(each.layouts) > 1 or type(each) is Pattern)
        ]
        found = []
        while left:
            found.append(best := max(apt, key=lambda each: self.chance(each.layouts & left)))
            left -= best.layouts
        return found

    def _split(self, numbers: list[int], results: Sequence[Hashable], named: int) -> Iterator[Pattern]:
        if len({results[number] for number in numbers}) == 1:
            yield self._pattern(numbers, named)
            return
        for _, alike in groupby(numbers, lambda number: self._layouts[number][-1 - named]):
            yield from self._split(list(alike), results, named + 1)

    def _pattern(self, numbers: list[int], named: int) -> Pattern:
        """The top `named` groups are named, and so is any other honour whose place is fixed."""
        lho: list[int] = []
        rho: list[int] = []
        for place, group in enumerate(self._groups):
            held, *others = {self._layouts[number][place] for number in numbers}
            if place >= len(self._groups) - named or (not others and place in self._honours):
                lho += group[len(group) - held :]
                rho += group[: len(group) - held]
        length = sum(self._layouts[numbers[0]])
        lho += [X] * (length - len(lho))
        rho += [X] * (self._missing - length - len(rho))
        return Pattern(tuple(sorted(lho)), tuple(sorted(rho)), frozenset(numbers))

    def _breaks(self) -> Iterator[Break]:
        for shorter in range(self._missing // 2 + 1):
            lengths = (self._missing - shorter, shorter)
            yield Break(
                *lengths, frozenset(n for n, layout in self._layouts.items() if sum(layout) in lengths)
            )

    @cached_property
    def _placings(self) -> list[Placing]:
        honours = [list(self._ways_to_hold(place)) for place in self._honours]
        return [
            Placing(
                tuple(holds for holds, _ in ways), frozenset.intersection(*(fitting for _, fitting in ways))
            )
            for count in range(1, MOST_PLACED + 1)
            for chosen in combinations(reversed(honours), count)
            for ways in product(*chosen)
        ]

    def _ways_to_hold(self, place: int) -> Iterator[tuple[Holds, frozenset[int]]]:
        group = self._groups[place]
        for defender, least in product((LHO, RHO), dict.fromkeys((len(group), 1))):
            held = {
                n: len(group) - lho[place] if defender == RHO else lho[place]
                for n, lho in self._layouts.items()
            }
            yield Holds(defender, group, least == len(group)), frozenset(n for n in held if held[n] >= least)
