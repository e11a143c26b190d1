"""Equity between poker hands and ranges."""

from discord import Interaction, app_commands

from bot.cog import KibitzCog, LongText, Text, examples, suggesting

_MATCHUPS = (
    "AhKh vs QsQd",
    "AKs vs TT+, AQs+, AKo",
    "JJ vs top 15%",
    "top 10% vs top 30%",
    "AA vs random vs random",
    "AsAdKsQd vs 9h8h7c6c",
)


class PokerEquity(KibitzCog, name="Poker equity"):
    @app_commands.command(
        extras=examples(
            '/equity hands:"AhKh vs QsQd"',
            '/equity hands:"AhKh vs TT+, AQs+, AKo" board:Qh7h2c',
            '/equity hands:"AsAdKsQd vs 9h8h7c6c"',
        )
    )
    @app_commands.autocomplete(hands=suggesting(*_MATCHUPS))
    async def equity(
        self,
        interaction: Interaction,
        hands: LongText,
        board: Text | None = None,
        dead: Text | None = None,
        private: bool | None = None,
    ) -> None:
        """What share of the pot does each hand or range have, in hold'em or Omaha?

        Args:
            hands: Two to nine hands or ranges joined by vs, such as AhKh vs TT+,AQs+ vs top 20%
            board: The three to five cards on the board, such as Qh7h2c
            dead: Cards that were folded or shown and cannot come, such as 3h4h
            private: Show the answer only to you
        """
        await self.hand_over(interaction)
