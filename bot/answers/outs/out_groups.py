"""A hand's outs sorted into named groups, for the text and the picture alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers.wording import counted
from bot.pictures.outs_table import CardGroup
from core.poker.cards import Card, shown
from core.poker.evaluator import Category
from core.poker.outs import Flaw, Out, Risk, better_two_pair, counterfeits
from core.poker.spot import Spot

# A name, and the reason for not counting them.
_FLAWS = {
    Flaw.WEAK_PAIR: ("Weak pair", "below jacks, or below the top card on the board"),
    Flaw.LOW_FLUSH: ("Low flush", "made with one card, and below the third nuts"),
    Flaw.LOW_STRAIGHT: ("Low straight", "one card in another hand makes a higher one"),
    Flaw.FOUR_FLUSH: ("Four-flush board", "you improve, but one card of that suit beats you"),
    Flaw.FOUR_STRAIGHT: ("Four-straight board", "you improve, but one card makes a straight"),
    Flaw.BOARD_TRIPS: ("Trips on board", "a full house, but so is any other pair"),
    Flaw.BOARD_PLAYS: ("All on the board", "everyone makes that hand"),
}
_RISKS = {
    Risk.PAIRS_BOARD: "the board pairs, so a full house is possible",
    Risk.THREE_FLUSH: "a flush becomes possible",
    Risk.ONE_CARD_STRAIGHT: "one card makes a straight",
}


@dataclass(frozen=True)
class Group:
    name: str
    cards: Sequence[Card]
    doubt: str = ""  # why the cards are not counted

    def line(self) -> str:
        return f"{self.name} ({len(self.cards)}): {shown(self.cards)}" + (
            f" – {self.doubt}" if self.doubt else ""
        )

    def drawn(self) -> CardGroup:
        note = f"{len(self.cards)} not counted" if self.doubt else counted(len(self.cards), "out")
        return CardGroup(self.name, note, shown(self.cards).split(), faded=bool(self.doubt))


def name_of(out: Out) -> str:
    """What an out makes. A hole card paired beside the board's own pair is still one pair to a player."""
    if out.only_pairs and out.makes is not Category.FULL_HOUSE:
        return "weak pair" if out.flaw is Flaw.WEAK_PAIR else "top pair"
    return str(out.makes)


def by_hand_made(outs: Sequence[Out]) -> list[Group]:
    return [
        Group(name.capitalize(), [out.card for out in outs if name_of(out) == name])
        for name in dict.fromkeys(map(name_of, outs))
    ]


def not_counted(spot: Spot, outs: Sequence[Out]) -> list[Group]:
    spoilers = counterfeits(spot)
    groups = [
        Group(name, [out.card for out in outs if out.flaw is flaw and out.card not in spoilers], doubt)
        for flaw, (name, doubt) in _FLAWS.items()
    ]
    groups.append(Group("Higher two pair", better_two_pair(spot), "a better hand, but of the same kind"))
    groups.append(Group("Counterfeit", spoilers, "the board pairs, and a pair of yours stops playing"))
    return [group for group in groups if group.cards]


def cautions(outs: Sequence[Out]) -> list[str]:
    risky = {why: [out.card for out in outs if out.risk is risk] for risk, why in _RISKS.items()}
    return [f"Take care on {shown(cards)}: {why}." for why, cards in risky.items() if cards]
