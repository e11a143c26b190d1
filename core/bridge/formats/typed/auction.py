"""An auction as people type it: in a row, or in columns under the seats."""

import re

from core.bridge.auction import Action, Call
from core.bridge.formats import notation
from core.bridge.formats.notation import ANY_CASE, CALL, SEAT, STRAIN
from core.bridge.record import Record
from core.errors import InputError, quoted

_HOLDING = r"(?:[0-9tjqkax]++|-|void)(?!\w)"
_HANDS = rf"(?:{_HOLDING}(?:[ ./]{_HOLDING}){{3}} ?){{1,4}}+(?!{_HOLDING})"  # which may start with x or xx
_ALERT = r"(?:[!*¹²³⁴⁵]{1,3}|\([1-9]\))"
_MEANING = rf" ?\((?![1-9]\)|{CALL}!?\))[^()\n]{{1,80}}+\)"
_MARK = rf"(?:{_ALERT}?{_MEANING}|{_ALERT})"
_PLAIN_CALL = rf"(?!{_HANDS}|d ?[2-9tjqkax]+\b)(?:ap|all pass|{CALL})(?![\w:.]\w|[a-z0-9])"
_CALL = rf"(?:\({CALL}{_MARK}?\)|{_PLAIN_CALL}{_MARK}?|\?)"
_SPACED_CALL = rf"(?:[1-7] {STRAIN}(?![a-z0-9]){_MARK}?|{_CALL})"
_GAP = r"[ \t,;-]{0,40}+(?:\n[ \t-]{0,40}+)?"
_BID = rf"[1-7]{STRAIN}{_MARK}?"

IN_A_ROW = (
    rf"(?:(?:p|pass)\b|\((?:{_BID}|p|pass)\)|{_BID}(?= ?-|{_GAP}(?:\(|p\b|pass|ap\b|{_CALL}{_GAP}{_CALL})))"
    rf"(?:{_GAP}{_CALL}){{1,320}}+"
)
ANNOUNCED = rf"(?:{_GAP}{_CALL}){{1,320}}+"
_NEXT_SEAT = rf"[ \t]{{1,40}}+{SEAT}"
_PLAYERS = r"[^\w\n]*+\n[^\d\n]{1,80}+(?=\n)"
IN_COLUMNS = (
    rf"{SEAT}{_NEXT_SEAT}(?:{_NEXT_SEAT}{_NEXT_SEAT}(?:{_PLAYERS})??)?"
    rf"(?![\w:])(?=[\s-]{{1,200}}+(?:[1-7] ?(?:{STRAIN}(?![a-z0-9]))|p\b|pass))"
    rf"[\s-]{{1,200}}+{_SPACED_CALL}(?:{_GAP}{_SPACED_CALL}){{1,320}}+"
)


def read_row(text: str, record: Record) -> None:
    """In `1S-(2H)-2S` the opponents' calls are in brackets; in `1S-2S` they are silent."""
    calls = re.findall(_CALL, text, ANY_CASE)
    if any(call.startswith("(") for call in calls):
        _add_by_side(calls, record)
    elif _is_one_sided(re.sub(_MEANING, "", text, flags=ANY_CASE), calls):
        _add_by_side(calls, record)
        record.assumptions.append("The other side is taken to pass throughout.")
    else:
        for call in calls:
            _add(call, record)


def read_columns(text: str, record: Record) -> None:
    """Dashes or a short first row put the dealer in a later column."""
    heading = re.match(rf"(?:{SEAT}\b[ \t]*){{2,4}}", text, ANY_CASE)
    assert heading
    seats = [notation.read_seat(word) for word in heading[0].split()]
    if seats not in (seats[0].clockwise(), [seats[0], seats[0].partner]):
        raise InputError(
            f"The auction is headed {quoted(heading[0])}. Put the four seats in clockwise order."
        )
    rows = [
        row for row in text[heading.end() :].split("\n") if re.search(r"[1-7]|\bp(ass)?\b", row, ANY_CASE)
    ]
    first, *later = (re.findall(_SPACED_CALL, row, ANY_CASE) for row in rows)
    calls = [call for row in (first, *later) for call in row]
    calls += re.findall(r"\n\W*(ap|\?)\W*\Z", text, ANY_CASE)
    dashes = len(re.findall("-+", re.split(r"\w", rows[0])[0]))
    if record.dealer is None and (dashes or later or len(first) <= len(seats)):
        column = dashes or (max(len(seats) - len(first), 0) if later else 0)
        record.dealer = seats[column % len(seats)]
    if len(seats) == 2:
        _add_by_side(calls, record)
    else:
        for call in calls:
            _add(call, record)


def _is_one_sided(text: str, calls: list[str]) -> bool:
    """Nothing but bids, which are joined by dashes or else are the whole auction."""
    *opening, last = calls
    is_bid = [call[0].isdigit() for call in opening]
    return all(is_bid) and (("-" in text and last[0] not in "xXdD") or last[0].isdigit())


def _add_by_side(calls: list[str], record: Record) -> None:
    """With the passes that were left out."""
    for call in calls:
        if len(record.auction) % 2 != (call.startswith("(") != calls[0].startswith("(")):
            record.auction.append(Call(Action.PASS))
        _add(call, record)
    if "?" not in calls:
        notation.pass_out(record.auction)


def _add(call: str, record: Record) -> None:
    meaning = re.search(rf"(?<=.){_MEANING}", call, ANY_CASE)
    said = re.sub(_ALERT, "!", call[: meaning.start()] if meaning else call)
    notation.add_calls(record.auction, re.sub("[() ]", "", said) + (meaning[0] if meaning else ""))
