"""Seeded streams of different questions."""

import itertools
import random
from collections.abc import Callable, Iterator

from bot.question import Question

RANKS = "AKQJT98765432"
DECK = [rank + suit for rank in RANKS for suit in "shdc"]


def _split(chance: random.Random) -> Question:
    known = " ".join(f"{chance.randint(0, 3)}-{chance.randint(0, 3)}" for _ in range(chance.randint(1, 3)))
    return Question.of(
        "split", missing=chance.randint(2, 8), known=known, working=chance.random() < 0.2 or None
    )


def _higherpair(chance: random.Random) -> Question:
    return Question.of("higherpair", pair=chance.choice(RANKS) * 2, opponents=chance.randint(1, 9))


def _outs(chance: random.Random) -> Question:
    cards = chance.sample(DECK, chance.choice((5, 5, 6)))
    return Question.of("outs", hand="".join(cards[:2]), board="".join(cards[2:]), pot="100", bet="50")


def _gauntlet(chance: random.Random) -> Question:
    def odds() -> str:
        return "{} {} {} {} brawl {}".format(*(chance.randint(5, 95) for _ in range(5)))

    return Question.of("gauntlet", odds=f"A: {odds()}; B: {odds()}")


FOUR: dict[str, Callable[[random.Random], Question]] = {
    "split": _split,
    "higherpair": _higherpair,
    "outs": _outs,
    "gauntlet": _gauntlet,
}


def quick_questions(seed: int) -> Iterator[Question]:
    """The four in turn, never the same twice, so that none is cached. /higherpair runs out after 117."""
    chance, seen = random.Random(seed), set()
    for make in itertools.cycle(FOUR.values()):
        question = make(chance)
        if question.to_json() not in seen:
            seen.add(question.to_json())
            yield question


def slow_questions(seed: int) -> Iterator[Question]:
    """A suit to search, a deal to solve double dummy, and three ranges to sample, in turn."""
    chance = random.Random(seed)
    while True:
        suit = chance.sample(RANKS, 7)
        yield Question.of("suit", dummy="".join(suit[:4]), hand="".join(suit[4:]))
        deck = chance.sample(DECK, 52)
        hands = (".".join("".join(c[0] for c in deck[n::4] if c[1] == s) for s in "shdc") for n in range(4))
        yield Question.of("postmortem", hand="N:" + " ".join(hands))
        yield Question.of("equity", hands=" vs ".join(f"{chance.randint(5, 40)}%" for _ in range(3)))
