"""A deal posed as a problem, with some of its hands hidden."""

import re

from core.bridge.deal import Deal
from core.bridge.pack import SMALL, Card, Seat, sorted_hand
from core.errors import InputError, quoted
from core.text import tidy

_SEAT = r"north|east|south|west|[nesw]"
_OPPONENTS = r"defenders?|defen[cs]e|opponents?|opps?|villains?"


def parse_hidden(text: str, deal: Deal) -> set[Seat]:
    """`EW`, `north, east`, or parts in the play: `defenders`, `declarer`, `dummy`, `LHO`, `RHO`."""
    declarer = deal.contract.declarer if deal.contract else Seat.SOUTH
    parts = {"declarer": declarer, "dummy": declarer.partner, "lho": declarer.lho, "rho": declarer.rho}
    seats: set[Seat] = set()
    for word in re.findall(r"[^\s,;/&+-]+", tidy(text).lower()):
        if word in parts:
            seats.add(parts[word])
        elif re.fullmatch(_OPPONENTS, word):
            seats.update(declarer.side.other.seats)
        elif re.fullmatch(rf"(?:{_SEAT}){{1,4}}", word):
            seats.update(Seat("nesw".index(name[0])) for name in re.findall(_SEAT, word))
        elif word != "and":
            raise InputError(f"{quoted(word)} is not a seat to hide. Write seats, like EW, or “defenders”.")
    if not seats:
        raise InputError(f"{quoted(text)} names no seat to hide. Write seats, like EW, or “defenders”.")
    return seats


def as_problem(deal: Deal, hidden: set[Seat]) -> Deal:
    """Only what may be shown. It is built up afresh, so that nothing else can come along.

    The play is left out, since it shows hidden cards. So is a lone hidden hand's partner, since three
    hands give away the fourth.
    """
    assumptions = deal.assumptions
    if len(hidden) == 1 and deal.is_whole:
        (seat,) = hidden
        hidden = {seat, seat.partner}
        assumptions += (f"{seat.partner} is hidden too, since three hands give away the fourth.",)
    hands = {
        seat: sorted_hand(Card(card.suit, SMALL) if card in deal.small_cards else card for card in hand)
        for seat, hand in deal.hands.items()
        if seat not in hidden
    }
    if not hands:
        raise InputError("That hides every hand there is. Leave at least one to look at.")
    return Deal(
        hands=hands,
        dealer=deal.dealer,
        vulnerability=deal.vulnerability,
        board=deal.board,
        players=deal.players,
        auction=deal.auction,
        contract=deal.contract,
        passed_out=deal.passed_out,
        assumptions=assumptions,
    )
