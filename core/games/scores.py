"""Reads a list of scores as it is pasted from a spreadsheet or a score sheet.

A comma may part scores, mark decimals or mark thousands. The whole list decides which, and a list that
could be read in two ways is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.errors import InputError, LimitError, quoted
from core.numbers import CURRENCIES, LONGEST_NUMBER, parse_amount
from core.text import tidy

MOST_SCORES = 1000
DECIMAL_POINT, DECIMAL_COMMA = "1,234.5", "1.234,5"

_UNIT = rf"[{CURRENCIES}%]|bbs?|imps?|mps?|vps?"
_SCORE = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>[{CURRENCIES}]?)(?P<late_sign>[-+]?)"
    rf"(?P<number>[0-9.,'’]*[0-9]\.?(?:e[-+]?[0-9]+)?[km]?)(?P<after>{_UNIT})?",
    re.IGNORECASE | re.ASCII,
)
_UNIT_NAMES = {"imp": "IMPs", "mp": "MPs", "vp": "VPs"}
_PARTING_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")
_THOUSANDS = {mark: re.compile(rf"[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})+") for mark in ",. "}
_COMMA_THOUSANDS = re.compile(rf"{_THOUSANDS[','].pattern}(?:\.[0-9]+)?")
_COMMA_DECIMALS = re.compile(rf"(?:[0-9]+|{_THOUSANDS['.'].pattern}),[0-9]+")
_SPACED_THOUSANDS = re.compile(rf"[^0-9]*{_THOUSANDS[' '].pattern}(?:[.,][0-9]+)?[^0-9]*")
_CURE = "Put spaces between the scores, and write them like 1250 or 12.5."


@dataclass(frozen=True)
class Scores:
    values: tuple[Fraction, ...]
    unit: str = ""  # a currency sign, "%", "bb", "IMPs", "MPs", "VPs" or none
    style: str = ""  # how commas and points were read, if that had to be decided

    @property
    def is_money(self) -> bool:
        return self.unit in (*CURRENCIES, "bb")


def parse_scores(text: str) -> Scores:
    """`12 -3 +7`, `54.2%, 48.1%`, `54,2; 48,1` or `$1,250 ($300)`."""
    return _read(_words(text))


def parse_versus(text: str) -> Scores:
    """As parse_scores, except that `50,5` and `1,250` are one number, since no list is as short as two."""
    plain = _closed_up(text)
    digits = _digits(plain)
    if _SCORE.fullmatch(plain) and (_COMMA_DECIMALS.fullmatch(digits) or re.search(r",0[0-9]{2}", digits)):
        return _read([plain])
    return parse_scores(text)


def _read(words: Sequence[str]) -> Scores:
    if not words:
        raise InputError("There are no numbers in that. List the scores, like 12 -3 0 7.")
    if len(words) > MOST_SCORES:
        raise LimitError(f"That is {len(words):,} scores, and the most is {MOST_SCORES:,}.")
    matches = [_match(word) for word in words]
    units = list(dict.fromkeys(filter(None, map(_unit, matches))))
    if len(units) > 1:
        raise InputError(f"The list mixes {units[0]} and {units[1]}. Give all the scores in one unit.")
    unit, style = "".join(units), _style(words)
    if style != DECIMAL_COMMA and unit in tuple(CURRENCIES):
        _refuse_thousands_points(words)
    return Scores(tuple(_value(match, style) for match in matches), unit, style)


def _words(text: str) -> list[str]:
    """One for each score."""
    text = _closed_up(text)
    pieces = _PARTING_COMMA.sub(" ", text).split()
    if len(pieces) > 1 and all(_marked(piece, text) and _is_one_number(piece) for piece in pieces):
        return pieces
    if len(text.split()) == 1:
        return [word for piece in pieces for word in _at_commas(piece)]
    if re.search(r"[^0-9 ],[^ ]|[^ ],[^0-9 ]", text) or not all(map(_is_one_number, pieces)):
        _refuse_inner_commas([piece for piece in pieces if _is_one_number(piece)])
    elif _PARTING_COMMA.search(text.rstrip(", ")) and not all("," in p or p == "0" for p in pieces):
        _refuse_inner_commas([p for p in pieces if not re.match(r"[0-9]{1,2},[0-9]{3}\b", _digits(p))])
    return [word for piece in pieces for word in ([piece] if _is_one_number(piece) else _at_commas(piece))]


def _closed_up(text: str) -> str:
    """The text with no space inside a score, and spaces for all that parts scores but commas."""
    if re.search(r"[ \t\n;]", text.strip()):  # so a fixed space is not what parts them
        text = re.sub(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))", "'", text)
    text = tidy(text)
    if re.fullmatch(r"\([^()]*\)", text) and (text.count(",") > 1 or re.search(r"[\s;]", text)):
        text = text[1:-1]  # brackets around the whole list
    text = re.sub(r"\( ?([^()]{1,30}?) ?\)", _in_the_red, text)
    text = re.sub(r"([0-9]?)½", lambda half: f"{half[1] or 0}.5", re.sub(r'" *, *"', ";", text))
    cells = [" ".join(cell.split()) for cell in re.split(r"[;|\t\r\n]", re.sub(r'[\[\]{}"`]', " ", text))]
    text = " ".join(_with_thousands_joined([cell for cell in cells if cell]))
    if re.match(rf"[-+]? ?[{CURRENCIES}]", text):
        text = re.sub(rf"(?<![0-9])([{CURRENCIES}]) ", r"\1", text)
    else:
        text = re.sub(rf"(?<=[0-9km]) (?=(?:{_UNIT})(?![0-9a-z.+-]))", "", text, flags=re.IGNORECASE)
    return re.sub(r"(?<![^ ,])\+ ", "+", text)


def _in_the_red(bracketed: re.Match[str]) -> str:
    """Accountants put a loss in brackets. Any other brackets stay, to be refused."""
    inside = re.sub(r"(?<![0-9]) | (?![0-9])", "", bracketed[1])
    return (
        f"-{inside.removeprefix('-')}"
        if _SCORE.fullmatch(inside) and _is_one_number(inside)
        else bracketed[0]
    )


def _with_thousands_joined(cells: list[str]) -> list[str]:
    """`1 250; 300` is two scores, but `1 250; 2 300` could be two rows of two."""
    several = [cell for cell in cells if re.search(r"[0-9] [0-9]", cell)]
    if len(cells) == 1 or not several or not all(map(_SPACED_THOUSANDS.fullmatch, several)):
        return cells
    if len(several) == len(cells) and all(re.fullmatch(r"[0-9 ]+", cell) for cell in cells):
        raise InputError(f"{quoted(cells[0])} is ambiguous: it could be one score or more. {_CURE}")
    return [re.sub(r"(?<=[0-9]) (?=[0-9])", "'", cell) for cell in cells]


def _marked(piece: str, text: str) -> bool:
    """Whether it is shown to be one score: by its unit, or by its sign in a list that signs gains too."""
    match = _SCORE.fullmatch(piece)
    return bool(match and (_unit(match) or (match["sign"] and "+" in text) or piece == "0"))


def _refuse_inner_commas(pieces: Sequence[str]) -> None:
    """Where other commas part the scores, `2,3` may be just a missing space."""
    for piece in pieces:
        if "," in piece and not _marked(piece, ""):
            raise InputError(f"The comma in {quoted(piece)} is ambiguous: is it one score or two? {_CURE}")


def _is_one_number(piece: str) -> bool:
    digits = _digits(piece)
    return bool(_COMMA_THOUSANDS.fullmatch(digits) or _COMMA_DECIMALS.fullmatch(digits)) or "," not in piece


def _at_commas(piece: str) -> list[str]:
    words = piece.split(",")
    if any(re.match(r"0[0-9]", word) for word in words[1:]):
        raise InputError(f"The commas in {quoted(piece)} are ambiguous: do they part scores? {_CURE}")
    return words


def _digits(word: str) -> str:
    return re.sub(r"[^0-9.,]", "", word)


def _match(word: str) -> re.Match[str]:
    if word == "-":
        raise InputError("A “-” on its own is ambiguous. Write a loss like -3, and leave a blank out.")
    match = _SCORE.fullmatch(word)
    if not match or (match["sign"] and match["late_sign"]) or (match["before"] and match["after"]):
        raise InputError(f"{quoted(word)} is not a score. Write numbers only, like 12 -3 +7.5 or 54.2%.")
    if len(word) > LONGEST_NUMBER:
        raise LimitError(f"{quoted(word)} is too long: a number has at most {LONGEST_NUMBER} characters.")
    if re.match(r"0[0-9]{2}", match["number"]):
        raise InputError(f"{quoted(word)} is ambiguous: it looks like the end of a larger number. {_CURE}")
    return match


def _unit(match: re.Match[str]) -> str:
    unit = (match["before"] or match["after"] or "").lower().removesuffix("s")
    return _UNIT_NAMES.get(unit, unit)


def _style(words: Sequence[str]) -> str:
    """`1,250` is a thousand and more, unless another score has what can only be a decimal comma."""
    numbers = {word: _digits(word) for word in words}
    commas = [word for word, digits in numbers.items() if "," in digits]
    decimals = [word for word in commas if not _COMMA_THOUSANDS.fullmatch(numbers[word])]
    if not decimals:
        if any(digits.count(".") > 1 and _THOUSANDS["."].fullmatch(digits) for digits in numbers.values()):
            _refuse_thousands_points(words)
        return DECIMAL_POINT if commas else ""
    three_places = any(re.search(r",[0-9]{3}$", numbers[word]) for word in decimals)
    point_groups = any(re.search(rf"[.{CURRENCIES}]", word) for word in decimals)
    for word, digits in numbers.items():
        if _COMMA_DECIMALS.fullmatch(digits):
            fits = three_places or not _COMMA_THOUSANDS.fullmatch(digits)
        else:
            fits = digits.isdigit() or (point_groups and bool(_THOUSANDS["."].fullmatch(digits)))
        if not fits:
            raise InputError(
                f"{quoted(decimals[0])} seems to have a decimal comma and {quoted(word)} does not, so the "
                f"commas are ambiguous. {_CURE}"
            )
    return DECIMAL_COMMA


def _refuse_thousands_points(words: Sequence[str]) -> None:
    """A lone point is a decimal point, but that is no safe reading of `1.250€`, or next to `1.250.000`."""
    for word in words:
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", _digits(word)):
            raise InputError(f"The point in {quoted(word)} is ambiguous: does it mark thousands? {_CURE}")


def _value(match: re.Match[str], style: str) -> Fraction:
    number = match["number"].replace(".", "").replace(",", ".") if style == DECIMAL_COMMA else match["number"]
    try:
        size = parse_amount(number).value
    except InputError:
        raise InputError(f"{quoted(match[0])} is not a score. {_CURE}") from None
    return -size if "-" in (match["sign"], match["late_sign"]) else size
