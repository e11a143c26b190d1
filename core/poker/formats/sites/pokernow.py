"""PokerNow, once its log is in order. Every amount is the street's total, even a call's."""

from core.poker.formats.site import Deed, Line, Site

_CARDS = r"(?P<cards>(?:(?:10|[2-9TJQKA])[♣♦♥♠cdhs]\ufe0f?,?\s*)+)"

POKERNOW = Site(
    name="PokerNow",
    opening=r"-- starting hand #(?P<number>[0-9]+)",
    seat=r"Seat (?P<seat>[0-9]{1,4}): (?P<name>.{1,80}) \(<amount>\)",
    deeds={
        Deed.ANTE: r"posts an ante of <amount>",
        Deed.SMALL_BLIND: "posts a small blind of <amount>",
        Deed.BIG_BLIND: "posts a (?:missed |missing )?big blind of <amount>",
        Deed.DEAD_BLIND: "posts a (?:missed|missing) small blind of <amount>",
        Deed.STRADDLE: "posts a straddle of <amount>",
        Deed.FOLD: r"folds\b",
        Deed.CHECK: r"checks\b",
        Deed.CALL_TO: "calls (?:with )?<amount>",
        Deed.BET_TO: "(?:bets|raises to|raises with|posts a bet of) <amount>",
        Deed.HOLD: f"shows a {_CARDS}",
        Deed.COLLECT: "(?:collected|gained|wins) <amount>(?![0-9.,]* from the)",
        Deed.BOUNTY: "(?:paid|collected) <money> (?:for|from) the",
    },
    lines={
        Line.DEALT: f"Dealt to (?P<name>.{{1,80}}?): {_CARDS}",
        Line.STREET: r"(?P<street>flop|turn|river)(?: \((?P<run>second|third) [a-z]+\))?:[^\[]*<cards>",
    },
)
