"""888 and its skins. A raise is the chips added, and neither an uncalled bet nor the rake is mentioned."""

from core.poker.formats.site import Deed, Line, Site

EIGHT_EIGHT_EIGHT = Site(
    name="888",
    opening=r"\*\*{0,4} (?:[\w.-]+ ){1,3}Hand\s+History\s+for\s+Game\s+(?P<number>[0-9]+)",
    seat="Seat ?(?P<seat>[0-9]{1,4}): (?P<name>.{1,80}?)<boxed>",
    deeds={
        Deed.ANTE: "posts ante(?: of)?<boxed>",
        Deed.SMALL_BLIND: "posts small blind<boxed>",
        Deed.BIG_BLIND: "posts big blind<boxed>",
        Deed.BOTH_BLINDS: r"posts dead (?:big )?blind \[ ?(?:(?P<dead><money>) ?\+ ?)?<amount> ?\]",
        Deed.STRADDLE: "(?:posts )?straddles?<boxed>",
        Deed.FOLD: r"folds\b",
        Deed.CHECK: r"checks\b",
        Deed.CALL: "calls<boxed>",
        Deed.BET: "(?:bets|raises)<boxed>",
        Deed.HOLD: "(?:shows|mucks) <cards>",
        Deed.COLLECT: "collected<boxed>",
    },
    lines={
        Line.DEALT: "Dealt to (?P<name>.{1,80}?) <cards>",
        Line.STREET: r"\** ?Dealing (?P<street>flop|turn|river) ?\** ?:? ?<cards>",
        Line.MARKER: r"\*\* (?:Dealing down cards|Summary) \*\*",
    },
)
