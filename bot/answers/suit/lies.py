"""How the missing cards may lie, and what each line takes then: in words, in rows and as a picture."""

from collections.abc import Iterable, Sequence

from bot.answers.layouts import Row, likeliest
from bot.answers.suit.noticing import SECOND
from bot.answers.suit.report import Lettered, Report
from bot.answers.wording import listed, percent
from bot.pictures.suit import Cell, LayoutRow, layouts_picture
from bot.question import Picture
from core.bridge.holding import Holding, Rank, X, rank_name, written
from core.bridge.suit.patterns import Break, Description, Holds, Pattern, Patterns, Placing
from core.bridge.suit.study import Line, Study

MOST_ROWS = 14
MOST_NAMED = 5  # layouts in a sentence

_SHORT = {1: "a singleton", 2: "a doubleton"}


def faces(holding: Holding, cards: Iterable[Rank]) -> list[str]:
    """For drawing, highest first. A suit that was not named is shown as spades."""
    return [written([card]) + (holding.suit or "♠") for card in sorted(cards, reverse=True)]


def rows(study: Study, lines: Sequence[Lettered], differing: bool = False) -> list[Row]:
    """Every possible layout, or only those on which the lines differ."""
    patterns, results = Patterns(study), list(zip(*(each.line.tricks for each in lines), strict=True))
    every = [
        Row(*_sides(pattern), patterns.chance(pattern.layouts), results[min(pattern.layouts)])
        for pattern in patterns.alike_in(results)
    ]
    return [row for row in every if len(set(row.tricks)) > 1] if differing else every


def wins_and_losses(study: Study, line: Line, target: int) -> tuple[list[str], list[str]]:
    wins, losses = _described_results(study, line, target)
    return list(map(_described, wins)), list(map(_described, losses))


def when_it_wins(study: Study, line: Line, target: int) -> str:
    """By the layouts won or those lost, whichever are fewer to name."""
    wins, losses = _described_results(study, line, target)
    verb, other, found = ("Wins", "loses", wins) if len(wins) <= len(losses) else ("Loses", "wins", losses)
    named = found if len(found) <= MOST_NAMED else found[: MOST_NAMED - 1]
    clauses = [f"if {_described(each)}" for each in named if not _is_layout(each)]
    layouts = [_described(each) for each in named if _is_layout(each)]
    if rarer := len(found) - len(named):
        layouts.append(f"{rarer} rarer layouts")
    if layouts:
        clauses.append(f"on {listed(layouts, 'or')}")
    return f"{verb} {', or '.join(clauses)}. It {other} otherwise."


def _described_results(study: Study, line: Line, target: int) -> tuple[list[Description], list[Description]]:
    patterns, won = Patterns(study), [tricks >= target for tricks in line.tricks]
    return patterns.describing(won), patterns.describing([not each for each in won])


def picture(report: Report, lines: Sequence[Lettered]) -> Picture:
    holding, shown = report.holding, likeliest(rows(report.study, lines), MOST_ROWS)
    png = layouts_picture(
        faces(holding, holding.dummy),
        faces(holding, holding.hand),
        " ".join(written(holding.missing)).replace("T", "10") if holding.missing else "nothing",
        [(each.letter, f"for {each.aim}" if each.aim else "MPs") for each in lines],
        [
            LayoutRow(row.lho, row.rho, float(row.chance), percent(row.chance), _cells(row, lines))
            for row in shown
        ],
    )
    cells = (
        " ".join(filter(None, (row.lho, row.rho, percent(row.chance), "/".join(map(str, row.tricks)))))
        for row in shown
    )
    letters = "/".join(each.letter for each in lines)
    return Picture(
        "suit", png, f"{holding}. LHO, RHO, chance and tricks by line {letters}: {'; '.join(cells)}."
    )


def _cells(row: Row, lines: Sequence[Lettered]) -> list[Cell]:
    """At matchpoints the aim is to do as well as any other line."""
    pairs = zip(row.tricks, lines, strict=False)
    return [Cell(tricks, tricks >= (each.aim or max(row.tricks))) for tricks, each in pairs]


def _sides(pattern: Pattern) -> tuple[str, str]:
    if pattern.lho and pattern.rho and set(pattern.lho + pattern.rho) == {X}:
        return f"any {len(pattern.lho)}", f"any {len(pattern.rho)}"
    return written(pattern.lho).replace("-", "void"), written(pattern.rho).replace("-", "void")


def _is_layout(description: Description) -> bool:
    """Whether it is written as two holdings, and not as a clause."""
    if not isinstance(description, Pattern):
        return False
    return bool(description.lho and description.rho and set(description.lho + description.rho) != {X})


def _described(description: Description) -> str:
    match description:
        case Break(longer, shorter):
            return f"the suit breaks {longer}-{shorter}"
        case Placing(honours):
            held = {
                name: [_held(each) for each in honours if each.defender == n] for n, name in enumerate(SECOND)
            }
            return " and ".join(f"{name} has {listed(cards)}" for name, cards in held.items() if cards)
        case Pattern() if _is_layout(description):
            return "–".join(_sides(description))
        case Pattern(lho, rho) if lho and rho:
            fewer = min(len(lho), len(rho))
            return f"{SECOND[len(rho) < len(lho)]} has {_SHORT.get(fewer, f'exactly {fewer} cards')}"
    return f"{SECOND[bool(description.lho)]} is void"


def _held(holds: Holds) -> str:
    names = [rank_name(card) for card in reversed(holds.cards)]
    return f"the {'-'.join(names) if holds.every else listed(names, 'or')}"
