"""Duels: a wheel picks one of several games with equal chance, and you pick the opponent."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from core.games.stages import EVEN, Stages

_GAUNTLET_GAMES = ("Force Field", "Ankle Breakers", "Ram It Home", "Sliders")


@dataclass(frozen=True)
class Odds:
    """Your chance in one game, or in each stage of it if it is a brawl."""

    chance: Fraction
    brawl: bool = False


@dataclass(frozen=True)
class Opponent:
    name: str
    odds: tuple[Odds, ...]
    written: str = ""  # their part of the list, as typed


@dataclass(frozen=True)
class Game:
    name: str
    chance: Fraction
    per_stage: Fraction | None = None  # for a brawl


@dataclass(frozen=True)
class Duel:
    opponent: Opponent
    games: tuple[Game, ...]
    chance: Fraction

    @property
    def brawls(self) -> list[tuple[Fraction, Fraction]]:
        """Each brawl's chance of a stage and of the game."""
        return [(game.per_stage, game.chance) for game in self.games if game.per_stage is not None]

    @property
    def favoured(self) -> Fraction:
        """The games in which you are the favourite, an even game counting half."""
        return Fraction(sum((game.chance > EVEN) + (game.chance >= EVEN) for game in self.games), 2)


def ranked_duels(opponents: Iterable[Opponent], stages: Stages) -> list[Duel]:
    """The best opponent to call out comes first; equals keep their order."""
    duels = [_duel(opponent, stages) for opponent in opponents]
    # Comparing the floats first spares multiplying fractions of thousands of digits.
    return sorted(duels, key=lambda duel: (float(duel.chance), duel.chance), reverse=True)


def _duel(opponent: Opponent, stages: Stages) -> Duel:
    games = tuple(
        Game(name, stages.chance(odds.chance), odds.chance) if odds.brawl else Game(name, odds.chance)
        for name, odds in zip(_game_names(opponent.odds), opponent.odds, strict=True)
    )
    return Duel(opponent, games, sum((game.chance for game in games), Fraction()) / len(games))


def _game_names(games: tuple[Odds, ...]) -> list[str]:
    brawls = sum(odds.brawl for odds in games)
    if brawls == 1 and len(games) == len(_GAUNTLET_GAMES) + 1:
        others = iter(_GAUNTLET_GAMES)
        return ["Ball Brawl" if odds.brawl else next(others) for odds in games]
    return [
        ("Brawl" if brawls == 1 else f"Brawl {number}") if odds.brawl else f"Game {number}"
        for number, odds in enumerate(games, 1)
    ]
