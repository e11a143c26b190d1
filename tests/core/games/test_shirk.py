from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from core.errors import KibitzError
from core.games.shirk import Challenge

SEASONS = 400_000


def challenge(team=7, bonus=500, final="1/2", after=None):
    return Challenge(team, Fraction(30_000), Fraction(bonus), Fraction(final), Fraction(after or final))


def prize_money(game, departures, dice):
    """What one player takes from the final of each season."""
    won = dice < np.where(departures > 0, float(game.final_after), float(game.final))
    return won * float(game.prize) / (game.team - departures)


@pytest.mark.parametrize("game", [challenge(), challenge(after="2/5"), challenge(team=3, final="1/5")])
@pytest.mark.parametrize(("ours", "theirs"), list(product(("try", "shirk"), repeat=2)))
def test_the_payoffs_agree_with_playing_seasons_out(game, ours, theirs):
    toss, dice = np.random.default_rng(1).random((2, SEASONS))
    lost = toss < 0.5 if ours == theirs else np.full(SEASONS, ours == "shirk")
    extra = ~lost * float(game.bonus) + prize_money(game, lost * 1, dice) - prize_money(game, lost * 0, dice)
    error = 4 * extra.std() / SEASONS**0.5
    assert game.payoffs[f"{ours}/{theirs}"] == pytest.approx(extra.mean(), abs=error + 1e-9)


@pytest.mark.parametrize("game", [challenge(), challenge(after="2/5")])
def test_the_expected_gain_agrees_with_playing_seasons_out(game):
    rng = np.random.default_rng(2)
    departures, dice = rng.integers(0, 2, (SEASONS, 5)).sum(axis=1), rng.random(SEASONS)
    extra = prize_money(game, departures, dice) - prize_money(game, departures * 0, dice)
    assert game.expected_gain(5) == pytest.approx(extra.mean(), abs=4 * extra.std() / SEASONS**0.5)


@pytest.mark.parametrize(("bonus", "dominant"), [(499, "shirk"), (500, "neither"), (501, "try")])
def test_the_dominant_move_turns_at_the_deterrent(bonus, dominant):
    game = challenge(team=6, bonus=bonus)  # a share grows from 5,000 to 6,000, half the time
    assert (game.deterrent, game.dominant) == (500, dominant)


@pytest.mark.parametrize(
    ("team", "rounds", "cause"), [(1, 1, "at least 2"), (101, 1, "100"), (4, 4, "1 to 3")]
)
def test_an_impossible_season_is_refused_by_name(team, rounds, cause):
    with pytest.raises(KibitzError, match=cause):
        challenge(team).expected_gain(rounds)
