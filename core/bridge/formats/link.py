"""Reads BBO handviewer links. They hold the whole deal, so nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from core.bridge.formats import notation
from core.bridge.formats.lin import split_lin
from core.bridge.formats.notation import ANY_CASE
from core.bridge.pack import Seat
from core.bridge.record import Record
from core.entry import Entry
from core.errors import InputError
from core.text import tidy

HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html"
_START = r"handviewer(?:\.html?)?\?|(?<![a-z0-9])(?=lin=|(?:pn|qx|st|md)%7c)"
MARKER = re.compile(_START, ANY_CASE)

# A link that has been pasted may hold real spaces, so it runs to the end of its line or to the next link.
_LINK = re.compile(rf"(?:{_START})((?:(?!https?://).)*+)", ANY_CASE)
_PARAMETER = re.compile(r"(?:^|&(?:amp;)?)(\w{1,12})=", ANY_CASE)
_UP_TO_CHAT = re.compile(r"(?:\([^()]*+\)|\{[^{}]*+\}|[^\s|`)>\"])*+")


def split_links(text: str) -> Iterator[Entry]:
    for query in _LINK.findall(text):
        if lin := re.search(r"(?:(?:^|&|;)lin=|^(?=\w\w%7c))(.*)", query, ANY_CASE):
            yield from split_lin(_decoded_lin(lin[1]))
        else:
            last = _PARAMETER.split(query)[-1]
            chat_starts = len(query) - len(last) + len(_UP_TO_CHAT.findall(last)[0].rstrip(".,"))
            values = _parameters(query := query[:chat_starts])
            board = notation.read_board(values.get("b", ""))
            hand = next(
                (f"{seat} {values[key]}" for seat in Seat if (key := seat.letter.lower()) in values), ""
            )
            yield Entry(
                board, " · ".join(filter(None, [board and f"Board {board}", hand])), f"{HANDVIEWER}?{query}"
            )


def read_link(text: str) -> Record:
    """A link with a parameter for each hand. One with `lin=` is split into LIN."""
    values = _parameters(text.partition("?")[2])
    if not values.keys() & set("nesw"):
        raise InputError(
            "That link holds no cards, only an address to fetch them from. Open it, choose Export, "
            "and send the handviewer link or the LIN file."
        )
    record = Record(board=notation.read_board(values.get("b", "")))
    for seat in Seat:
        key = seat.letter.lower()
        record.hands[seat] = notation.read_lettered_hand(tidy(values.get(key, "")))
        record.players[seat] = notation.read_name(values.get(f"{key}n", ""))
    if "d" in values:
        record.dealer = notation.read_seat(values["d"])
    if "v" in values:
        record.vulnerability = notation.read_vulnerability(values["v"])
    if re.fullmatch(rf"-[1-7]{notation.STRAIN}x?x?[nesw]x?x?", auction := values.get("a", ""), ANY_CASE):
        record.contract, _ = notation.read_contract(auction[1:])
    else:
        notation.add_calls(record.auction, auction)
    record.play = notation.read_cards(re.sub(r"\{[^{}]*\}", "", values.get("p", "")))
    if "c" in values:
        record.tricks = notation.read_tricks(values["c"])
    return record


def _parameters(query: str) -> dict[str, str]:
    _, *parts = _PARAMETER.split(query)
    values = (_decoded(value).strip("& ") for value in parts[1::2])
    return {key.lower(): value for key, value in zip(parts[::2], values, strict=True) if value}


def _decoded_lin(text: str) -> str:
    """Raw, percent-encoded once or twice, or a mixture."""
    text = re.sub("%25(?=7c|2c|2[0-9b])", "%", text, flags=ANY_CASE) if "%257c" in text.lower() else text
    end = max(text.rfind("|"), text.lower().rfind("%7c"), 0)
    return (_decoded(text[:end]) + unquote(text[end:])).replace("\n", " ")


def _decoded(text: str) -> str:
    """A plus is a space, unless spaces are there already: then it is the plus of `5+ hearts`."""
    return unquote(text if " " in text or "%20" in text else text.replace("+", " "))
