"""Reads chances and amounts as people type them, into exact fractions."""

import re
from dataclasses import dataclass
from fractions import Fraction

from core.errors import InputError, LimitError, quoted
from core.text import tidy

LONGEST_NUMBER = 20

_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_CHANCE = re.compile(rf"(?P<number>{_DECIMAL}) ?(?:(?P<percent>%)|(?:/|in) ?(?P<of>{_DECIMAL}))?")
_AMOUNT = re.compile(
    r"(?P<before>[$€£¥₹]?) ?(?P<number>[0-9.,' ]*[0-9]) ?(?P<scale>[km]?) ?(?P<after>[$€£¥₹]|bbs?)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[.,' ])[0-9]{3}(?:(?P=mark)[0-9]{3})*(?P<rest>[.,][0-9]+)?")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


@dataclass(frozen=True)
class Amount:
    """Money or chips. `unit` is a currency sign, "bb", or empty."""

    value: Fraction
    unit: str = ""


def parse_chance(text: str) -> Fraction:
    """`70%`, `70`, `.7`, `0,7` or `1/6`. A bare number above 1 is a percentage."""
    match = _CHANCE.fullmatch(_short(text))
    if not match:
        raise InputError(f"{quoted(text)} is not a chance. Write it like 70%, 0.7 or 1/6.")
    chance = _decimal(match["number"])
    if match["of"]:
        if not (whole := _decimal(match["of"])):
            raise InputError(f"{quoted(text)} divides by zero.")
        chance /= whole
    elif match["percent"] or chance > 1:
        chance /= 100
    elif chance == 1:
        raise InputError(f"{quoted(text)} is ambiguous. Write 1% or 100%.")
    if chance > 1:
        raise InputError(f"{quoted(text)} is more than 100%.")
    return chance


def parse_amount(text: str) -> Amount:
    """`1,250`, `$12.50`, `12,50€`, `2.5k` or `30bb`; never negative."""
    match = _AMOUNT.fullmatch(_short(text))
    digits = match and _ungrouped(match["number"])
    if not match or not digits or (match["before"] and match["after"]):
        raise InputError(f"{quoted(text)} is not an amount. Write it like 1,250, $12.50, 2.5k or 30bb.")
    unit = match["before"] or (match["after"] or "").removesuffix("s")
    return Amount(_decimal(digits) * _SCALES[match["scale"]], unit)


def _short(text: str) -> str:
    text = tidy(text).lower()
    if len(text) > LONGEST_NUMBER:
        raise LimitError(f"{quoted(text)} is too long: a number has at most {LONGEST_NUMBER} characters.")
    return text


def _decimal(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))


def _ungrouped(number: str) -> str | None:
    """The number less its thousands marks. A lone point is always a decimal point."""
    grouped = _GROUPED.fullmatch(number)
    if grouped and not re.fullmatch(r"[0-9]+\.[0-9]+", number):
        return None if (grouped["rest"] or "")[:1] == grouped["mark"] else number.replace(grouped["mark"], "")
    return number if re.fullmatch(_DECIMAL, number) else None
