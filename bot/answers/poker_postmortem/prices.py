"""What each call cost, against what the hand was worth."""

from collections.abc import Iterator, Sequence

from bot.answers.poker_postmortem.teller import Teller, share
from bot.answers.wording import counted, percent
from bot.question import Section, Table
from core.poker.replay.calls import Decision, Offer

_MOST_ROWS = 10


def price_table(teller: Teller, decisions: Sequence[Decision]) -> Iterator[Section]:
    """If there are too many, the biggest of those with a known equity."""
    ranked = sorted(decisions, key=lambda decision: (decision.equity is None, -decision.offer.call))
    chosen = [decision for decision in decisions if decision in ranked[:_MOST_ROWS]]
    if not chosen:
        return
    rows: list[Sequence[str]] = []
    for place, decision in enumerate(chosen):
        offer, equity = decision.offer, decision.equity
        if not place or chosen[place - 1].offer.street is not offer.street:
            rows.append([offer.street.word.title()])
        had = "?" if equity is None else percent(equity, 0)
        mark = "" if equity is None else "✓" if (equity >= offer.price.needed) == decision.called else "✗"
        name = teller.name(offer.player, 9 if decision.called else 8) + ("" if decision.called else "*")
        rows.append([f" {name}", teller.money(offer.call), percent(offer.price.needed, 0), had, mark])
    notes = ["The equity that each call needed, if nothing more were bet, and what it had."]
    notes += ["* Folded."] if not all(decision.called for decision in chosen) else []
    notes += ["? is where cards are unknown."] if any(decision.equity is None for decision in chosen) else []
    if more := len(decisions) - len(chosen):
        notes.append(f"The replay prices {counted(more, 'more decision')}.")
    yield Section("The price", " ".join(notes), Table(("", "Call", "Need", "Had", ""), rows))


def facing(teller: Teller, offer: Offer, equity: float | None) -> Section:
    price = offer.price
    text = (
        f"{teller.name(offer.player)} has {teller.both(offer.call)} to call for a pot of "
        f"{teller.money(offer.pot)}: {float(price.odds):.1f} to 1, which needs {share(float(price.needed))}."
    )
    if equity is not None:
        text += f" The hand has {share(equity)}, so calling {_worth(teller, float(price.value(equity)))}."
    return Section("The price", text)


def looking_back(teller: Teller, decision: Decision) -> Section:
    offer = decision.offer
    text = f"Calling {teller.money(offer.call)} for a pot of {teller.money(offer.pot)} needed "
    text += share(float(offer.price.needed))
    if decision.equity is not None and decision.value is not None:
        text += f". The hand had {share(decision.equity)}, so calling {_worth(teller, decision.value)}"
    return Section(f"{teller.name(offer.player)}'s {'call' if decision.called else 'fold'}", f"{text}.")


def _worth(teller: Teller, value: float) -> str:
    return (
        f"{'gains' if value >= 0 else 'loses'} {teller.money(abs(value))} on average, if nothing more is bet"
    )
