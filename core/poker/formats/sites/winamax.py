"""Winamax. It pays an uncalled bet back as winnings, and its total is what is left after the rake."""

from dataclasses import replace

from core.poker.formats.site import Deed, Line
from core.poker.formats.sites.pokerstars import POKERSTARS

WINAMAX = replace(
    POKERSTARS,
    name="Winamax",
    opening=r"Winamax\s+Poker\s+-(?s:.{0,200}?)HandId:\s+#(?P<number>[0-9-]+)",
    seat=r"Seat (?P<seat>[0-9]{1,4}): (?P<name>.{1,80}?) \(<amount>(?:, [^)]*)?\)",
    after_name=" ",
    deeds={Deed.DEAD_BLIND: "posts small blind <amount> out of position", **POKERSTARS.deeds},
    lines={
        **POKERSTARS.lines,
        Line.BONUS: "(?:Escape|Hold-up) to Pot: total <amount>",
        # Old files round a large total, as in 3.37k.
        Line.TOTAL: r"Total pot (?:<money>[km]\b|<amount>)(?: (?P<fees>\| (?:No rake|Rake <money>)))?",
    },
    winnings_hold_uncalled=True,
    total_is_net=True,
)
