"""The equity after each next card, laid out by rank and suit."""

from bot.answers.wording import percent
from bot.pictures.heat_map import HeatRow, heat_map
from bot.question import Picture, Section, Table
from core.poker.cards import RANKS, SUIT_SYMBOLS, card_of
from core.poker.standing import Standing

_RANKS = range(len(RANKS) - 1, -1, -1)
_SUITS = range(len(SUIT_SYMBOLS) - 1, -1, -1)


def next_card_section(standing: Standing) -> Section:
    rows = [(RANKS[rank], *(_figure(standing, rank, suit, 1) for suit in _SUITS)) for rank in _RANKS]
    header = ("%", *(SUIT_SYMBOLS[suit] for suit in _SUITS))
    return Section(_heading(standing), table=Table(header, rows))


def next_card_picture(standing: Standing) -> Picture:
    rows = [
        HeatRow(
            SUIT_SYMBOLS[suit],
            [0.5 - float(standing.equity_after.get(card_of(rank, suit), 0.5)) for rank in _RANKS],
            [_figure(standing, rank, suit, 0) for rank in _RANKS],
        )
        for suit in _SUITS
    ]
    subtitle = "In percent: blue is good for you, red is bad"
    png = heat_map(_heading(standing), subtitle, [RANKS[rank] for rank in _RANKS], rows, full=0.5)
    figures = "; ".join(f"{row.label} {' '.join(row.figures)}" for row in rows)
    return Picture("next-card", png, f"{_heading(standing)}, in percent, from ace to two: {figures}.")


def _heading(standing: Standing) -> str:
    return f"Your equity after each {standing.spot.next_street} card"


def _figure(standing: Standing, rank: int, suit: int, places: int) -> str:
    equity = standing.equity_after.get(card_of(rank, suit))
    return "·" if equity is None else percent(equity, places).removesuffix("%")
