"""What a reader found, and the one check that turns it into a Deal."""

import re
from dataclasses import dataclass, field, replace

from core.bridge.auction import Call, Contract, is_over, standing_contract
from core.bridge.deal import Deal, Vulnerability
from core.bridge.hands import checked_hands
from core.bridge.pack import Card, Seat
from core.bridge.vacant import HAND
from core.errors import InputError


@dataclass
class Record:
    """Anything may be missing, and nothing has been checked."""

    hands: dict[Seat, list[Card]] = field(default_factory=dict)
    dealer: Seat | None = None
    vulnerability: Vulnerability | None = None
    board: str = ""
    players: dict[Seat, str] = field(default_factory=dict)
    auction: list[Call] = field(default_factory=list)
    contract: Contract | None = None  # as stated, apart from the auction
    passed_out: bool = False  # likewise
    play: list[Card] = field(default_factory=list)
    tricks: int | None = None  # declarer's, as claimed or recorded
    assumptions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def board_number(self) -> int | None:
        digits = re.match(r"[0-9]{1,6}", self.board)
        return int(digits[0]) if digits else None

    def settled_dealer(self) -> Seat:
        return Seat.NORTH.after((self.board_number or 1) - 1) if self.dealer is None else self.dealer

    def settled_contract(self) -> Contract | None:
        """A finished auction outranks a stated contract, and play shows that an auction has finished."""
        bid = standing_contract(self.auction, self.settled_dealer())
        return bid if is_over(self.auction) else self.contract or (bid if self.play else None)

    def checked(self) -> Deal:
        hands = checked_hands(self.hands)
        contract = self.settled_contract()
        if self.play and not contract:
            raise InputError("Cards are played, but there is no contract. Add the auction or the contract.")
        written = {card for hand in self.hands.values() for card in hand}
        deal = Deal(
            hands=hands,
            dealer=self.settled_dealer(),
            vulnerability=self.vulnerability or Vulnerability.of_board(self.board_number or 1),
            board=self.board,
            players={seat: self.players[seat] for seat in Seat if self.players.get(seat)},
            auction=tuple(self.auction),
            contract=contract,
            passed_out=not contract and (self.passed_out or is_over(self.auction)),
            play=tuple(self.play),
            small_cards=frozenset(
                card for seat in hands if self.hands.get(seat) for card in hands[seat] if card not in written
            ),
        )
        tricks, doubt = _result(deal, self.tricks)
        assumptions = (*self.assumptions, *self._defaults(deal))
        remarks = (*self.remarks, *self._inferences(deal), *filter(None, [doubt]))
        return replace(deal, tricks=tricks, assumptions=assumptions, remarks=remarks)

    def _defaults(self, deal: Deal) -> list[str]:
        facts = {"dealer": self.dealer, "vulnerability": self.vulnerability}
        unstated = [name for name, value in facts.items() if value is None]
        if not unstated or deal.is_ending:
            return []
        how = "taken from the board number" if self.board_number else "assumed"
        return [f"The {' and '.join(unstated)} {'are' if len(unstated) > 1 else 'is'} {how}."]

    def _inferences(self, deal: Deal) -> list[str]:
        remarks = []
        if deal.small_cards:
            remarks.append(
                "Each x is taken as the lowest card not otherwise used; other spot cards may play differently."
            )
        if self.contract and self.contract != deal.contract:
            remarks.append(f"The record says {self.contract}, but the auction does not, and is followed.")
        if deal.play and deal.auction and not self.contract and not is_over(deal.auction):
            remarks.append("The closing passes are assumed.")
        return remarks


def _result(deal: Deal, stated: int | None) -> tuple[int | None, str]:
    """Declarer's tricks, and a warning if the stated number cannot be right."""
    if not deal.contract:
        return None, ""
    if stated is not None and not 0 <= stated <= HAND:
        raise InputError(f"The result gives declarer {stated} tricks, but there are only 13. Check it.")
    last, side = deal.positions[-1], deal.contract.declarer.side
    least, most = last.won_by(side), deal.size - last.won_by(side.other)
    counted = least if least == most else None
    if stated is None or least <= stated <= most:
        return counted if stated is None else stated, ""
    possible = f"gives {least}" if least == most else f"allows only {least} to {most}, so there is no result"
    return counted, f"The record gives declarer {stated} tricks, but the play {possible}."
