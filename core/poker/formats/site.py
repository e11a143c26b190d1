"""A site's wording, as a table of patterns. One reader, in `transcript`, serves every such table.

In a pattern, letter case is ignored, a space stands for any run of spaces, and these are filled in:
`<amount>` for money, `<boxed>` for money in brackets, `<cards>` for cards in brackets.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from core.poker.formats.money import SIGNS

_SIGN = rf"(?:[A-Z]{{0,2}}[{SIGNS}]|Rs\.)"
_DIGITS = r"[0-9](?:[0-9.,']|[\u00a0\u202f](?=[0-9]{3}))*(?<=[0-9])"
_SPACED = r"[0-9](?:[0-9.,'\s]{0,40}[0-9])?"
_CODE = r"(?-i:[A-Z]{3})"
MONEY = rf"{_SIGN}?{_DIGITS}(?:\s?{_SIGN}(?![0-9]))?"

_PIECES = {
    "<amount>": rf"{_SIGN}?(?P<amount>{_DIGITS})(?:\s?{_SIGN}(?![0-9]))?",
    "<boxed>": rf"\s*+[\[(]\s*+{_SIGN}?\s?(?P<amount>{_SPACED})\s*+{_SIGN}?\s*+{_CODE}?\s*+[\])]",
    "<money>": MONEY,
    "<cards>": r"\[(?P<cards>[^\[\]]*)\]",
}


class Deed(Enum):
    """What a player does, in a line that starts with their name."""

    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    DEAD_BLIND = auto()
    BOTH_BLINDS = auto()  # one amount, or `dead` and the live `amount`
    STRADDLE = auto()
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    CALL_TO = auto()  # the street's total
    BET_TO = auto()  # the street's total
    BET = auto()  # chips added
    ALL_IN = auto()  # said apart from the bet
    HOLD = auto()
    COLLECT = auto()
    CASH_OUT = auto()
    BOUNTY = auto()
    INSURE = auto()


class Line(Enum):
    """Any other line that matters."""

    DEALT = auto()  # `name` and `cards`
    STREET = auto()  # `street`, `cards`, and perhaps `run`
    NEXT_STREET = auto()  # `cards`
    RETURNED = auto()
    CANCELLED = auto()
    BONUS = auto()
    TOTAL = auto()  # perhaps `amount`, and perhaps `fees` with the rake among them
    BOARD = auto()  # `cards`, and perhaps `run`
    RECAP = auto()  # `rest`: a summary's line on one player
    MARKER = auto()  # says nothing, but starts a line


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    opening: str  # where a hand starts, with its `number` and perhaps a `brand`; a plain pattern, for speed
    seat: str  # `seat`, `name` and `amount`
    deeds: Mapping[Deed, str]  # tried in order
    lines: Mapping[Line, str]
    after_name: str = " "
    hero_mark: str = ""  # follows the hero's name wherever it appears
    seats_are_in_order: bool = False  # whatever their numbers
    missed_blind_is_live: bool = False  # a small blind that is posted out of turn
    winnings_hold_uncalled: bool = False
    total_is_net: bool = False  # of rake
    restate: Callable[[list[str]], list[str]] = list  # for lines whose meaning depends on their place

    @cached_property
    def opening_pattern(self) -> re.Pattern[str]:
        return re.compile(self.opening)

    @cached_property
    def seat_pattern(self) -> re.Pattern[str]:
        return compiled(rf"{self.seat}(?!\w| ?\()")  # a name may itself hold a number in brackets

    @cached_property
    def deed_patterns(self) -> dict[Deed, re.Pattern[str]]:
        return {deed: compiled(f"{self.after_name}(?:{words})") for deed, words in self.deeds.items()}

    @cached_property
    def line_patterns(self) -> dict[Line, re.Pattern[str]]:
        return {line: compiled(words) for line, words in self.lines.items()}


def compiled(words: str) -> re.Pattern[str]:
    pattern = words.replace(" ?", r"\s*+").replace(" ", r"\s++")
    return re.compile(re.sub(r"(?<!P)<[a-z]+>", lambda piece: _PIECES[piece[0]], pattern), re.IGNORECASE)
