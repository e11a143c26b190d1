"""Reads hands as people type them: `AKx QJxx - T9xxxx`, with dots, or with suit symbols or letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from core.bridge.formats import notation
from core.bridge.formats.notation import ANY_CASE, SEAT
from core.bridge.formats.typed_facts import FACT, read_facts
from core.bridge.pack import SUITS, Card, Seat, Strain
from core.bridge.record import Record
from core.bridge.vacant import HAND
from core.entry import Entry
from core.errors import InputError, LimitError, quoted
from core.text import tidy

LONGEST_TEXT = 64 * 1024

_RANK = r"(?:10|[2-9tjqkax])"
_RANKS = rf"{_RANK}{{1,26}}+"
_VOID = r"(?:-{1,3}+|void)"
_HOLDING = rf"(?:{_RANK}(?: {_RANK}(?![\w'.]\w|\w)){{1,25}}+|{_RANKS}|{_VOID})"
_DOTTED = rf"(?=\.{{0,3}}[\w-])(?:(?:{_RANKS}|-)?\.){{3}}(?:{_RANKS}|-)?(?!\w)"
_WHOLE_DEAL = re.compile(rf"(?<![\w.])(?:[nesw]: ?)?{_DOTTED}(?:[ \t]{{1,9}}{_DOTTED}){{3}}", ANY_CASE)

_LETTERED = re.compile(
    r"(?<![\w'])"
    + " ?".join(rf"(?:{letter}:? ?({_HOLDING}|)[,\n]?)?" for letter in "shdc")
    + r"(?<=\S)(?!\w)",
    ANY_CASE,
)
_SYMBOL_LAST = re.compile(
    r"(?<![\w♠♥♦♣])" + " ?".join(f"({_RANKS}|{_VOID}){suit}" for suit in SUITS), ANY_CASE
)
_PARTED = re.compile(
    rf"(?<![\w/,-])({_RANKS}|-)([/,-]) ?" + r"\2 ?".join([f"({_RANKS}|-|)"] * 3) + r"(?!\w)", ANY_CASE
)
_TOKEN = re.compile(
    rf"(?P<dotted>{_DOTTED})"
    rf"|(?P<marked>[♠♥♦♣]:? ?(?:{_HOLDING}(?!\w)|(?!\w)))"
    rf"|(?P<aside>\(?[0-9]{{1,2}} ?(?:hcp|pts|points)\)?|\([0-9]{{1,2}}\))"
    rf"|(?P<label>(?:{SEAT}|dummy|declarer|hand(?=:))(?![\w']))"
    rf"|(?P<bare>(?:{_RANKS}|{_VOID})(?![\w'♠♥♦♣]))"
    r"|(?P<gap>[;\n/|]|opposite\b|opp\b|facing\b|vs\b)"
    r"|(?P<word>[1-7][♠♥♦♣]|[♠♥♦♣]?\w[\w'.]*+)",
    ANY_CASE,
)
_PARTS = {"dummy": Seat.NORTH, "declarer": Seat.SOUTH, "hand": Seat.SOUTH}
_DIAGRAM = [*SUITS, *(suit for suit in SUITS for _ in "WE"), *SUITS]


@dataclass
class _Typed:
    """One hand, as far as it has been read."""

    seat: Seat | None
    holdings: dict[Strain, list[Card]] = field(default_factory=dict)

    @property
    def cards(self) -> list[Card]:
        return [card for holding in self.holdings.values() for card in holding]


def split_typed(text: str) -> Iterator[Entry]:
    """Several deals are told apart only when each is four dotted hands in a row."""
    text = tidy(text)
    deals = list(_WHOLE_DEAL.finditer(text))
    if len(deals) > 1 or (deals and len(text) > LONGEST_TEXT):
        yield from _listed_deals(text, deals)
    elif _looks_like_bridge(text[:LONGEST_TEXT]):
        if len(text) > LONGEST_TEXT:
            raise LimitError("That is more than 64 KB of text around one deal. Send just the hands.")
        yield _entry(text, text)


def read_typed(text: str) -> Record:
    text = tidy(text)
    record = Record()
    read_facts(_single_spaced(text), record)
    deal = _WHOLE_DEAL.search(text)
    tokens = _tokens(deal[0] if deal and ":" in deal[0] else text)
    marked = [token for kind, token in tokens if kind == "marked"]
    if [notation.read_strain(token) for token in marked] == _DIAGRAM:
        record.hands = _diagram(marked)
        return record
    hands = _hands(tokens)
    record.hands = _seated(hands, record)
    if len(hands) < 4:
        _refuse_stray_cards(tokens)
    if len(hands) == 3:
        record.remarks += [f"{seat}'s hand is what is left." for seat in Seat if seat not in record.hands]
    return record


def _listed_deals(text: str, deals: list[re.Match[str]]) -> Iterator[Entry]:
    """Each takes the facts before it, and those after it on its own line."""
    start = 0
    for deal, limit in zip(deals, [*(deal.start() for deal in deals[1:]), len(text)], strict=True):
        line_end = text.find("\n", deal.end(), limit)
        end = line_end if line_end >= 0 else limit if limit == len(text) else deal.end()
        around = _single_spaced(f"{text[start : deal.start()]}\n{text[deal.end() : end]}"[-2000:])
        yield _entry("\n".join([*(fact[0] for fact in FACT.finditer(around)), deal[0]]), deal[0])
        start = end


def _entry(text: str, label: str) -> Entry:
    board = next((fact["board"] for fact in FACT.finditer(text) if fact["board"]), "")
    return Entry(board.lower(), " ".join(label[:100].split()), text)


def _single_spaced(text: str) -> str:
    return re.sub(r" ?\n\s*+", "\n", re.sub(r"[^\S\n]+", " ", text))


def _tokens(text: str) -> list[tuple[str, str]]:
    """Every way of writing a hand is first turned into symbols or dots."""
    text = FACT.sub(";", _single_spaced(text))
    text = re.sub(r"!([shdc])", lambda bbo: str(notation.read_strain(bbo[1])), text, flags=ANY_CASE)
    text = re.sub(
        r"\b(spade|heart|diamond|club)s:",
        lambda word: str(notation.read_strain(word[1])),
        text,
        flags=ANY_CASE,
    )
    text = _LETTERED.sub(_in_symbols, _SYMBOL_LAST.sub(_in_symbols, text))
    text = _PARTED.sub(lambda hand: ".".join(hand.group(1, 3, 4, 5)), text)
    tokens = [(str(token.lastgroup), token[0]) for token in _TOKEN.finditer(text)]
    return [
        token
        for kind, run in groupby(tokens, key=lambda token: token[0])
        for token in _sifted(kind, list(run))
    ]


def _in_symbols(hand: re.Match[str]) -> str:
    """Fewer than three suit letters are more likely a word, or South's label."""
    holdings = hand.groups()
    if sum(holding is not None for holding in holdings) < 3 - (len("".join(filter(None, holdings))) >= HAND):
        return hand[0]
    return " ".join(f"{suit}{holding or '-'}" for suit, holding in zip(SUITS, holdings, strict=True)) + " "


def _sifted(kind: str, run: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Bare holdings come in fours. Chat beside them may end in “at”, or start with “a” or a dash."""
    if kind != "bare":
        return [] if kind == "aside" else run
    words = [word for _, word in run]
    for end in (0, -1):
        while len(words) % 4 and words[end].lower() in ("a", "at", "-"):
            words.pop(end)
    if len(words) % 4 or not "".join(words).strip("-"):
        return [("stray", " ".join(words))]
    return [("dotted", ".".join(words[start : start + 4])) for start in range(0, len(words), 4)]


def _looks_like_bridge(text: str) -> bool:
    """Enough cards in one place that prose, a number or an address would not pass."""
    tokens = _tokens(text)
    cards = [token for kind, token in tokens if kind in ("dotted", "marked", "stray") or _is_cards(token)]
    ranks = re.findall(_RANK, "".join(cards), ANY_CASE)
    hands = sum({"dotted": 4, "marked": 1}.get(kind, 0) for kind, _ in tokens) // 4
    has_honours = sum(not rank.isdigit() for rank in ranks) >= 2
    longest = max((len(re.findall(_RANK, token, ANY_CASE)) for token in cards), default=0)
    return (hands >= 4 and has_honours) or (
        (has_honours or hands > 0)
        and (longest >= 9 or hands > 0)
        and len(ranks) >= 9
        and (has_honours or len(ranks) == HAND)
    )


def _is_cards(word: str) -> bool:
    """Whether a word is mostly ranks, as a mistyped holding is."""
    ranks = len(re.findall(r"[0-9tjqkax]", word, ANY_CASE))
    unlike_prose = re.search(r"[0-9][a-z]|[a-z][0-9]|xx|[ak]q|[qk]j|^ak|[♠♥♦♣]\w", word, ANY_CASE)
    is_bid = re.fullmatch(rf"[1-7]{notation.STRAIN}x*\.?", word, ANY_CASE)
    return bool(unlike_prose) and not is_bid and ranks >= max(2, len(word.replace(".", "")) - 2)


def _refuse_stray_cards(tokens: list[tuple[str, str]]) -> None:
    """Chat is passed over, but not what was meant as a hand."""
    for kind, token in tokens:
        if kind == "word" and _is_cards(token):
            for holding in token.lstrip("♠♥♦♣").split("."):
                notation.read_holding(Strain.SPADES, holding)
            raise InputError(f"{quoted(token)} is not a hand. It needs four suits, parted by three dots.")
    for kind, token in tokens:
        if kind == "stray" and len(re.findall(_RANK, token, ANY_CASE)) >= 7:
            raise InputError(f"{quoted(token)} is not four suits. Write spades first, and - for a void.")


def _diagram(holdings: list[str]) -> dict[Seat, list[Card]]:
    """As in print: North, then West and East side by side, then South."""
    by_seat = (holdings[:4], holdings[5:12:2], holdings[12:], holdings[4:12:2])
    return {
        seat: [card for token in hand for card in _marked(token)]
        for seat, hand in zip(Seat, by_seat, strict=True)
    }


def _marked(token: str) -> list[Card]:
    return notation.read_holding(notation.read_strain(token), token[1:].lstrip(":"))


def _hands(tokens: list[tuple[str, str]]) -> list[_Typed]:
    hands: list[_Typed] = []
    label, is_open = None, False
    for kind, token in tokens:
        if kind == "dotted":
            cards = notation.read_dotted_hand(token)
            hands.append(_Typed(label, {Strain.SPADES: cards}))
            label, is_open = None, False
        elif kind == "marked":
            suit = notation.read_strain(token)
            if (
                not is_open
                or suit in hands[-1].holdings
                or (suit is Strain.SPADES and len(hands[-1].cards) >= HAND)
            ):
                hands.append(_Typed(label))
            hands[-1].holdings[suit] = _marked(token)
            label, is_open = None, True
        elif kind == "label":
            label, is_open = (
                _PARTS[token.lower()] if token.lower() in _PARTS else notation.read_seat(token),
                False,
            )
        elif kind == "word":
            is_open = False
        elif token == ";":
            is_open = False
    # A lone card or suit in the chat, as in “the ♥K was led”, is not a hand.
    return [hand for hand in hands if len(hand.holdings) > 1 or len(hand.cards) > 1 or hand.seat is not None]


def _seated(hands: list[_Typed], record: Record) -> dict[Seat, list[Card]]:
    """Unlabelled, one hand is South's, two are dummy's and declarer's, and more go round from North."""
    if len(hands) > 4:
        raise InputError(f"That is {len(hands)} hands, but a deal has four. Send one deal at a time.")
    step = 2 if len(hands) == 2 else 1
    seats = [hand.seat for hand in hands]
    first = next((seat.after(-step * n) for n, seat in enumerate(seats) if seat is not None), None)
    if first is None:
        declarer = record.contract.declarer if record.contract else Seat.SOUTH
        first = {1: Seat.SOUTH, 2: declarer.partner}.get(len(hands), Seat.NORTH)
        record.assumptions.append(
            f"The hands are taken as {', '.join(str(first.after(step * n)) for n in range(len(hands)))}."
            if len(hands) > 1
            else "The hand is taken as South's."
        )
    seated: dict[Seat, list[Card]] = {}
    seat = first.after(-step)
    for hand in hands:
        seat = seat.after(step) if hand.seat is None else hand.seat
        if seat in seated:
            raise InputError(f"Two hands are {seat}'s. Label each hand N, E, S or W.")
        seated[seat] = hand.cards
    return seated
