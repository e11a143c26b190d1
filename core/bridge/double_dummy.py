"""What best play with all four hands in view would have done."""

from dataclasses import dataclass
from itertools import pairwise

from core.bridge import dds
from core.bridge.dds import Par, TrickTable
from core.bridge.deal import Deal
from core.bridge.pack import Card, Hand, Seat, Strain, sorted_hand
from core.bridge.play import Position


@dataclass(frozen=True)
class CostlyCard:
    played_before: int  # how many cards
    seat: Seat
    card: Card
    tricks: int
    better: Hand  # every card that would have cost nothing

    @property
    def trick(self) -> int:
        return self.played_before // 4 + 1


@dataclass(frozen=True)
class Analysis:
    table: TrickTable
    par: Par | None  # an ending has none
    leads: dict[Card, int]  # declarer's tricks after each opening lead
    costly: list[CostlyCard]
    at_the_end: int | None  # declarer's total with best play from where the recorded play stops


def analyse(deal: Deal) -> Analysis:
    """Of a deal with four hands."""
    table = trick_table(deal)
    par = None if deal.is_ending else dds.par(table, deal.dealer, deal.vulnerability)
    if not deal.contract:
        return Analysis(table, par, {}, [], None)
    leads = declarer_totals(deal, 0)
    totals = dds.trace(deal.positions[0], deal.play) if deal.play and deal.size > 1 else [min(leads.values())]
    costly = [
        _costly(deal, played, abs(after - before), before, leads)
        for played, (before, after) in enumerate(pairwise(totals))
        if after != before
    ]
    return Analysis(table, par, leads, costly, totals[-1])


def trick_table(deal: Deal) -> TrickTable:
    """What each declarer makes in each strain, with the next player on lead."""
    if not deal.is_ending:
        return dds.full_table(deal.hands)
    return {
        seat: {
            strain: deal.size - dds.most_tricks(Position(deal.hands, strain, seat.lho)) for strain in Strain
        }
        for seat in Seat
    }


def declarer_totals(deal: Deal, played: int) -> dict[Card, int]:
    """For each card that may come after `played` cards, the tricks declarer would end with."""
    assert deal.contract
    position, side = deal.positions[played], deal.contract.declarer.side
    values = dds.card_values(position)
    if position.to_play.side is side:
        return {card: position.won_by(side) + values[card] for card in sorted_hand(values)}
    return {card: deal.size - position.won_by(side.other) - values[card] for card in sorted_hand(values)}


def _costly(deal: Deal, played: int, tricks: int, best: int, leads: dict[Card, int]) -> CostlyCard:
    totals = declarer_totals(deal, played) if played else leads
    better = tuple(card for card, total in totals.items() if total == best)
    return CostlyCard(played, deal.positions[played].to_play, deal.play[played], tricks, better)
