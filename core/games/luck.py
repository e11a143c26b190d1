"""Is a run of wins luck? The exact binomial test.

SciPy is imported where it is used, so that a Run can be checked, or refused, without it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, sqrt

import numpy as np

from core.errors import InputError, LimitError

MOST_TRIALS = 1_000_000
SIGNIFICANT = 0.05
_LEAST_RATE = Fraction(1, 10**12)  # nearer to certainty than this, a float has too few digits left


@dataclass(frozen=True)
class Run:
    """`wins` in independent `trials`, each supposed to be won with chance `rate`."""

    wins: int
    trials: int
    rate: Fraction

    def __post_init__(self) -> None:
        if self.trials > MOST_TRIALS:
            raise LimitError(f"{self.trials} trials is too many: the most is a million ({MOST_TRIALS:,}).")
        if self.trials < 1 or self.wins < 0:
            raise InputError(f"{self.wins} of {self.trials} is no result. Give 0 or more wins of 1 or more.")
        if self.wins > self.trials:
            raise InputError(
                f"You cannot win {self.wins} of {self.trials}. Give the wins first, then all the trials."
            )
        if not _LEAST_RATE <= self.rate <= 1 - _LEAST_RATE:
            raise InputError(
                f"An expected rate of {round(self.rate):.0%}, or as good as, leaves nothing to luck. "
                "Give one between 0% and 100%."
            )

    @property
    def expected_wins(self) -> Fraction:
        return self.trials * self.rate

    @property
    def deviation(self) -> float:
        """The standard deviation of the wins."""
        return sqrt(self.expected_wins * (1 - self.rate))

    @property
    def z(self) -> float:
        return float(self.wins - self.expected_wins) / self.deviation

    @property
    def rule_of_thumb(self) -> int:
        """The fewest wins that are more than two standard deviations above expectation."""
        return floor(self.expected_wins + 2 * self.deviation) + 1


@dataclass(frozen=True)
class BinomialTest:
    p_value: float  # two-sided: the chance of all the results that are no likelier than this one
    p_at_least: float
    p_at_most: float
    interval: tuple[float, float]  # Clopper-Pearson, 95%
    ordinary: range  # the numbers of wins that are not significant

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANT


def binomial_test(run: Run) -> BinomialTest:
    from scipy.stats import beta, binom

    wins, losses, tail = run.wins, run.trials - run.wins, SIGNIFICANT / 2
    return BinomialTest(
        p_value=two_sided_p(wins, run.trials, run.rate),
        p_at_least=float(binom.sf(wins - 1, run.trials, float(run.rate))),
        p_at_most=float(binom.cdf(wins, run.trials, float(run.rate))),
        interval=(
            float(beta.ppf(tail, wins, losses + 1)) if wins else 0.0,
            float(beta.isf(tail, wins + 1, losses)) if losses else 1.0,
        ),
        ordinary=_ordinary(run),
    )


def two_sided_p(wins: int, trials: int, rate: Fraction) -> float:
    from scipy.stats import binomtest

    return float(binomtest(wins, trials, float(rate)).pvalue)


def chances_of(wins: Sequence[int], run: Run) -> list[float]:
    """The chance of exactly each number of wins."""
    from scipy.stats import binom

    return list(binom.pmf(np.array(wins), run.trials, float(run.rate)))


def _ordinary(run: Run) -> range:
    """The p-value only falls on each side of the likeliest result, so both ends can be found by halving."""

    def significant(wins: int) -> bool:
        return two_sided_p(wins, run.trials, run.rate) < SIGNIFICANT

    likeliest = floor((run.trials + 1) * run.rate)
    below = bisect_left(range(likeliest, -1, -1), True, key=significant)
    above = bisect_left(range(likeliest, run.trials + 1), True, key=significant)
    return range(likeliest - below + 1, likeliest + above)
