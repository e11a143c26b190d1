"""Just cards, with no betting: `AhKh vs QsQd on Qh7h2c`."""

import re

from core.entry import Entry
from core.errors import InputError, LimitError, quoted
from core.poker.cards import Cards, parse_cards, require_distinct, shown
from core.poker.formats.games import other_game
from core.poker.formats.record import highest_first
from core.poker.replay.hand import Hand, Player
from core.text import tidy

MOST_HANDS = 9

_LONGEST_LINE = 2_000
_CARD = r"(?:(?:10|[2-9tjqka]) ?[cdhs♣♦♥♠]|[♣♦♥♠](?:10|[2-9tjqka]))"
_RUN = rf"(?<![\w♣♦♥♠])\[?{_CARD}(?:[ ,]{{0,2}}{_CARD}){{1,5}}\]?(?!\w)"
_VERSUS = re.compile(r"(?<!\w)(?:vs?|versus|against)\b\.?", re.IGNORECASE)
_BOARD = re.compile(r"(?<!\w)(?:on(?: an?| the)?(?: board| flop)?(?: of)?|board|flop)\b:?", re.IGNORECASE)
_STREET = re.compile(r"\b(?:flop|turn|river|board)\b:?", re.IGNORECASE)
_CONTINUED = re.compile(r"\n[ \t]*(?=(?:on|board|flop|turn|river|vs)\b)", re.IGNORECASE)
_FIRST_HAND = re.compile(rf"{_RUN}(?=[ ,]*(?:{_VERSUS.pattern}|{_BOARD.pattern}))", re.IGNORECASE)
_LATER_HAND = re.compile(rf"{_VERSUS.pattern} *(?:\w+: *)?{_RUN}", re.IGNORECASE)
_TWO_CARDS = re.compile(r"(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠][ ,]?){2}", re.IGNORECASE)
_STARTING_HAND = r"[2-9TJQKA]{2}[so]?\+?"
_SHORTHAND = re.compile(rf"{_STARTING_HAND}(?: vs?\.? {_STARTING_HAND})+(?: on .*)?", re.IGNORECASE)
_CHAT = re.compile(rf"(?<=[cdhs♣♦♥♠\]])[\s,.!?]+(?!{_CARD}+\w?\b|\w\w?\b)(?=\w)", re.IGNORECASE)
_BRIDGE_RECORD = re.compile(r'\[[A-Za-z]+ +"|\b[a-z]{2}(?:\||%7[Cc])|handviewer')
_BRIDGE_HOLDING = re.compile(r"\b[SHDC]?(?:10|[AKQJT2-9x]){3,13}\b", re.IGNORECASE)
_NAMED = re.compile(r"(?P<name>[^\W\d][\w ]{1,30}):\s*(?=[^\W\d]|[2-9♣♦♥♠\[][^\d%]|10[cdhs♣♦♥♠])")


def split(text: str) -> list[Entry]:
    """One hand to a line. Chat on other lines, or before the first hand, is left out."""
    if len(text) > 100 * _LONGEST_LINE or _is_bridge(text):
        return []
    lines = (line.strip(" ?!.") for line in _CONTINUED.sub(" ", tidy(text)).split("\n"))
    return [Entry("", spot[:80], spot) for line in lines if (spot := _spot_in(line))]


def read(text: str) -> Hand:
    hands, *board_text = _BOARD.split(text, maxsplit=1)
    sides = [side.strip(" ,;") for side in _VERSUS.split(hands)]
    if len(sides) > MOST_HANDS:
        raise LimitError(f"That is {len(sides)} hands, and the most is {MOST_HANDS}.")
    names = ["Hero", *(f"Villain {n}" if len(sides) > 2 else "Villain" for n in range(1, max(len(sides), 2)))]
    players = [_player(name, side) for name, side in zip(names, sides, strict=False)]
    players += [Player(name) for name in names[len(players) :]]
    if len({player.name for player in players}) < len(players):
        raise InputError("Two hands there have the same name. Give each player their own.")
    dealt, *chat = _CHAT.split(_STREET.sub(" ", "".join(board_text)), maxsplit=1)
    board = _board(dealt.strip()) if board_text else ()
    notes = tuple(f"{quoted(words)} was taken as chat." for words in chat)
    require_distinct({**{f"{player.name}'s hand": player.cards for player in players}, "the board": board})
    return Hand(
        tuple(players), boards=(board,), hand_size=_hand_size(players), hero=players[0].name, notes=notes
    )


def _is_bridge(text: str) -> bool:
    """Bids such as 2C 2D read as cards, so a bridge record or its holdings rule poker out."""
    return bool(_BRIDGE_RECORD.search(text)) or len(_BRIDGE_HOLDING.findall(text)) >= 3


def _spot_in(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return ""
    if first := _FIRST_HAND.search(line):
        before = line[: first.start()]
        is_chat = not _VERSUS.search(before) and not re.fullmatch(r"\w{2,30}:\s*", before)
        return line[first.start() :] if is_chat else line
    return (
        line if _LATER_HAND.search(line) or _TWO_CARDS.fullmatch(line) or _SHORTHAND.fullmatch(line) else ""
    )


def _player(name: str, text: str) -> Player:
    if named := _NAMED.match(text):
        name, text = named["name"].strip(), text[named.end() :]
    if not text:
        raise InputError("A hand is missing beside “vs”. Write it like AhKh vs QsQd on Qh7h2c.")
    if re.fullmatch(r"[?xX]+", text):
        return Player(name)
    if re.fullmatch(rf"[\[(]?(?:{_CARD}[ ,]*)+[\])]?", text, re.IGNORECASE):
        return Player(name, cards=highest_first(parse_cards(text)))
    return Player(name, range=text)


def _board(text: str) -> Cards:
    board = parse_cards(text)
    if len(board) not in (3, 4, 5):
        raise InputError(f"A board has three, four or five cards, and {quoted(text)} has {len(board)}.")
    return board


def _hand_size(players: list[Player]) -> int:
    hands = [player.cards for player in players if player.cards]
    size = len(hands[0]) if hands else 2
    for cards in hands:
        if len(cards) == size == 6:
            raise other_game("six-card Omaha")
        if len(cards) not in (2, 4, 5):
            raise InputError(f"{shown(cards)} is not a hand. Give two cards, or four or five for Omaha.")
        if len(cards) != size:
            raise InputError(f"{shown(hands[0])} has {size} cards but {shown(cards)} has {len(cards)}.")
    return size
