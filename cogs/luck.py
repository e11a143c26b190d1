"""Duels, luck and other expected-value questions."""

from discord import Interaction, app_commands

from bot.cog import KibitzCog, LongText, examples, suggesting


class Luck(KibitzCog, name="Duels and luck"):
    @app_commands.command(
        extras=examples(
            '/gauntlet odds:"Eric: 20 20 20 60 brawl 50; Adam: 70 70 70 30 brawl 30"',
            '/gauntlet odds:"brawl 55" stages:"best of 7"',
        )
    )
    @app_commands.autocomplete(stages=suggesting("best of 3", "best of 5", "best of 7", "1 1 1 2 2"))
    async def gauntlet(
        self,
        interaction: Interaction,
        odds: LongText,
        stages: LongText | None = None,
        private: bool | None = None,
    ) -> None:
        """A wheel picks the game: which opponent should you call out?

        Args:
            odds: Your chance in each game, per stage after brawl. Eric: 20 60 brawl 50; Adam: 70 30 brawl 30
            stages: Each stage's points in a brawl (default 1 1 1 2 2), or best of 7
            private: Show the answer only to you
        """
        await self.hand_over(interaction)
