"""Each player's share of the pot, for known hands and for ranges.

showdown = Showdown((parse_range("AhKh"), parse_range("TT+")), board=parse_cards("Qh7h2c"))
equities(showdown).equity
"""

from core.poker.equity.methods import Outlook, equities, is_slow, next_card_equities, outlook
from core.poker.equity.showdown import Showdown
from core.poker.equity.tally import Equities

__all__ = ["Equities", "Outlook", "Showdown", "equities", "is_slow", "next_card_equities", "outlook"]
