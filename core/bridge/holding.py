"""Reads the cards held in one suit, as players type them: `AJ9`, `a j 9`, `K10x`, `-`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from core.errors import InputError, quoted
from core.text import tidy

Rank = int  # 2 to 14
Cards = tuple[Rank, ...]  # lowest first

X: Rank = 0  # a small card that is not named
EIGHT: Rank = 8
NINE: Rank = 9
TEN: Rank = 10
QUEEN: Rank = 12
ACE: Rank = 14
RANKS = range(2, ACE + 1)

_SYMBOLS = dict(zip((X, *RANKS), "x23456789TJQKA", strict=True))
_BY_SYMBOL = {symbol.upper(): rank for rank, symbol in _SYMBOLS.items()} | {"10": TEN, "×": X}
_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_SUIT = re.compile("[♠♥♦♣]")
_SPACING = re.compile(r"[\s,.]+")
_DASH = re.compile(r"(?<=\w)-(?=\w)")
_WORDS = dict(zip(_NAMES, "23456789TJQKA", strict=True)) | {"low": "x", "small": "x"}
_SUIT_LETTERS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_SUIT_FIRST = re.compile(r"^([SHDC])(?=[:\s]):?", re.IGNORECASE)
_SUIT_ON_EACH = re.compile(r"((10|[AKQJT2-9x])[shdc]!?[\s,]*)+")
_VOIDS = ("-", "--", "---", "VOID", "NONE")


@dataclass(frozen=True)
class Holding:
    """Declarer's cards in one suit, and any that are out of play."""

    dummy: Cards
    hand: Cards
    played: Cards = ()
    suit: str = ""  # its symbol, if one was typed

    @property
    def missing(self) -> Cards:
        return tuple(rank for rank in RANKS if rank not in self.dummy + self.hand + self.played)

    @property
    def rounds(self) -> int:
        return max(len(self.dummy), len(self.hand))

    def __str__(self) -> str:
        return " opposite ".join(written(cards) if cards else "void" for cards in (self.dummy, self.hand))


def written(cards: Iterable[Rank]) -> str:
    """`KTx`, highest first, or `-` for a void."""
    return "".join(_SYMBOLS[rank] for rank in sorted(cards, reverse=True)) or "-"


def rank_name(rank: Rank) -> str:
    return _NAMES[rank - 2]


def squeezed(text: str) -> str:
    """The text in capitals, without its spacing or its suit symbol."""
    return _SPACING.sub("", _SUIT.sub("", _in_symbols(text))).upper()


def _in_symbols(text: str) -> str:
    """With symbols for the words of `ace queen small`, and for the suit letters of `S: AQ` or `Ah Qh`."""
    text = re.sub("[A-Za-z]+", lambda word: _WORDS.get(word[0].lower(), word[0]), tidy(text))
    if _SUIT_ON_EACH.fullmatch(text):
        return re.sub("[shdc]", lambda letter: _SUIT_LETTERS[letter[0].upper()], text)
    return _SUIT_FIRST.sub(lambda first: _SUIT_LETTERS[first[1].upper()], text)


def parse_ranks(text: str) -> list[Rank]:
    """The cards in the order typed, with `X` for each x."""
    symbols = _DASH.sub("", squeezed(text))
    if symbols in _VOIDS:
        return []
    if not symbols:
        raise InputError(f"{quoted(text)} names no cards. Write them like AJ9 or K10x, or - for a void.")
    ranks = []
    for symbol in re.findall("10|.", symbols):
        if symbol not in _BY_SYMBOL:
            raise InputError(
                f"{quoted(symbol)} in {quoted(text)} is not a card. Use A, K, Q, J, 10 or T, 9 to 2, "
                "and x for a small card."
            )
        rank = _BY_SYMBOL[symbol]
        if rank != X and rank in ranks:
            raise InputError(f"The {rank_name(rank)} is in {quoted(text)} twice. Remove one.")
        ranks.append(rank)
    if len(ranks) > len(RANKS):
        raise InputError(f"{quoted(text)} is {len(ranks)} cards, but a suit has only 13.")
    return ranks


def one_suit(*texts: str) -> str:
    """The suit symbol in the texts, if there is one."""
    suits = sorted({suit for text in texts for suit in _SUIT.findall(_in_symbols(text))})
    if len(suits) > 1:
        raise InputError(
            f"Those cards are in more than one suit ({' '.join(suits)}). Ask about one at a time."
        )
    return "".join(suits)


def parse_holding(dummy: str, hand: str, played: str = "") -> Holding:
    """Each x becomes the lowest card not otherwise used."""
    suit = one_suit(dummy, hand, played)
    places = {
        "dummy": parse_ranks(dummy),
        "your hand": parse_ranks(hand),
        "the cards played": parse_ranks(played) if played.strip() else [],
    }
    if not places["dummy"] and not places["your hand"]:
        raise InputError("Both hands are void, so there is nothing to play. Give at least one card.")
    holders = _holders(places)
    if (total := sum(map(len, places.values()))) > len(RANKS):
        raise InputError(f"That is {total} cards, but a suit has only 13. Remove {total - len(RANKS)}.")
    unused = (rank for rank in RANKS if rank not in holders)
    in_dummy, in_hand, gone = (
        tuple(sorted(rank or next(unused) for rank in ranks)) for ranks in places.values()
    )
    return Holding(in_dummy, in_hand, gone, suit)


def _holders(places: dict[str, list[Rank]]) -> dict[Rank, str]:
    holders: dict[Rank, str] = {}
    for place, ranks in places.items():
        for rank in ranks:
            if rank != X and holders.setdefault(rank, place) != place:
                raise InputError(
                    f"The {rank_name(rank)} is in both {holders[rank]} and {place}. Change one of them."
                )
    return holders
