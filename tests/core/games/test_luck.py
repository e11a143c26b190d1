from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError, LimitError
from core.games.luck import Run, binomial_test

EVEN = Fraction(1, 2)


def distribution(trials, rate):
    return [comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(trials + 1)]


@settings(max_examples=40)
@given(st.integers(0, 30), st.integers(1, 30), st.sampled_from(["1/2", "1/6", "7/10", "1/97", "49/50"]))
def test_the_test_agrees_with_adding_up_exact_fractions(wins, trials, rate):
    wins, chances = wins % (trials + 1), distribution(trials, Fraction(rate))
    p_values = [sum(other for other in chances if other <= chance) for chance in chances]
    test = binomial_test(Run(wins, trials, Fraction(rate)))
    assert test.p_value == pytest.approx(p_values[wins])
    assert (test.p_at_least, test.p_at_most) == pytest.approx((sum(chances[wins:]), sum(chances[: wins + 1])))
    assert list(test.ordinary) == [k for k, p in enumerate(p_values) if p >= 0.05]


def test_each_end_of_the_interval_leaves_two_and_a_half_percent():
    low, high = binomial_test(Run(14, 27, EVEN)).interval
    assert (sum(distribution(27, low)[14:]), sum(distribution(27, high)[:15])) == pytest.approx(
        (0.025, 0.025)
    )


def test_the_interval_of_a_perfect_record_reaches_certainty():
    assert binomial_test(Run(10, 10, EVEN)).interval == pytest.approx((0.025**0.1, 1))
    assert binomial_test(Run(0, 10, EVEN)).interval == pytest.approx((0, 1 - 0.025**0.1))


def test_23_late_goals_of_79_are_a_sample_of_79_goals_not_29_games():
    assert round(Run(23, 79, Fraction(1, 6)).z, 2) == 2.97


def test_19_of_27_is_not_significant_two_sided_and_20_is():
    nineteen, twenty = (binomial_test(Run(wins, 27, EVEN)) for wins in (19, 20))
    assert nineteen.p_at_least < 0.05
    assert not nineteen.significant
    assert twenty.significant


def test_a_million_trials_agree_with_the_normal_curve():
    assert binomial_test(Run(0, 10**6, EVEN)).ordinary.stop == pytest.approx(500_000 + 1.96 * 500, abs=1.5)


@pytest.mark.parametrize(
    ("run", "error", "cause"),
    [
        ((30, 27, EVEN), InputError, "30 of 27"),
        ((-1, 27, EVEN), InputError, "-1"),
        ((0, 0, EVEN), InputError, "0 of 0"),
        ((1, 2, Fraction(0)), InputError, "of 0%"),
        ((1, 2, 1 - Fraction(1, 10**18)), InputError, "of 100%"),
        ((1, 10**6 + 1, EVEN), LimitError, "million"),
    ],
)
def test_an_impossible_run_is_refused_by_name(run, error, cause):
    with pytest.raises(error, match=cause):
        Run(*run)
