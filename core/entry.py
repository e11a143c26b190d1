"""One hand cut out of a paste or a file, not yet read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """`text` stands alone: it holds this hand, all that is needed to read it, and nothing of any other."""

    number: str  # the board or hand number as printed; empty if there is none
    label: str  # a line for the private menu
    text: str
