"""The price of a call: the equity it needs, what it is worth, and what must be won later."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from core.errors import InputError


@dataclass(frozen=True)
class Price:
    """`call` to win `pot`, which is all that is in the middle now, the bet included."""

    pot: Fraction
    call: Fraction

    def __post_init__(self) -> None:
        if self.call <= 0:
            raise InputError("A bet or call of 0 has no price: the next card is free. Leave it out.")
        if self.pot <= 0:
            raise InputError("A pot of 0 leaves nothing to win. Give all that is in the middle.")

    @classmethod
    def of_bet(cls, pot_before: Fraction, bet: Fraction) -> Self:
        return cls(pot_before + bet, bet)

    @property
    def needed(self) -> Fraction:
        """The equity at which calling breaks even."""
        return self.call / (self.pot + self.call)

    @property
    def odds(self) -> Fraction:
        """Pot odds: so many to one."""
        return self.pot / self.call

    def value(self, equity: Fraction | float) -> Fraction:
        """What calling gains over folding, on average, if nothing more is bet."""
        return Fraction(equity) * (self.pot + self.call) - self.call

    def to_win_later(self, equity: Fraction | float) -> Fraction | None:
        """Implied odds: the extra that each win must bring to break even. None when drawing dead."""
        return max(-self.value(equity) / Fraction(equity), Fraction(0)) if equity else None
