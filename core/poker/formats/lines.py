"""Cuts a history into its lines, even when the line breaks have been lost or moved."""

import re
from collections.abc import Iterable

from core.poker.formats.site import Line, Site

_LONGEST_LINE = 600  # what matters in a line is at its start
_MOST_NAMES = 30
_PLAIN_START = re.compile(r"\s(?=[Ss]eat[ +]?[0-9]+:|(?<!Game )Table[: ]|Dealt to )")
_JOINED = re.compile(r"\S\s+[Ss]eat ?[0-9]+: ")
_BROKEN = re.compile(r"\A\[|\[[^\]]*\Z|\ASeat [0-9]+: [^()]*\([^()]*\Z")
_CHAT = r'said, "[^"]{0,300}"'


def lines_of(text: str, site: Site) -> list[str]:
    lines = _lines(re.sub(r"(?<= is sitting out)(?=\w)", "\n", text))  # one client leaves that break out
    is_flattened = any(_JOINED.search(line) for line in lines[:3])
    if is_flattened or any(_BROKEN.search(line) for line in lines if len(line) < _LONGEST_LINE):
        lines = _lines(_rebroken(" ".join(lines), site))
    return [line[:_LONGEST_LINE] for line in lines]


def _lines(text: str) -> list[str]:
    """No pattern need then cope with a long run of spaces."""
    return [line for raw in text.split("\n") if (line := re.sub(r"\s{4,}", " ", raw.strip()))]


def _rebroken(text: str, site: Site) -> str:
    """A line starts wherever something that the site says starts."""
    text = _PLAIN_START.sub("\n", text)
    seats = (site.seat_pattern.match(line[:_LONGEST_LINE]) for line in text.split("\n"))
    names = sorted({re.escape(seat["name"]) for seat in seats if seat}, key=len, reverse=True)[:_MOST_NAMES]
    deeds = _either(pattern.pattern for pattern in site.deed_patterns.values())
    wordy = (Line.RECAP, Line.DEALT)  # they would swallow the lines after them
    others = [pattern.pattern for line, pattern in site.line_patterns.items() if line not in wordy]
    who = _either([*names, r"\S{1,80}?"])
    starts = rf"(?<!\S)(?!\s){_either([_CHAT, site.seat_pattern.pattern, *others, who + deeds])}"
    return re.sub(starts, lambda start: f"\n{start[0]}", text, flags=re.IGNORECASE)


def _either(patterns: Iterable[str]) -> str:
    return "(?:" + re.sub(r"\(\?P<\w+>", "(?:", "|".join(patterns)) + ")"
