"""GGPoker and its skins. The wording is PokerStars', with jackpot fees beside the rake."""

from dataclasses import replace

from core.poker.formats.site import Deed
from core.poker.formats.sites.pokerstars import POKERSTARS

GGPOKER = replace(
    POKERSTARS,
    name="GGPoker",
    opening=r"Poker(?<!\wPoker)\s+Hand\s+#(?P<number>[A-Z]+[0-9]+)",
    deeds={
        **POKERSTARS.deeds,
        Deed.DEAD_BLIND: "posts missed blind <amount>",
        Deed.CASH_OUT: "Chooses to EV Cashout|Receives Cashout|Pays Cashout Risk",
        Deed.INSURE: "(?:get an|pay premium of) all-in insurance",
    },
)
