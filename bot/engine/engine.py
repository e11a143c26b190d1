"""Answers questions in worker processes, so that the event loop neither computes nor draws."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot import answers
from bot.answers.job import SLOW_LIMIT_SECONDS, NeedsSlowWorker, Stage
from bot.engine.cache import AnswerCache
from bot.engine.lane import Lane
from bot.engine.worker import Worker, WorkerLost
from bot.question import Answer, Question

T = TypeVar("T")

QUICK_LIMIT_SECONDS = 10.0
SLOW_IDLE_SECONDS = 45.0  # a slow worker holds SciPy or the solver's tables until it ends
CACHE_BYTES = 16 << 20


class Engine:
    def __init__(
        self,
        workers: int = 2,
        solve: Callable[[Question, Stage], Answer] = answers.answer,
        slow_limit: float = SLOW_LIMIT_SECONDS,
    ) -> None:
        """`workers` of each kind. Quick ones yield a little to the event loop; slow ones, to both."""
        self._quick = Lane([Worker(3) for _ in range(workers)], QUICK_LIMIT_SECONDS, 100 * workers)
        self._slow = Lane([Worker(8, SLOW_IDLE_SECONDS) for _ in range(workers)], slow_limit, 15 * workers)
        self._cache = AnswerCache(CACHE_BYTES)
        self._solve = solve

    def start(self) -> None:
        """Launch the worker that the first question will use, so that it loads NumPy and Pillow meanwhile."""
        self._quick.workers[-1].start().schedule(answers.preload)

    async def warm_up(self) -> None:
        """Have every quick worker load its modules, fonts and tables."""
        await asyncio.gather(*(self.run(-n, answers.rehearse) for n in range(len(self._quick.workers))))

    async def answer(self, question: Question, user: int) -> Answer:
        answer = self._cache.get(question)
        if answer is None or answer.partial:
            answer = await self._work_out(question, user)
            self._cache.put(question, answer)
        return answer

    def last_answer(self, question: Question) -> Answer | None:
        """Even one that ran out of time, which `answer` would work out again."""
        return self._cache.get(question)

    async def run(self, user: int, job: Callable[[], T]) -> T:
        """Any other short piece of work, in a quick worker."""
        return await self._quick.run(user, job)

    async def close(self) -> None:
        await asyncio.gather(
            *(worker.close() for lane in (self._quick, self._slow) for worker in lane.workers)
        )

    async def _work_out(self, question: Question, user: int) -> Answer:
        try:
            return await self._quick.run(user, partial(self._solve, question, Stage.QUICK))
        except NeedsSlowWorker:
            pass
        try:
            return await self._slow.run(user, partial(self._solve, question, Stage.SLOW))
        except WorkerLost:
            return await self._quick.run(user, partial(self._solve, question, Stage.SALVAGE))
