"""What people type beside the hands: board, dealer, vulnerability, auction, contract and play."""

import re

from core.bridge.auction import BOOK, Action, Bid, Call, Contract
from core.bridge.formats import notation
from core.bridge.formats.notation import ANY_CASE, CALL, CARD, SEAT, STRAIN
from core.bridge.pack import Seat
from core.bridge.record import Record

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")
_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
_IS = r" {0,9}[:=]? {0,9}"
_WHO = r"(?:none|love|nobody|neither|nil|both|all|n[-/&]?s|e[-/&]?w|north[- /]south|east[- /]west)"
_VULNERABLE = r"vul(?:n|nerable|nerability)?\b\.?"
_SUIT_NAME = r"(?:spade|heart|diamond|club)s?"
_NO_TRUMPS = r"(?:no[ -]?trumps?|nt)"
_BID = rf"[1-7](?: ?{_SUIT_NAME}| ?{_NO_TRUMPS}|{STRAIN})"
_DOUBLED = r"(?:[x*]{1,2}| [x*]{1,2}(?= by)| (?:re)?doubled)?"
_RESULT = (
    rf"(?:=|[+-][0-9]{{1,2}}(?!\.\w)|(?:went )?(?:down|off) {_NUMBER}|{_NUMBER} (?:down|off)"
    rf"|(?:made|making|makes)(?: \+?{_NUMBER}(?: tricks)?)?)"
)
_CONTRACTS = (
    rf"(?:contract{_IS})?{_BID}{_DOUBLED}(?: ?{_RESULT})? by {SEAT}",
    rf"{SEAT} (?:plays|played|declares|declared|is in)(?: in)? {_BID}{_DOUBLED}",
    rf"contract{_IS}{_BID}{_DOUBLED}(?: ?{SEAT}\b(?!:))?",
    rf"(?:in|playing) {_BID}{_DOUBLED}",
    rf"[1-7]{STRAIN}x{{0,2}}(?:[nesw]| [nesw](?= ?[=+-]))x{{0,2}}",
)
_A_CALL = rf"(?:\({CALL}\)|(?:ap|all pass|{CALL})(?![\w:.]\w|\w)!?|\?)"
_MORE_CALLS = (
    rf"(?:[ \t,;-]{{0,20}}+(?:\n[ \t]{{0,20}}+)?(?![xdr]{{1,2}} ?[2-9tjqkax]+\b){_A_CALL}){{1,320}}+"
)
_FACTS = {
    "board": r"(?:board|bd)\.? ?[:#]? ?(?P<board>[0-9]{1,4}[a-z]?)",
    "dealer": rf"(?:dealer|dlr){_IS}(?P<dealer>{SEAT})",
    "deals": rf"(?P<deals>{SEAT}) (?:deals|dealt|dealer(?!{_IS}{SEAT}\b))",
    "vulnerable": rf"{_VULNERABLE}{_IS}(?P<vulnerable>{_WHO})(?: all)?",
    "are_vulnerable": rf"(?P<are_vulnerable>{_WHO}) (?:{_VULNERABLE}|game\b)",
    "all": r"(?P<all>love all|game all)",
    "contract": rf"(?P<contract>(?:{'|'.join(_CONTRACTS)})(?:,? ?{_RESULT})?)",
    "declarer": rf"declarer{_IS}(?P<declarer>{SEAT})(?!:? ?(?:10|[2-9tjqkax]+)\b)",
    "leader": rf"(?P<leader>{SEAT}) (?:is )?(?:to lead|on lead|to play|leads(?! ?(?:the )?{CARD}))",
    "trumps": rf"trumps?{_IS}(?:are |is )?(?P<trumps>{_SUIT_NAME}|none|nt|[♠♥♦♣]|[shdc](?!:))",
    "are_trumps": rf"(?P<are_trumps>{_SUIT_NAME}|[♠♥♦♣]) (?:are |is |as )?trumps?",
    "no_trumps": rf"(?<![1-7] )(?P<no_trumps>{_NO_TRUMPS})",
    "result": rf"(?:tricks|result) ?:? ?(?P<result>{_RESULT}|[0-9]{{1,2}})",
    "auction": rf"(?:auction|bidding) ?[:=](?P<auction>{_MORE_CALLS})",
    "calls": rf"(?P<calls>(?:(?:p|pass)\b|[1-7]{STRAIN}!?(?= ?-|[ ,]{{1,9}}(?:\(|p\b|pass|ap\b)))"
    rf"{_MORE_CALLS})",
    "play": rf"(?:(?:{SEAT} )?(?:opening )?(?:leads?|led)(?: is| was)?{_IS}(?:the )?|play ?[:=] ?)"
    rf"(?P<play>{CARD}(?:[ ,]{{0,9}}{CARD}(?!\w)){{0,60}}+)",
    "led": rf"(?P<led>{CARD}) (?:is |was )?(?:led|lead(?!:))",
}
FACT = re.compile(rf"(?<![\w♠♥♦♣.])(?=\S)(?:{'|'.join(_FACTS.values())})(?!\w)", ANY_CASE)


def read_facts(text: str, record: Record) -> str:
    """Returns the rest of the text."""
    found = [(str(fact.lastgroup), fact[str(fact.lastgroup)]) for fact in FACT.finditer(text)]
    facts = dict(found)
    record.board = facts.get("board", "").lower()
    if dealer := facts.get("dealer") or facts.get("deals"):
        record.dealer = notation.read_seat(dealer)
    if who := facts.get("vulnerable") or facts.get("are_vulnerable") or facts.get("all"):
        record.vulnerability = notation.read_vulnerability(who)
    if calls := facts.get("auction") or facts.get("calls"):
        _read_auction(calls, record.auction)
    if "leader" in facts:
        record.leader = notation.read_seat(facts["leader"])
    if trumps := facts.get("trumps") or facts.get("are_trumps") or facts.get("no_trumps"):
        record.trumps = notation.read_strain(trumps)
    for cards in (notation.read_cards(value) for name, value in found if name in ("play", "led")):
        record.play = cards if cards[: len(record.play)] == record.play else record.play + cards
    if "contract" in facts:
        _read_contract(facts["contract"], facts.get("declarer"), record)
    if "result" in facts and (contract := record.settled_contract()):
        record.tricks = _tricks(facts["result"], contract)
    return FACT.sub(";", text)


def read_lone_bid(chat: str, record: Record) -> bool:
    """A bid with no other words about it is the contract."""
    is_contract = re.fullmatch(rf"{_BID}{_DOUBLED}", chat, ANY_CASE) and len(record.hands) > 1
    if not is_contract or record.contract or record.auction:
        return False
    _read_contract(chat, None, record)
    return True


def _read_auction(text: str, calls: list[Call]) -> None:
    """In `1S-(2H)-2S` the opponents' calls are in brackets, and the passes are left out."""
    if re.search(r"\bp(ass)?\b", re.sub("all pass", "", text, flags=ANY_CASE), ANY_CASE) or not re.search(
        "[(-]", text
    ):
        notation.add_calls(calls, re.sub("[()]", " ", text))
        return
    sides = [call.startswith("(") for call in re.findall(_A_CALL, text, ANY_CASE)]
    for call, side in zip(re.findall(_A_CALL, text, ANY_CASE), sides, strict=True):
        if len(calls) % 2 != (side != sides[0]):
            calls.append(Call(Action.PASS))
        notation.add_calls(calls, call.strip("()"))
    if "?" not in text:
        notation.pass_out(calls)


def _read_contract(text: str, declarer: str | None, record: Record) -> None:
    """Of text that has a bid in it."""
    match = re.search(rf"({_BID})(.*)", text, ANY_CASE)
    assert match
    bid, after = Bid(int(match[1][0]), notation.read_strain(match[1][1:].strip())), match[2].lower()
    named = re.search(rf"^[x*]* ?({SEAT})x*\b|\bby ({SEAT})\b", after, ANY_CASE)
    first = re.match(rf"{SEAT}\b", text, ANY_CASE)
    seat = (named and (named[1] or named[2])) or (first and first[0]) or declarer
    bid_for = record.contract_bid()
    if not seat and not bid_for:
        record.assumptions.append("South is taken as declarer.")
    usual = bid_for.declarer if bid_for else Seat.SOUTH
    doubles = (
        2 if "redoubled" in after else 1 if "doubled" in after else len(re.findall(r"[x*](?<!six)", after))
    )
    record.contract = Contract(bid, notation.read_seat(seat) if seat else usual, min(doubles, 2))
    if result := re.search(_RESULT, after, ANY_CASE):
        record.tricks = _tricks(result[0], record.contract)


def _tricks(result: str, contract: Contract) -> int:
    """`9`, `-1`, `two down`, `made`, `made 9 tricks`, or `made 4` for ten tricks."""
    result = result.lower()
    if not (found := re.search(_NUMBER, result)):
        return contract.target
    number = _NUMBERS.index(found[0]) + 1 if found[0] in _NUMBERS else int(found[0])
    if re.search("-|down|off", result):
        return contract.target - number
    if "+" in result:
        return contract.target + number
    return BOOK + number if result.startswith("ma") and "tricks" not in result and number <= 7 else number
