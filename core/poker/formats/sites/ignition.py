"""Ignition, Bovada and Bodog. Players are named by position, and all their cards are given."""

import re

from core.poker.formats.site import Deed, Line, Site
from core.poker.formats.sites.pokerstars import POKERSTARS

_WHY = r"(?: ?\([a-z]+\))?"  # such as (timeout)
_ALL_IN = re.compile(r"(?P<name>[^:]+?) ?: All-in (?P<amount>\S+)")


def _name_the_short_posts(lines: list[str]) -> list[str]:
    """Before the deal, an ante or a blind that takes a whole stack is written only as “All-in”."""
    deal = next((n for n, line in enumerate(lines) if "HOLE CARDS" in line or "Card dealt" in line), 0)
    antes = {line.partition(":")[0].strip() for line in lines[:deal] if "Ante chip" in line}

    def restated(line: str) -> str:
        if not (post := _ALL_IN.match(line)):
            return line
        blind = "Big blind" if post["name"] == "Big Blind" else "Small blind"
        kind = "Ante chip" if antes and post["name"] not in antes else blind
        return f"{post['name']} : {kind} {post['amount']}"

    return [*map(restated, lines[:deal]), *lines[deal:]]


IGNITION = Site(
    name="Ignition",
    opening=r"(?P<brand>Ignition|Bovada|Bodog)[\w.]*(?: \w+)?\s+Hand\s+#(?P<number>[A-Z]?[0-9]+)",
    seat=POKERSTARS.seat,
    after_name=" ?: ",
    hero_mark="[ME]",
    seats_are_in_order=True,
    restate=_name_the_short_posts,
    deeds={
        Deed.ANTE: "Ante chip <amount>",
        Deed.SMALL_BLIND: "(?:Ante/)?Small blind <amount>",
        Deed.BIG_BLIND: "(?:Big blind(?:/Bring in)?|Posts chip) <amount>",
        Deed.BOTH_BLINDS: "Posts dead chip <amount>",
        Deed.FOLD: r"Folds?\b",
        Deed.CHECK: r"Checks?\b",
        Deed.CALL: f"Calls?{_WHY} <amount>",
        # Old files give the total alone.
        Deed.BET_TO: rf"(?:Raises{_WHY}|(?P<all_in>All-in) ?\(raise[a-z-]*\)) (?:<money> to )?<amount>",
        Deed.BET: f"(?:Bets|(?P<all_in>All-in)){_WHY} <amount>",
        # Not "Showdown", which lists the best five cards.
        Deed.HOLD: "Card dealt to a spot <cards>",
        Deed.COLLECT: "Hand result(?:-Side pot)? <amount>",
        Deed.BOUNTY: "BOUNTY PRIZE",
    },
    lines={
        Line.STREET: POKERSTARS.lines[Line.STREET],
        Line.NEXT_STREET: "Card dealt to table <cards>",
        Line.TOTAL: r"Total Pot ?\(<amount>\)(?: (?P<fees>\| Rake \(<money>\)))?",
        Line.BOARD: "Board <cards>",
        Line.MARKER: rf"{POKERSTARS.lines[Line.MARKER]}|Seat\W[0-9]+:",
    },
)
