"""A table of figures, each on a shade that shows its size."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures.canvas import BLUE, INK, MARGIN, MUTED, PAPER, RED, WHITE, WIDTH, Canvas, mix

_ROW_HEIGHT = 38
_LEFT, _TOP = MARGIN + 56, 178


@dataclass(frozen=True)
class HeatRow:
    label: str
    values: Sequence[float]  # above zero is shaded red, below it blue
    figures: Sequence[str]


def heat_map(
    title: str, subtitle: str, axis: str, columns: Sequence[str], rows: Sequence[HeatRow], framed: int | None
) -> bytes:
    """`framed` is the index of a column to pick out."""
    bottom = _TOP + _ROW_HEIGHT * len(rows)
    canvas = Canvas(bottom + 26)
    canvas.title(title, subtitle)
    width = (WIDTH - MARGIN - _LEFT) / len(columns)
    canvas.text(((_LEFT + WIDTH - MARGIN) / 2, _TOP - 56), axis, 22, MUTED, "mm")
    if framed is not None:
        left, right = _LEFT + width * framed, _LEFT + width * (framed + 1)
        canvas.box((left - 1, _TOP - 38, right + 1, bottom + 3), PAPER, outline=INK)
    for place, label in enumerate(columns):
        canvas.text((_LEFT + width * (place + 0.5), _TOP - 18), label, 22, anchor="mm", bold=True)
    largest = max(abs(value) for row in rows for value in row.values) or 1
    for line, row in enumerate(rows):
        _draw_row(canvas, _TOP + _ROW_HEIGHT * line, width, row, largest)
    return canvas.png()


def _draw_row(canvas: Canvas, top: float, width: float, row: HeatRow, largest: float) -> None:
    middle = top + _ROW_HEIGHT / 2
    canvas.text((MARGIN, middle), row.label, bold=True)
    for place, (value, figure) in enumerate(zip(row.values, row.figures, strict=True)):
        left, depth = _LEFT + width * place, abs(value) / largest
        shade = mix(WHITE, RED if value > 0 else BLUE, depth)
        canvas.box((left + 1, top + 1, left + width - 1, top + _ROW_HEIGHT - 1), shade)
        canvas.text((left + width / 2, middle), figure, 20, WHITE if depth > 0.7 else INK, "mm")
