"""An equity question that is known to make sense."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from core.errors import InputError, LimitError
from core.poker.cards import DECK, Cards, parse_cards, require_distinct, shown
from core.poker.equity.dealing import Seat, require_dealable
from core.poker.ranges import Range, parse_player

MOST_PLAYERS = 9


@dataclass(frozen=True)
class Showdown:
    """Two to nine hands or ranges, the board so far, and cards that are out of play.

    Making one refuses, by name, anything that cannot be dealt.
    """

    players: tuple[Range, ...]
    board: Cards = ()
    dead: Cards = ()

    def __post_init__(self) -> None:
        _require_table_size(len(self.players))
        self._require_one_game()
        if len(self.board) not in (0, 3, 4, 5):
            raise InputError(
                f"A board has three, four or five cards, not {len(self.board)}: {shown(self.board)}."
            )
        hands = {f"hand {place}": player.known or () for place, player in enumerate(self.players, 1)}
        require_distinct({**hands, "the board": self.board, "the dead cards": self.dead})
        needed = self.hand_size * len(self.players) + 5
        if needed + len(self.dead) > len(DECK):
            raise InputError(
                f"The hands and the board need {needed} cards, but the dead cards leave only "
                f"{len(DECK) - len(self.dead)}. Give fewer dead cards."
            )
        require_dealable(self.players, self.seats)

    @classmethod
    def parse(cls, hands: Sequence[str], board: str = "", dead: str = "") -> Self:
        _require_table_size(len(hands))
        return cls(tuple(map(parse_player, hands)), parse_cards(board), parse_cards(dead))

    @property
    def hand_size(self) -> int:
        return len(self.players[0].hands[0])

    @property
    def seen(self) -> Cards:
        """The board, the dead cards and the known hands."""
        return self.board + self.dead + tuple(card for player in self.players for card in player.known or ())

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """What each player can still hold."""
        return tuple(Seat.of(player, () if player.known else self.seen) for player in self.players)

    def _require_one_game(self) -> None:
        for player in self.players:
            size = len(player.hands[0])
            if size != self.hand_size:
                raise InputError(
                    f"{self.players[0].name} has {self.hand_size} cards to a hand but {player.name} has "
                    f"{size}. Give two each for hold'em, or four or five each for Omaha, without ranges."
                )
            if size not in (2, 4, 5):
                raise InputError(f"{player.name} is not a hand. Give two cards, or four or five for Omaha.")


def _require_table_size(players: int) -> None:
    if players < 2:
        raise InputError("Equity needs at least two hands or ranges. Join them with vs.")
    if players > MOST_PLAYERS:
        raise LimitError(f"That is {players} hands, and the most is {MOST_PLAYERS}.")
