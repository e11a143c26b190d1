"""Bridge odds."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cog import KibitzCog, Text, examples


class Bridge(KibitzCog, name="Bridge"):
    @app_commands.command(
        extras=examples("/split missing:6", "/split missing:6 known:5-2 split:2-4 working:true")
    )
    async def split(
        self,
        interaction: Interaction,
        missing: Range[int, 1, 13],
        known: Text | None = None,
        split: Text | None = None,
        followed: Text | None = None,
        working: bool | None = None,
        private: bool | None = None,
    ) -> None:
        """How will the missing cards of a suit divide?

        Args:
            missing: How many cards of the suit the opponents hold
            known: Cards already placed, LHO-RHO: 5-2, two suits 5-2 3-4, or alternatives 6-3 or 7-2
            split: One division to put in the headline, LHO-RHO, such as 2-4
            followed: How often each has followed with small cards, LHO-RHO, such as 2-2
            working: Show the pencil-and-paper method
            private: Show the answer only to you
        """
        await self.hand_over(interaction)
