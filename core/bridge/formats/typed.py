"""Reads hands as people type them: `AKx QJxx - T9xxxx`, with dots, or with suit symbols or letters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from core.bridge.auction import is_over
from core.bridge.formats import notation
from core.bridge.formats.notation import ANY_CASE, LONGEST_TEXT
from core.bridge.formats.typed_facts import FACT, read_facts, read_lone_bid
from core.bridge.formats.typed_words import DOTTED, NEARLY_A_HAND, Word, single_spaced, words
from core.bridge.pack import SUITS, Card, Seat, Strain
from core.bridge.record import Record
from core.bridge.vacant import HAND
from core.entry import Entry
from core.errors import InputError, LimitError, quoted
from core.text import tidy

_WHOLE_DEAL = re.compile(rf"(?<![\w.])(?:[nesw]: ?)?{DOTTED}(?:[ \t]{{1,9}}{DOTTED}){{3}}", ANY_CASE)
_PBN_DEAL = re.compile(rf"\b[nesw]: ?(?:{DOTTED}|-)(?:\s{{1,9}}(?:{DOTTED}|-(?!\S))){{3}}", ANY_CASE)
_SIDE_BY_SIDE = "♠♠♥♥♦♦♣♣"
_FROM_DECLARER = {"lho": 1, "dummy": 2, "partner": 2, "pard": 2, "rho": 3} | dict.fromkeys(
    ("declarer", "hand", "me", "you"), 0
)


@dataclass
class _Typed:
    """One hand, as far as it has been read."""

    seat: Seat | None
    line: int
    parts: list[Word] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(part.cards for part in self.parts)

    def takes(self, word: Word) -> bool:
        """Whether a suit carries this hand on. Spades after 13 cards start the next."""
        suits = [part.text[0] for part in self.parts if part.kind == "marked"]
        is_next = word.text[0] in suits or (word.text[0] == "♠" and self.size >= HAND)
        return word.kind == "marked" and bool(suits) and not is_next

    def cards(self) -> list[Card]:
        return [card for part in self.parts for card in _cards(part)]


def split_typed(text: str) -> Iterator[Entry]:
    """Several deals are told apart only when each is four dotted hands in a row."""
    text = tidy(text)
    deals = list(_WHOLE_DEAL.finditer(text))
    if len(deals) > 1 or (deals and len(text) > LONGEST_TEXT):
        yield from _listed_deals(text, deals)
    elif _looks_like_bridge(words(FACT.sub(";", text[:LONGEST_TEXT]))):
        if len(text) > LONGEST_TEXT:
            raise LimitError("That is more than 64 KB of text around one deal. Send just the hands.")
        yield _entry(text, text)


def read_typed(text: str) -> Record:
    record = Record()
    rest = read_facts(tidy(text), record)
    if deal := _PBN_DEAL.search(rest):
        record.hands = notation.read_pbn_hands(deal[0])
        found = words(rest.replace(deal[0], ";"))
        unread = [word for word in found if word.kind not in ("gap", "line")]
    else:
        unread = _read_hands(found := words(rest), record)
    if len(record.hands) == 3:
        record.remarks += [f"{seat}'s hand is what is left." for seat in Seat if seat not in record.hands]
    runs = groupby(found, key=set(unread).__contains__)
    chat = " … ".join(" ".join(word.text for word in run) for is_unread, run in runs if is_unread)
    if chat and not read_lone_bid(chat, record):
        record.remarks.append(f"Not read: {quoted(chat, 80)}.")
    _put_on_turn(record)
    return record


def _listed_deals(text: str, deals: list[re.Match[str]]) -> Iterator[Entry]:
    """Each takes the facts before it, and those after it on its own line."""
    start = 0
    for deal, limit in zip(deals, [*(deal.start() for deal in deals[1:]), len(text)], strict=True):
        line_end = text.find("\n", deal.end(), limit)
        end = limit if limit == len(text) else max(line_end, deal.end())
        around = single_spaced(f"{text[start : deal.start()][-1000:]}\n{text[deal.end() : end][:1000]}")
        yield _entry("\n".join([*(fact[0] for fact in FACT.finditer(around)), deal[0]]), deal[0])
        start = end


def _entry(text: str, label: str) -> Entry:
    board = next((fact["board"] for fact in FACT.finditer(text) if fact["board"]), "")
    return Entry(board.lower(), " ".join(label[:100].split()), text)


def _looks_like_bridge(found: list[Word]) -> bool:
    """Most of a hand in one place, or the four hands of an ending. Digits alone must make a whole hand."""
    groups = [
        *(hand.parts for hand in _hands(found, Seat.SOUTH)),
        *([w] for w in found if w.kind == "faulty"),
    ]
    sizes = [sum(word.cards for word in group) for group in groups]
    if any(re.search("[akqjtx]", word.text, ANY_CASE) for group in groups for word in group):
        return max(sizes) >= NEARLY_A_HAND or len(groups) >= len(Seat)
    return any(word.kind == "dotted" and word.cards == HAND for word in found)


def _read_hands(found: list[Word], record: Record) -> list[Word]:
    """Returns the words that are no part of them."""
    if faulty := next((word.text for word in found if word.kind == "faulty"), None):
        for holding in re.split("[ .♠♥♦♣]", faulty):
            notation.read_holding(Strain.SPADES, holding)
        raise InputError(f"{quoted(faulty)} is not four suits. Write spades first, and - for a void.")
    declarer = record.contract.declarer if record.contract else Seat.SOUTH
    hands = _diagram(found, declarer) or _hands(found, declarer)
    largest = max((hand.size for hand in hands), default=0)
    # A lone card or suit, as in “the ♥K wins”, is chat.
    asides = [hand for hand in hands if hand.size <= 4 < largest and len(hand.parts) == 1]
    asides = [hand for hand in asides if hand.parts[0].kind == "marked"]
    record.hands = _seated([hand for hand in hands if hand not in asides], declarer, record)
    return [*(word for word in found if word.kind == "chat"), *(hand.parts[0] for hand in asides)]


def _put_on_turn(record: Record) -> None:
    """One hand and half an auction are a bidding problem, which tells who dealt."""
    unplaced = record.dealer is None and not (record.board or record.contract or record.play)
    if unplaced and len(record.hands) == 1 and record.auction and not is_over(record.auction):
        (seat,) = record.hands
        record.dealer = seat.after(-len(record.auction))
        record.assumptions.append(f"It is taken to be {seat}'s turn to call.")


def _cards(word: Word) -> list[Card]:
    if word.kind == "dotted":
        return notation.read_dotted_hand(word.text)
    return notation.read_holding(notation.read_strain(word.text), word.text[1:].lstrip(":"))


def _seat(label: str, declarer: Seat) -> Seat:
    turns = _FROM_DECLARER.get(label.lower())
    return notation.read_seat(label) if turns is None else declarer.after(turns)


def _diagram(found: list[Word], declarer: Seat) -> list[_Typed]:
    """As in print: North, then West and East side by side, then South. Two alone may have other labels."""
    marked = [word for word in found if word.kind == "marked"]
    start = "".join(word.text[0] for word in marked).find(_SIDE_BY_SIDE)
    end = start + len(_SIDE_BY_SIDE)
    if start not in (0, len(SUITS)) or len(marked) - end not in (0, len(SUITS)):
        return []
    labels = [_seat(word.text, declarer) for word in found if word.kind == "label"]
    left, right = labels if len(labels) == 2 and len(marked) == end - start else (Seat.WEST, Seat.EAST)
    rows = (marked[:start], marked[start:end:2], marked[start + 1 : end : 2], marked[end:])
    return [
        _Typed(seat, 0, row)
        for seat, row in zip((Seat.NORTH, left, right, Seat.SOUTH), rows, strict=True)
        if row
    ]


def _hands(found: list[Word], declarer: Seat) -> list[_Typed]:
    """A label belongs to the next hand, unless more than a name comes between them."""
    hands: list[_Typed] = []
    label, line, is_open, chat = None, 0, False, 0
    for word in found:
        if word.kind in ("dotted", "marked"):
            if not (is_open and hands[-1].takes(word)):
                hands.append(_Typed(label if chat <= 3 else None, line))
            hands[-1].parts.append(word)
            label, is_open = None, True
        elif word.kind == "label":
            label, is_open, chat = _seat(word.text, declarer), False, 0
        elif word.kind == "chat" or word.text == ";":
            is_open, chat = False, chat + 1
        line += word.kind == "line"
    return hands


def _seated(hands: list[_Typed], declarer: Seat, record: Record) -> dict[Seat, list[Card]]:
    """An unlabelled hand follows the one before: across the table if there are two, or else clockwise."""
    if len(hands) > len(Seat):
        raise InputError(f"That is {len(hands)} hands, but a deal has four. Send one deal at a time.")
    labelled = [(place, hand.seat) for place, hand in enumerate(hands) if hand.seat is not None]
    if not labelled:
        seats = _usual_seats(hands, declarer)
        which = "The hand is" if len(hands) == 1 else "In order, the hands are"
        record.assumptions.append(f"{which} taken as {', '.join(map(str, seats))}.")
        return {seat: hand.cards() for seat, hand in zip(seats, hands, strict=True)}
    step = 2 if len(hands) == 2 else 1
    place, seat = labelled[0]
    seat = seat.after(-step * (place + 1))
    seated: dict[Seat, list[Card]] = {}
    for hand in hands:
        seat = seat.after(step) if hand.seat is None else hand.seat
        if seat in seated:
            raise InputError(f"Two hands are {seat}'s. Label each hand N, E, S or W.")
        seated[seat] = hand.cards()
    return seated


def _usual_seats(hands: list[_Typed], declarer: Seat) -> list[Seat]:
    if list(Counter(hand.line for hand in hands).values()) == [1, 2, 1]:
        return [Seat.NORTH, Seat.WEST, Seat.EAST, Seat.SOUTH]
    if len(hands) == 2:
        return [Seat.NORTH, Seat.SOUTH] if declarer.side is Seat.SOUTH.side else [Seat.WEST, Seat.EAST]
    return [Seat.SOUTH] if len(hands) == 1 else list(Seat)[: len(hands)]
