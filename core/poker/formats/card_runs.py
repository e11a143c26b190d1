"""Finds the cards in a line of chat, in the groups in which they were written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

CARD = r"(?:(?:10|[2-9tjqka])(?:[cdhs]| ?[♣♦♥♠])|[♣♦♥♠](?:10|[2-9tjqka]))"

_CARD = re.compile(CARD, re.IGNORECASE)
_RUN = re.compile(rf"(?<![\w♣♦♥♠']){CARD}(?:(?:, ?|[ -])?{CARD})*(?![\w♣♦♥♠])", re.IGNORECASE)
_SUITS_LAST = re.compile(r"\b([2-9TJQKA]{2,5})([cdhs]{2,5})\b")
_SPACED = re.compile(r"\b(10|[2-9TJQKA]) ([cdhs])\b")
_WORD = re.compile(
    r"\b(?:as|ah|ad)(?=,? (?!(?:on|vs?|flop|turn|river|board)\b)[A-Za-z]+\b)|\A(?:As|Ah)(?=,? [a-z]{3})"
)
_CAPITAL_RANK = re.compile("[TJQKA][cdhs♣♦♥♠]")


@dataclass(frozen=True)
class Run:
    lead: str  # the words since the run before
    text: str
    start: int

    @property
    def size(self) -> int:
        return len(_CARD.findall(self.text))


def spelled_out(line: str) -> str:
    """`AKhh` and `A h K h` as cards written one by one."""

    def cards(match: re.Match[str]) -> str:
        ranks, suits = match.groups()
        return "".join(map(str.__add__, ranks, suits)) if len(ranks) == len(suits) else match[0]

    return _SUITS_LAST.sub(cards, _SPACED.sub(r"\1\2", line))


def runs_in(line: str) -> list[Run]:
    """Where ranks are in capitals, “as”, “ah” and “ad” are words."""
    masked = _WORD.sub("??", line) if _CAPITAL_RANK.search(line) else line
    spans = [span for run in _RUN.finditer(masked) for span in _groups(run)]
    return [
        Run(line[before:start], line[start:end], start)
        for (_, before), (start, end) in pairwise([(0, 0), *spans])
    ]


def _groups(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """A gap wider than the first one parts two groups, as in `AhKh QsQd` and `Ah Kh, Qs Qd`."""
    cards = list(_CARD.finditer(run.string, *run.span()))
    gaps = [_width(run.string[one.end() : other.start()]) for one, other in pairwise(cards)]
    start, usual = cards[0].start(), None
    for (one, other), gap in zip(pairwise(cards), gaps, strict=True):
        if usual is None:
            usual = gap
        elif gap > usual:
            yield start, one.end()
            start, usual = other.start(), None
    yield start, cards[-1].end()


def _width(gap: str) -> int:
    return 2 if "," in gap else len(gap)
