"""What every cog is made of."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, cast

from discord import Interaction
from discord.app_commands import Choice, Range
from discord.ext import commands

if TYPE_CHECKING:
    from bot.client import Kibitz

    Text = LongText = Name = str
else:
    Name, Text, LongText = Range[str, 1, 80], Range[str, 1, 200], Range[str, 1, 6000]

MOST_CHOICES = 25


class KibitzCog(commands.Cog):
    """A group of command declarations. Its name heads them in /help."""

    async def hand_over(self, interaction: Interaction) -> None:
        """Answer the command with the options as they were given, just as the console would."""
        await cast("Kibitz", interaction.client).reception.command(interaction)


def examples(*lines: str) -> dict[str, tuple[str, ...]]:
    """A command's `extras`: console lines that work, for /help and for refusals."""
    return {"examples": lines}


def suggesting(*values: str) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """An autocomplete that offers what has been typed, then the values that contain it."""

    async def suggest(_: Interaction, typed: str) -> list[Choice[str]]:
        typed = typed.strip()
        if len(typed) > 100:  # too long for a choice, and a shorter one would replace it
            return []
        matches = [value for value in values if typed.casefold() in value.casefold()]
        exact = [value for value in matches if value.casefold() == typed.casefold()]
        offered = dict.fromkeys(filter(None, [*(exact or [typed]), *matches]))
        return [Choice(name=value, value=value) for value in offered][:MOST_CHOICES]

    return suggest
