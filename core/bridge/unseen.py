"""The two unseen hands as declarer could count them, from two hands in view and the cards played."""

from dataclasses import dataclass

from core.bridge.deal import Deal
from core.bridge.pack import PACK, SUITS, Card, Hand, Seat, Side, Strain, high_card_points, in_suit
from core.bridge.play import Position
from core.bridge.split import Breaks, breaks
from core.bridge.vacant import HAND, Division, Known, VacantPlaces


@dataclass(frozen=True)
class OpenSuit:
    """A suit whose division is not yet known."""

    suit: Strain
    missing: int
    followed: Division  # the least each can have started with
    breaks: Breaks
    actual: Division | None  # if the record shows it


@dataclass(frozen=True)
class Unseen:
    """`hand` and `dummy` are in view. Divisions are of the cards as dealt, `lho` first."""

    hand: Seat
    dummy: Seat
    lho: Seat
    rho: Seat
    position: Position
    counted: dict[Strain, Division]  # by a show-out, or because all the cards have appeared
    open_suits: list[OpenSuit]

    @property
    def known(self) -> Known:
        return _known(self.counted)

    @property
    def vacant(self) -> VacantPlaces:
        (vacant,) = self.known.alternatives()
        return vacant


def viewpoint(deal: Deal) -> tuple[Seat, Seat] | None:
    """The two hands in view: declarer's and dummy's, or the only two known, or else the stronger side's."""
    if deal.is_ending or len(deal.hands) == 1:
        return None
    declarer = deal.contract.declarer if deal.contract else None
    if declarer is not None and {declarer, declarer.partner} <= deal.hands.keys():
        return declarer, declarer.partner
    if not deal.is_whole:
        first, second = deal.hands
        return (first, second) if declarer is not None and second is declarer.partner else (second, first)
    side = max(Side, key=lambda side: sum(high_card_points(deal.hands[seat]) for seat in side.seats))
    dummy, hand = side.seats
    return hand, dummy


def unseen(deal: Deal, played: int = 0) -> Unseen | None:
    """After `played` cards. None for an ending, or with only one hand known."""
    if not (in_view := viewpoint(deal)):
        return None
    hand, dummy = in_view
    lho, rho = (seat for seat in hand.clockwise() if seat not in in_view)
    position = deal.positions[played] if deal.contract else Position(deal.hands, Strain.NOTRUMP, lho)
    missing = {suit: HAND - len(in_suit(deal.hands[hand] + deal.hands[dummy], suit)) for suit in SUITS}
    shown = {suit: _division(position.played_by(lho), position.played_by(rho), suit) for suit in SUITS}
    counted = {}
    for suit in SUITS:
        if position.has_shown_out(lho, suit) or shown[suit].total == missing[suit]:
            counted[suit] = Division(shown[suit].lho, missing[suit] - shown[suit].lho)
        elif position.has_shown_out(rho, suit):
            counted[suit] = Division(missing[suit] - shown[suit].rho, shown[suit].rho)
    least = shown | counted
    open_suits = []
    for suit in (suit for suit in SUITS if suit not in counted):
        followed = _at_least(suit, missing[suit], least)
        actual = _division(deal.hands[lho], deal.hands[rho], suit) if deal.is_whole else None
        chances = breaks(missing[suit], _known(counted), followed)
        open_suits.append(OpenSuit(suit, missing[suit], followed, chances, actual))
    return Unseen(hand, dummy, lho, rho, position, counted, open_suits)


def outstanding(deal: Deal, view: Unseen, suit: Strain) -> Hand:
    """The cards of a suit that were dealt to the unseen hands, counting each x in view as a lowest card."""
    in_view = in_suit(deal.hands[view.hand] + deal.hands[view.dummy], suit)
    return tuple(card for card in in_suit(PACK, suit) if card not in in_view)[: HAND - len(in_view)]


def _division(lho: Hand | list[Card], rho: Hand | list[Card], suit: Strain) -> Division:
    return Division(len(in_suit(lho, suit)), len(in_suit(rho, suit)))


def _known(counted: dict[Strain, Division]) -> Known:
    return Known(tuple((division,) for division in counted.values() if division.total))


def _at_least(suit: Strain, missing: int, least: dict[Strain, Division]) -> Division:
    """What each has played in the suit; or more, late on, when the other has no room left for the rest."""
    others = [division for other, division in least.items() if other is not suit]
    lho_room, rho_room = (HAND - sum(counts) for counts in zip(*others, strict=True))
    shown = least[suit]
    return Division(max(shown.lho, missing - rho_room), max(shown.rho, missing - lho_room))
