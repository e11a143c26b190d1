"""Cuts a PBN file into games, each of which stands alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.bridge.formats.notation import ANY_CASE

_KEPT = (
    "Board West North East South Dealer Vulnerable Deal Declarer Contract Result Room Lead Auction Play Note"
)
_NAMES = {name.lower(): name for name in (*_KEPT.split(), "Event", "Site", "Date")}
_SAME_AT_EACH_TABLE = ("Board", "Dealer", "Vulnerable", "Deal")

# No pattern reads on past the start of another of its kind, so that scanning is linear.
_TAG = (
    r'\[\s*+(?P<name>\w++)\s*+(?:"(?P<value>(?:[^"\[]++|"(?!\s*+\])|\[(?!\w++\s*+"(?!\])))*+)"\s*+'
    r'|(?P<unquoted>[^"\[\]\n]*+))\]'
)
_DAMAGED = rf"(?P<damaged>\[(?P<damaged_name>{_KEPT.replace(' ', '|')})\b[^\[\n]*+)"
_BRACES = r"\{(?:[^{}]++|\{[^{}]*+\})*+\}"
_IN_LINES = re.compile(rf"{_TAG}|{_DAMAGED}|{_BRACES}|(?:;|^%).*+", ANY_CASE | re.MULTILINE)
_IN_ONE_LINE = re.compile(rf"{_TAG}|{_DAMAGED}|{_BRACES}|[;%][^\[\n]*+", ANY_CASE)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_MARKER = re.compile(
    r'\[ ?(?:(?:deal|dealer|board|vulnerable|auction|contract)\s*+["“]|deal [nesw]:)', ANY_CASE
)


class Tag(NamedTuple):
    name: str
    value: str
    section: str = ""  # what follows the tag, less comments
    damaged: bool = False

    def __str__(self) -> str:
        if self.damaged:
            return self.value
        escaped = self.value.replace("\\", "\\\\").replace('"', '\\"')
        section = self.section.strip() if self.name in ("Auction", "Play") else ""
        return f'[{self.name} "{escaped}"]\n{section}'.strip()


def is_pbn(text: str) -> bool:
    return bool(_MARKER.search(text))


def games(text: str) -> Iterator[list[Tag]]:
    """With every inherited value filled in. `#` repeats the last value, and `##` sets one for all after."""
    previous: dict[str, Tag] = {}
    standing: dict[str, Tag] = {}
    for written in _cut(tags(text)):
        notes = [tag for tag in written if tag.name == "Note"]
        game = dict(standing)
        for tag in written:
            if tag.value.startswith("##"):
                standing[tag.name] = tag = tag._replace(value=tag.value[2:])
            elif tag.value == "#":
                tag = tag._replace(value=previous[tag.name].value if tag.name in previous else "")
            game[tag.name] = tag
        if _is_another_table(game, previous):
            game = {name: previous[name] for name in _SAME_AT_EACH_TABLE if name in previous} | game
        previous |= game
        if not _is_only_text(game):
            yield [game[name] for name in _KEPT.split()[:-1] if name in game] + notes


def tags(text: str) -> Iterator[Tag]:
    """A slash command turns line ends into spaces; a comment then runs only to the next tag."""
    text = text.replace("“", '"').replace("”", '"')
    scanner = _IN_LINES if "\n" in text[: text.rfind("[") + 1] else _IN_ONE_LINE
    tag, section, read_to = None, [], 0
    for match in scanner.finditer(text):
        section.append(text[read_to : match.start()])
        read_to = match.end()
        if match["name"] or match["damaged"]:
            if tag:
                yield tag._replace(section=" ".join(section))
            tag, section = _tag(match), []
    if tag:
        yield tag._replace(section=" ".join([*section, text[read_to:]]))


def _tag(match: re.Match[str]) -> Tag:
    name = _NAMES.get((match["name"] or match["damaged_name"]).lower(), "")
    if match["damaged"]:
        return Tag(name, match["damaged"].strip(), damaged=True)
    value = " ".join((match["value"] or match["unquoted"] or "").split())
    return Tag(name, re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value)


def _cut(all_tags: Iterator[Tag]) -> Iterator[list[Tag]]:
    """A game ends when a tag comes round again: at the last blank line if there was one, or else there."""
    game: list[Tag] = []
    places: dict[str, int] = {}
    paragraph = 0
    for tag in all_tags:
        if tag.name in places:
            end = paragraph if places[tag.name] < paragraph else len(game)
            yield game[:end]
            game, paragraph = game[end:], 0
            places = {kept.name: place for place, kept in enumerate(game) if kept.name != "Note"}
        if tag.name:
            if tag.name != "Note":
                places[tag.name] = len(game)
            game.append(tag)
        if _BLANK_LINE.search(tag.section):
            paragraph = len(game)
    yield game


def _is_only_text(game: dict[str, Tag]) -> bool:
    """A page of a book or lesson is written as a game whose tags are empty."""
    values = (game[name].value for name in ("Deal", "Board", "Auction", "Contract") if name in game)
    return all(re.fullmatch(r"(?:[nesw]:)?[-.? ]*", value, ANY_CASE) for value in values)


def _is_another_table(game: dict[str, Tag], previous: dict[str, Tag]) -> bool:
    """Some records of a match give the deal once, and then only what happened at each table."""
    boards = {tags["Board"].value for tags in (game, previous) if "Board" in tags}
    return "Deal" not in game and len(boards) <= 1 and bool(game.keys() & {"Auction", "Contract"})
