"""PokerStars, whose wording several other sites follow."""

from core.poker.formats.site import Deed, Line, Site

_RUN = r"(?:(?P<run>first|second|third|fourth|fifth) )?"

POKERSTARS = Site(
    name="PokerStars",
    opening=r"PokerStars(?:\s+[\w.-]+){0,3}?\s+(?:Hand|Game)\s+#(?P<number>[0-9]+)",
    seat=r"Seat (?P<seat>[0-9]{1,4}): (?P<name>.{1,80}?) \(<amount> in chips[^)]*\)",
    after_name=":? ",
    deeds={
        Deed.ANTE: "posts (?:the )?ante <amount>",
        Deed.SMALL_BLIND: "posts (?:the )?small blind <amount>",
        Deed.BIG_BLIND: "posts (?:(?:the )?(?:big|button) blind )?<amount>",
        Deed.BOTH_BLINDS: "posts small (?:&|and) big blinds? <amount>",
        Deed.STRADDLE: "(?:posts )?straddles? <amount>",
        Deed.FOLD: r"folds\b(?: <cards>)?",
        Deed.CHECK: r"checks\b",
        Deed.CALL: "calls <amount>",
        Deed.BET_TO: "raises (?:<money> )?to <amount>",
        Deed.BET: "bets <amount>",
        Deed.HOLD: "(?:shows|mucks) <cards>",
        Deed.COLLECT: "collected <amount> from",
        Deed.CASH_OUT: "cashed out the hand",
        Deed.BOUNTY: "wins (?:the )?<money> (?:bounty )?for (?:eliminating|splitting)",
    },
    lines={
        Line.DEALT: "Dealt to (?P<name>.{1,80}?) <cards>",
        Line.STREET: rf"\** ?{_RUN}(?P<street>flop|turn|river) ?\** ?(?:\[[^\]]*\] ?(?=\[))*<cards>",
        Line.RETURNED: r"Uncalled bet \(?<amount>\)? returned to",
        Line.CANCELLED: "Hand (?:was )?cancell?ed",
        Line.BONUS: "(?:Cash Drop to Pot ?: total|STP added:) <amount>",
        Line.TOTAL: r"Total pot <amount>(?:.{0,200}?(?P<fees>\| ?Rake <money>(?: \|[a-z\s]+<money>)*))?",
        Line.BOARD: f"{_RUN}Board:? <cards>",
        Line.RECAP: "Seat [0-9]+: (?P<rest>.*)",
        Line.MARKER: r"\*\*\* [a-z/\s-]+\*\*\*|Dealt to",
    },
)
