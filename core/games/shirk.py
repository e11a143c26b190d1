"""Should a team throw a challenge? Losing costs a team-mate, and so leaves fewer to share the prize."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from core.errors import InputError, LimitError

LARGEST_TEAM = 100


@dataclass(frozen=True)
class Challenge:
    """All sums are for one player, who is safe from elimination."""

    team: int
    prize: Fraction
    bonus: Fraction
    final: Fraction  # the team's chance of the prize
    final_after: Fraction  # the same, once it has lost anybody

    def __post_init__(self) -> None:
        if self.team > LARGEST_TEAM:
            raise LimitError(f"A team of {self.team} is too large: the most is {LARGEST_TEAM}.")
        if self.team < 2:
            raise InputError(f"A team of {self.team} has no team-mate to lose. It takes at least 2.")

    @property
    def share(self) -> Fraction:
        return self.prize / self.team

    @property
    def gain(self) -> Fraction:
        """How much a share grows when one team-mate leaves."""
        return self.prize / (self.team - 1) - self.share

    @property
    def deterrent(self) -> Fraction:
        """What losing is worth, and so the bonus at which trying is as good."""
        return self.worth_of_losing(1)

    @property
    def payoffs(self) -> dict[str, Fraction]:
        """By own move, then the other team's. A side that shirks loses to one that tries."""
        win, lose = self.bonus, self.deterrent
        even = (win + lose) / 2
        return {"try/try": even, "try/shirk": win, "shirk/try": lose, "shirk/shirk": even}

    @property
    def dominant(self) -> str:
        if self.deterrent == self.bonus:
            return "neither"
        return "shirk" if self.deterrent > self.bonus else "try"

    def worth_of_losing(self, departures: int) -> Fraction:
        """The change in what you expect from the prize."""
        chance = self.final_after if departures else self.final
        return chance * self.prize / (self.team - departures) - self.final * self.share

    def expected_gain(self, rounds: int) -> Fraction:
        """From departures, over `rounds` challenges that are each lost with chance ½."""
        if not 1 <= rounds < self.team:
            raise InputError(
                f"Each round can cost a team-mate, and in a team of {self.team} you have {self.team - 1}. "
                f"So rounds must be from 1 to {self.team - 1}, not {rounds}."
            )
        return sum(
            (
                Fraction(comb(rounds, lost), 2**rounds) * self.worth_of_losing(lost)
                for lost in range(rounds + 1)
            ),
            Fraction(),
        )

    def as_the_team_shrinks(self) -> list["Challenge"]:
        """The same question for each size from this one down to 2."""
        return [replace(self, team=size) for size in range(self.team, 1, -1)]
