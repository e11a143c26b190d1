"""Cuts a history into its lines, even when a slash option has turned the line breaks into spaces."""

import re
from collections.abc import Iterable

from core.poker.formats.site import Line, Site

_LONGEST_LINE = 600  # what matters in a line is at its start
_SEAT = re.compile(r"\s(?=[Ss]eat[ +]?[0-9]+:|Table[: ]|Dealt to )")
_CHAT = r'said, "[^"]*"'


def lines_of(text: str, site: Site) -> list[str]:
    if re.search(r"\S[^\S\n]+[Ss]eat ?[0-9]+: ", re.sub(r"(?m)^[>\s]+", "", text[:4000])):
        text = _unflattened(text, site)
    text = re.sub(r"(?<= is sitting out)(?=\w)", "\n", text)  # one client leaves this line break out
    lines = (re.sub(r"\A(?:> )+", "", line.strip())[:_LONGEST_LINE] for line in text.split("\n"))
    return [line for line in lines if line]


def _unflattened(text: str, site: Site) -> str:
    """A line starts wherever something that the site says starts."""
    text = _SEAT.sub("\n", re.sub(r"(?m)^> ", "", text).replace("\n", " "))
    seats = (site.seat_pattern.match(line[:_LONGEST_LINE]) for line in text.split("\n"))
    names = sorted({re.escape(seat["name"]) for seat in seats if seat}, key=len, reverse=True)[:30]
    deeds = _either(pattern.pattern for pattern in site.deed_patterns.values())
    others = _either(
        pattern.pattern for line, pattern in site.line_patterns.items() if line is not Line.RECAP
    )
    who = _either([*names, r"\S{1,80}?"])
    starts = rf"(?<!\S)(?!\s)(?:{_CHAT}|{_either([site.seat_pattern.pattern])}|{others}|{who}{deeds})"
    return re.sub(starts, lambda start: f"\n{start[0]}", text, flags=re.IGNORECASE)


def _either(patterns: Iterable[str]) -> str:
    return "(?:" + re.sub(r"\(\?P<\w+>", "(?:", "|".join(patterns)) + ")"
