"""Which game a history is of. Any but hold'em and Omaha high is refused by name."""

import re

from core.errors import InputError

_HOLDEM = r"hold\s?['’`]?em"
_SHORT = r"(?:short[\s_-]?deck|six[\s-]?plus|(?<![\w$€£.,])6\+(?=\s*(?:hold|\()))"
_LOW = r"[\s_(-]*(?:hi(?:gh)?[\s/_-]*lo|h/?l\b|/?8(?![\d/.,-])(?!\s*max)|eight)"

# Where two start at the same place, the earlier here wins. A number is how many cards are dealt.
_GAMES: dict[str, str | int] = {
    rf"(?:{_HOLDEM}\W*)?{_SHORT}(?:\W*{_HOLDEM})?": "short deck (6+) hold'em",
    rf"(?:[56]\scard\s)?(?:omaha|\b[pnf]lo)(?:[\s-]?[56])?{_LOW}|\bbig o\b": "Omaha hi/lo",
    r"(?:6|six)[\s-]cards?\s(?:\w+[\s-]limit\s)?omaha|(?:omaha|\bplo)[\s-]?6(?![\s-]?max|[\d.,/])": (
        "six-card Omaha"
    ),
    r"courchevel": "Courchevel",
    r"\bbad(?:ugi|eucy|acey)": "badugi",
    r"\brazz\b": "razz",
    r"(?:\b|7)stud(?:\b|hilo|zone)": "stud",
    r"(?:single|triple|card|2-7)[\s-]draw|\Adraw\Z|lowball": "draw poker",
    r"pineapple": "pineapple",
    r"\birish\s(?:poker|pot|no|limit)": "Irish poker",
    r"\bfusion\s(?:pot|no|limit)": "Fusion",
    rf"\bswap\s{_HOLDEM}": "swap hold'em",
    rf"\bdouble\s{_HOLDEM}": "double hold'em",
    r"(?:5|five)[\s-]cards?\s(?:\w+[\s-]limit\s)?omaha|(?:omaha|\bplo)[\s-]?5(?![\s-]?max|[\d.,/])": 5,
    r"omaha|\bplo\b": 4,
    rf"{_HOLDEM}|\bnlhe?\b": 2,
}
_ANY_GAME = re.compile("|".join(f"({pattern})" for pattern in _GAMES), re.IGNORECASE)
_LIMITS = {
    r"no[\s-]?limit": "no-limit",
    r"pot[\s-]?limit": "pot-limit",
    r"limit|\bFL\b": "limit",
    r"\bNL": "no-limit",
    r"\bPL(?:O|\b)": "pot-limit",
}


class OtherGameError(InputError):
    """The hand is of a variant that is not analysed."""


def hand_size_in(heading: str) -> int | None:
    """By the last game that is named, since a tournament's title comes first and may name another."""
    named = [list(_GAMES.values())[(match.lastindex or 1) - 1] for match in _ANY_GAME.finditer(heading)]
    if not named:
        return None
    if isinstance(named[-1], str):
        raise other_game(named[-1])
    return named[-1]


def limit_in(heading: str) -> str:
    return next(
        (limit for pattern, limit in _LIMITS.items() if re.search(pattern, heading, re.IGNORECASE)), ""
    )


def other_game(name: str) -> OtherGameError:
    return OtherGameError(
        f"That hand is {name}, which Kibitz does not analyse. It reads hold'em, and Omaha high with four or "
        "five cards."
    )
