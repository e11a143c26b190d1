"""A fair queue in front of some workers."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.engine.worker import Worker
from core.errors import UnavailableError

T = TypeVar("T")

MOST_PER_USER = 3


class Lane:
    """Users take turns: only a user's oldest job queues for a worker, and their next joins at the back."""

    def __init__(self, workers: Sequence[Worker], limit: float, capacity: int) -> None:
        self.workers = workers
        self._limit = limit
        self._capacity = capacity
        self._idle = list(workers)  # a stack, so that a second process starts only under load
        self._vacancy = asyncio.Semaphore(len(workers))
        self._pending: Counter[int] = Counter()
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, user: int, job: Callable[[], T]) -> T:
        self._admit(user)
        try:
            async with self._turns[user], self._vacancy:
                worker = self._idle.pop()
                try:
                    return await worker.run(job, self._limit)
                finally:
                    self._idle.append(worker)
        finally:
            self._pending[user] -= 1
            if not self._pending[user]:
                del self._pending[user], self._turns[user]

    def _admit(self, user: int) -> None:
        if self._pending[user] >= MOST_PER_USER:
            raise UnavailableError(
                f"Kibitz is busy with {MOST_PER_USER} questions of yours. Ask again when one is answered."
            )
        if self._pending.total() >= self._capacity:
            raise UnavailableError("Kibitz is busy just now. Ask again in a few seconds.")
        self._pending[user] += 1
