"""Of all the ways to reach an outcome, finds one that is short to tell."""

from collections.abc import Iterator
from typing import NamedTuple

from core.bridge.holding import Rank
from core.bridge.suit.ending import Ending, Group, Trick, tricks
from core.bridge.suit.outcomes import Outcome, before, frontier
from core.bridge.suit.plan import FROM_THE_TOP, LOW, Cue, Move, Plan, outcome
from core.bridge.suit.position import DUMMY, HAND, IMPOSSIBLE

EIGHT: Rank = 8  # the lowest card that a book would finesse by name

# How much each thing adds to the telling. Only the order of the lines depends on these.
CASH, FINESSE, DUCK, ODD_MOVE = 10, 14, 15, 22
EXCEPTION, ANOTHER_CUE = 30, 8


class Promise(NamedTuple):
    """The tricks that a line must not lose."""

    forbidden: Outcome

    def kept_by(self, outcome: Outcome) -> bool:
        return not outcome & self.forbidden

    def after(self, trick: Trick) -> "Promise":
        numbers = trick.reply.layouts
        limits = zip(self.forbidden.to_bytes(len(numbers), "little"), numbers, strict=True)
        left = bytes([limit >> trick.lost for limit, number in limits if number != IMPOSSIBLE])
        return Promise(int.from_bytes(left, "little"))


class Told(NamedTuple):
    length: float
    plan: Plan


class Planner:
    """Remembers its plans, which the lines for one holding largely share."""

    def __init__(self) -> None:
        self._found: dict[tuple[Ending, Promise], Told] = {}

    def simplest(self, ending: Ending, promise: Promise) -> Told:
        """The promise must be one that some line keeps."""
        if (ending, promise) not in self._found:
            self._found[ending, promise] = self._search(ending, promise)
        return self._found[ending, promise]

    def _search(self, ending: Ending, promise: Promise) -> Told:
        if promise.kept_by(outcome(FROM_THE_TOP, ending)):
            return Told(0, FROM_THE_TOP)
        best = Told(float("inf"), FROM_THE_TOP)
        for length, move, swaps in sorted(_openings(ending, promise), key=lambda opening: opening[0]):
            if length >= best.length:
                break
            for told in self._continued(ending, promise, Plan(move, swaps=swaps)):
                if length + told.length < best.length:
                    best = Told(length + told.length, told.plan)
        return best

    def _continued(self, ending: Ending, promise: Promise, start: Plan) -> Iterator[Told]:
        """The first move, with each way of choosing which continuation is the main one."""
        side, lead = start.lead(ending)
        played = {
            trick: promise.after(trick)
            for second in ending.seconds(side)
            for trick in tricks(ending, side, lead, second, start.third(ending, second))
            if trick.after.defence.void == ending.defence.void
        }
        if not played:
            yield Told(0, start)
        for usual in _quiet(list(played)):
            main = self.simplest(usual.after, played[usual])
            turns = self._turns(played, main.plan)
            sequels = {told.plan: told.length for _, told in turns}
            length = (
                main.length
                + sum(EXCEPTION + each / 2 for each in sequels.values())
                + ANOTHER_CUE * len(turns)
            )
            cued = tuple((cue, told.plan) for cue, told in turns)
            yield Told(length, Plan(start.move, main.plan, start.swaps, cued, usual))

    def _turns(self, played: dict[Trick, Promise], main: Plan) -> list[tuple[Cue, Told]]:
        """Cues for the tricks after which the main continuation will not do, each as broad as is safe."""

        def served(plan: Plan, trick: Trick) -> bool:
            return played[trick].kept_by(outcome(plan, trick.after))

        turns: list[tuple[Cue, Told]] = []
        uncued = list(played)
        while needy := [trick for trick in uncued if not served(main, trick)]:
            first = needy[0]
            told = next((told for _, told in turns if served(told.plan, first)), None)
            told = told or self.simplest(first.after, played[first])
            safe = [
                cue
                for cue in _cues(first)
                if all(served(told.plan, trick) for trick in uncued if cue.seen_in(trick))
            ]
            cue = max(safe, key=lambda cue: sum(map(cue.seen_in, needy)))
            turns.append((cue, told))
            uncued = [trick for trick in uncued if not cue.seen_in(trick)]
        return turns


def _openings(
    ending: Ending, promise: Promise
) -> Iterator[tuple[float, Move, tuple[tuple[Group, Rank], ...]]]:
    """Each move that can keep the promise, with its length and the exceptions that third hand needs."""
    for side in (HAND, DUMMY):
        for lead in {ending.level(card): card for card in ending.hands[side]}.values():
            if not (sound := _sound_thirds(ending, promise, side, lead)):
                continue
            for length, move in _moves(ending, side, lead):
                swaps = tuple(
                    (second, cards[0])
                    for second, cards in sound.items()
                    if (second or ending.defence.void is not None)
                    and Plan(move).third(ending, second) not in cards
                )
                if not swaps or swaps[0][0] != next(iter(sound)):
                    yield (
                        length + EXCEPTION * len({card for _, card in swaps}) + ANOTHER_CUE * len(swaps),
                        move,
                        swaps,
                    )


def _sound_thirds(ending: Ending, promise: Promise, side: int, lead: Rank) -> dict[Group, list[Rank]]:
    """For each card of second hand's, the answers that keep the promise. Empty if one has no answer."""

    def sound(trick: Trick) -> bool:
        return any(
            promise.kept_by(before(rest, trick.reply, trick.lost)) for rest in frontier(trick.after.position)
        )

    answers = {}
    for second in ending.seconds(side):
        options = ending.thirds(side, lead, second)
        answers[second] = [
            card for card in options if all(map(sound, tricks(ending, side, lead, second, card)))
        ]
        if not answers[second]:
            return {}
    return answers


def _moves(ending: Ending, side: int, lead: Rank) -> Iterator[tuple[float, Move]]:
    """The ways to tell a lead of this card, the highest of its equals, with each card for third hand."""
    lowest = ending.hands[side][0]
    low = ending.level(lead) == ending.level(lowest)
    for place, third in enumerate(ending.thirds(side, lowest if low else lead, ())):
        if third > lead or ending.level(third) > ending.level(lead):
            if low:
                yield _finesse_length(ending, third), Move(side, LOW, third)
            else:
                yield ODD_MOVE, Move(side, lead, third)
        else:
            yield (
                CASH if ending.is_winner(lead) else _finesse_length(ending, lead) + 0.5,
                Move(side, lead, LOW),
            )
        if low and not place and not _worth_naming(ending, max(lowest, third)):
            yield DUCK, Move(side, LOW, LOW)


def _finesse_length(ending: Ending, card: Rank) -> float:
    return FINESSE if _worth_naming(ending, card) else ODD_MOVE


def _worth_naming(ending: Ending, card: Rank) -> bool:
    return ending.is_winner(card) or (card >= EIGHT and ending.level(card) > 0)


def _quiet(played: list[Trick]) -> list[Trick]:
    """The tricks on which second hand plays low, and fourth hand either does too or wins."""
    return [
        trick
        for trick in played
        if trick is played[0] or (trick.second == played[0].second and trick.lost and not played[0].lost)
    ]


def _cues(trick: Trick) -> list[Cue]:
    """All that can be said of a trick, the most natural first."""
    return [
        Cue(lost=trick.lost),
        Cue(fourth=trick.fourth),
        Cue(second=trick.second),
        Cue(either=max(trick.second, trick.fourth)),
        Cue(either=min(trick.second, trick.fourth)),
        Cue(lost=trick.lost, second=trick.second),
        Cue(second=trick.second, fourth=trick.fourth),
    ]
