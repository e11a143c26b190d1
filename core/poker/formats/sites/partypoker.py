"""partypoker and its skins. The wording is close to 888's, but an uncalled bet comes back as winnings."""

from dataclasses import replace

from core.poker.formats.site import Deed, Line
from core.poker.formats.sites.eight_eight_eight import EIGHT_EIGHT_EIGHT

# Since 2019 a hand ends with each player's balance, in place of the lines on who showed and who won.
_BALANCE = "balance <money>,"
_SHOWN = r"(?:[^\[]{0,40}[0-9] ?<cards>)?"

PARTYPOKER = replace(
    EIGHT_EIGHT_EIGHT,
    name="partypoker",
    opening=r"\*\*{0,4} Hand\s+History\s+[Ff]or\s+Game\s+(?P<number>\w+)",
    deeds={
        **EIGHT_EIGHT_EIGHT.deeds,
        Deed.BOTH_BLINDS: r"posts big blind \+ dead<boxed>",
        Deed.BET_TO: "raises <money> to <amount>",
        Deed.BET: "(?:bets|raises|(?P<all_in>is all-In))<boxed>",
        Deed.ALL_IN: "is all-In",
        Deed.HOLD: f"(?:(?:shows|doesn't show) ?|{_BALANCE} lost <money> ?)<cards>",
        Deed.COLLECT: f"(?:wins|{_BALANCE} bet <money>, collected) <amount>{_SHOWN}",
        Deed.CASH_OUT: f"Cashed out {_BALANCE} bet <money>, collected <money>{_SHOWN}",
    },
    lines={
        **EIGHT_EIGHT_EIGHT.lines,
        Line.TOTAL: "Main Pot: .{0,200}?(?P<fees>Rake: <money>)",
        Line.MARKER: f"{EIGHT_EIGHT_EIGHT.lines[Line.MARKER]}|Forward Folds",
    },
    missed_blind_is_live=True,
    winnings_hold_uncalled=True,
)
