"""What people type beside the hands: board, dealer, vulnerability, auction, contract and play."""

import re

from core.bridge.formats import notation
from core.bridge.formats.notation import ANY_CASE, CALL, CARD, SEAT, STRAIN
from core.bridge.pack import Seat
from core.bridge.record import Record

_IS = r" ?[:=]? ?"
_WHO = r"(?:none|love|nobody|neither|nil|both|all|n[-/&]?s|e[-/&]?w|north[- /]south|east[- /]west)"
_VULNERABLE = r"vul(?:n|nerable|nerability)?\b\.?"
_BID = rf"[1-7]{STRAIN}(?: ?[x*]{{1,2}})?"
_TRUMPS = r"spades?|hearts?|diamonds?|clubs?|none|nt|[♠♥♦♣]"
_RESULT = r"(?: ?(?:=|[+-][0-9]{1,2}(?![\w.])))?"
_MORE_CALLS = rf"(?:[ ,-]*+(?:\({CALL}\)|(?:{CALL}|ap|all pass)(?![\w:.]\w|\w)!?|\?))++"
_FACTS = {
    "board": r"(?:board|bd)\.? ?[:#]? ?(?P<board>[0-9]{1,4}[a-z]?)",
    "dealer": rf"(?:dealer|dlr){_IS}(?P<dealer>{SEAT})",
    "deals": rf"(?P<deals>{SEAT}) (?:deals|dealt|dealer(?!{_IS}{SEAT}\b))",
    "vulnerable": rf"{_VULNERABLE}{_IS}(?P<vulnerable>{_WHO})(?: all)?",
    "are_vulnerable": rf"(?P<are_vulnerable>{_WHO}) (?:{_VULNERABLE}|game\b)",
    "all": r"(?P<all>love all|game all)",
    "contract": rf"(?:contract{_IS})?(?P<contract>{_BID}{_RESULT} by {SEAT}{_RESULT})",
    "labelled": rf"contract{_IS}(?P<labelled>{_BID}(?: ?{SEAT}\b(?!:))?{_RESULT})",
    "declarer": rf"declarer{_IS}(?P<declarer>{SEAT})(?! ?(?:10|[2-9tjqkax]))",
    "leader": rf"(?P<leader>{SEAT}) (?:is )?(?:to lead|on lead|to play|leads(?! ?(?:the )?{CARD}))",
    "trumps": rf"trumps?{_IS}(?:are |is )?(?P<trumps>{_TRUMPS}|[shdc](?!:))",
    "are_trumps": rf"(?P<are_trumps>{_TRUMPS}) (?:are |is |as )?trumps?",
    "no_trumps": r"(?<![1-7] )(?P<no_trumps>no[ -]?trumps?|nt)",
    "tricks": rf"(?:tricks|result){_IS}(?P<tricks>[0-9]{{1,2}})",
    "auction": rf"(?:auction|bidding) ?[:=](?P<auction>{_MORE_CALLS})",
    "play": rf"(?:(?:opening )?lead{_IS}|play ?[:=] ?)(?P<play>{CARD}(?:[ ,]*+{CARD}(?!\w))*+)",
}
FACT = re.compile(rf"(?<!\w)(?:{'|'.join(_FACTS.values())})(?!\w)", ANY_CASE)


def read_facts(text: str, record: Record) -> None:
    facts = {str(match.lastgroup): match[str(match.lastgroup)] for match in FACT.finditer(text)}
    record.board = facts.get("board", "").lower()
    if dealer := facts.get("dealer") or facts.get("deals"):
        record.dealer = notation.read_seat(dealer)
    if who := facts.get("vulnerable") or facts.get("are_vulnerable") or facts.get("all"):
        record.vulnerability = notation.read_vulnerability(who)
    notation.add_calls(record.auction, re.sub("[()]", " ", facts.get("auction", "")))
    if contract := facts.get("contract") or facts.get("labelled"):
        contract = re.sub(r"(=|[+-][0-9]+)( by \w+)$", r"\2\1", contract, flags=ANY_CASE)
        declarer = notation.read_seat(facts["declarer"]) if "declarer" in facts else Seat.SOUTH
        record.contract, record.tricks = notation.read_contract(contract, declarer)
    if "leader" in facts:
        record.leader = notation.read_seat(facts["leader"])
    if trumps := facts.get("trumps") or facts.get("are_trumps") or facts.get("no_trumps"):
        record.trumps = notation.read_strain(trumps)
    if "tricks" in facts:
        record.tricks = notation.read_tricks(facts["tricks"])
    for match in FACT.finditer(text):
        cards = notation.read_cards(match["play"] or "")
        record.play = cards if cards[: len(record.play)] == record.play else record.play + cards
