"""What an answering function knows about the run it is part of."""

import hashlib
import time
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.question import Question
from core.errors import UnavailableError

SLOW_LIMIT_SECONDS = 20.0


class Stage(Enum):
    QUICK = auto()  # where every question starts, so that refusals never queue behind a search
    SLOW = auto()
    SALVAGE = auto()  # back in a quick worker, after the slow one ran out of time or crashed


class NeedsSlowWorker(Exception):
    """Tells the engine to start the question again in a slow worker."""


@dataclass(frozen=True)
class Job:
    question: Question
    stage: Stage = Stage.SLOW
    started: float = field(default_factory=time.monotonic)

    @property
    def seed(self) -> int:
        """For estimates, so that the same question gives the same answer."""
        return int.from_bytes(hashlib.sha256(self.question.to_json().encode()).digest()[:8])

    def seconds_left(self) -> float:
        """Until a slow worker is killed. A search should stop a few seconds short, to write its answer."""
        return SLOW_LIMIT_SECONDS - (time.monotonic() - self.started)

    def try_slow(self) -> bool:
        """Move to a slow worker. False if that has been tried and failed: answer with what is cheap."""
        if self.stage is Stage.QUICK:
            raise NeedsSlowWorker
        return self.stage is Stage.SLOW

    def go_slow(self) -> None:
        """Move to a slow worker: call it once the input is checked, before SciPy, DDS or 100 ms of work."""
        if not self.try_slow():
            raise UnavailableError(
                f"That could not be worked out within the time ({SLOW_LIMIT_SECONDS:.0f} seconds) and "
                "memory that one question may use. Try again, or ask a smaller question."
            )
