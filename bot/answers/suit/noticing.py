"""What the defenders do in a trick, in a bridge book's words."""

from collections.abc import Collection, Sequence

from bot.answers.wording import listed
from core.bridge.holding import EIGHT, NINE, TEN, Rank, rank_name
from core.bridge.suit.cues import Cue, Span
from core.bridge.suit.ending import VOID, Group, Trick
from core.bridge.suit.outline import Stage
from core.bridge.suit.plan import Move

HANDS = ("hand", "dummy")
SECOND = ("LHO", "RHO")  # to a lead from each

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def card_words(chosen: Sequence[Group], groups: Sequence[Group]) -> str:
    """What a defender plays who plays from the chosen groups: `low`, `the king or queen`, `an honour`."""
    cards = sorted((card for group in chosen for card in group), reverse=True)
    others = [card for group in groups if group not in chosen for card in group]
    if cards[0] < TEN and all(card >= TEN for card in others):
        return "low"
    if len(cards) > 2 and all(card > cards[0] for card in others):
        return f"the {rank_name(cards[0])} or lower"
    if len(cards) > 2 and all(card < cards[-1] for card in others):
        honours = cards[-1] >= TEN and all(card < TEN for card in others)
        return "an honour" if honours else f"the {rank_name(cards[-1])} or higher"
    return f"the {listed([rank_name(card) for card in cards], 'or')}"


def condition(cues: Sequence[Cue], stage: Stage, usual: Move, dated: bool) -> str:
    """The cues as a clause. If `dated`, it says which round is meant, unless a card of ours does that."""
    clauses = [_by_our_card(cue, stage, max(usual.lead, usual.third)) for cue in cues]
    words = [clause or _by_their_cards(cue, stage) for cue, clause in zip(cues, clauses, strict=True)]
    when = f" on the {_ORDINALS[stage.round - 1]} round" if dated and not all(clauses) else ""
    return ", or ".join(words) + when


def covering(cues: Sequence[Cue], seen: Collection[Trick]) -> str:
    """What third hand does, if the cue is a high card from second hand: `win with the ace`."""
    if not seen or not all(cue.second and cue.second.low >= EIGHT for cue in cues):
        return ""
    if all(trick.second > (max(trick.lead, trick.third),) for trick in seen):
        return "play low" if all(trick.third != VOID for trick in seen) else ""
    third, *others = {trick.third for trick in seen}
    if not others and all((trick.lead,) < trick.second < (third,) for trick in seen):
        sure = all(trick.after.is_winner(third) and not trick.lost for trick in seen)
        return f"{'win' if sure else 'cover'} with the {rank_name(third)}"
    return ""


def _by_our_card(cue: Cue, stage: Stage, card: Rank) -> str:
    """`the jack holds`, if that says it exactly."""
    name, seen = rank_name(card), list(filter(cue.seen_in, stage.tricks))
    tried = [
        trick for trick in stage.tricks if max(trick.lead, trick.third) == card and trick.second < (card,)
    ]
    if all(ending.is_winner(card) for ending in stage.endings):
        return f"{_by_their_cards(cue, stage)} under the {name}" if set(seen) <= set(tried) else ""
    if card < EIGHT or not seen:
        return ""
    fourths = sorted({trick.fourth for trick in seen})
    if cue.lost is False and seen == [trick for trick in tried if not trick.lost]:
        return f"the {name} holds"
    if cue.lost and seen == [trick for trick in tried if trick.lost]:
        return f"the {name} loses"
    if cue.fourth and seen == [trick for trick in tried if trick.lost and trick.fourth in fourths]:
        return f"the {name} loses to {card_words(fourths, stage.groups)}"
    return ""


def _by_their_cards(cue: Cue, stage: Stage) -> str:
    def cards(span: Span) -> str:
        return card_words([group for group in stage.groups if span.covers(group)], stage.groups)

    side, seen = stage.plan.lead(stage.endings[0])[0], list(filter(cue.seen_in, stage.tricks))
    parts = []
    if cue.either:
        parts.append(f"{cards(cue.either)} {'appears' if any(trick.lost for trick in seen) else 'falls'}")
    if cue.second:
        parts.append(f"{SECOND[side]} plays {cards(cue.second)}")
    if cue.fourth:
        parts.append(f"{SECOND[1 - side]} {_fourth_verb(cue.fourth, seen)} {cards(cue.fourth)}")
    if cue.lost is not None:
        parts.append(f"you {'lose' if cue.lost else 'win'} the trick")
    return " and ".join(parts)


def _fourth_verb(cards: Span, seen: Sequence[Trick]) -> str:
    if all(trick.fourth > max(trick.second, (trick.lead,), (trick.third,)) for trick in seen):
        return "wins with"
    return "drops" if cards.low >= NINE and not any(trick.lost for trick in seen) else "plays"
