import asyncio
import os
import signal
import sys

import psutil
import pytest

from bot.engine.cache import AnswerCache
from bot.engine.engine import Engine
from bot.engine.lane import Lane
from bot.question import Answer, Picture, Question
from core.errors import UnavailableError
from tests.bot.engine.jobs import solve


@pytest.fixture
async def engine():
    engine = Engine(solve=solve, slow_limit=30)
    yield engine
    await engine.close()


async def pid_of(engine, number):
    return int((await engine.answer(Question.of("quick", number=number), 1)).headline.split()[0])


async def test_answers_come_from_another_process_and_are_cached_and_no_worker_outlives_the_engine(engine):
    first, second = [await engine.answer(Question.of("quick"), user) for user in (1, 2)]
    worker = int(first.headline.split()[0])
    assert first is second and worker != os.getpid()
    await engine.close()
    assert not psutil.pid_exists(worker)


@pytest.mark.parametrize(("command", "told"), [("crash", "crashed"), ("hog", "out of memory")])
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
async def test_only_the_user_whose_worker_fails_is_told(engine, command, told):
    failed, fine = await asyncio.gather(
        engine.answer(Question.of(command), 1), engine.answer(Question.of("quick"), 2), return_exceptions=True
    )
    assert isinstance(failed, UnavailableError) and told in str(failed) and isinstance(fine, Answer)
    assert await pid_of(engine, 1)


async def test_a_worker_killed_while_idle_costs_nobody_an_answer(engine):
    os.kill(first := await pid_of(engine, 1), signal.SIGKILL)
    await asyncio.sleep(0.5)
    assert await pid_of(engine, 2) != first


async def test_a_hung_job_is_stopped_and_what_is_cheap_still_arrives():
    engine = Engine(solve=solve, slow_limit=0.3)
    hung, salvaged = await asyncio.gather(
        engine.answer(Question.of("hang"), 1),
        engine.answer(Question.of("salvage"), 2),
        return_exceptions=True,
    )
    again = await engine.answer(Question.of("salvage"), 2)
    await engine.close()
    assert again is not salvaged and again is engine.last_answer(Question.of("salvage"))
    assert "within the time" in str(hung) and salvaged.headline == "what was cheap"


async def test_a_flood_of_slow_jobs_holds_up_neither_quick_nor_slow_questions_of_others(engine, tmp_path):
    release = tmp_path / "release"
    flood = [
        asyncio.create_task(engine.answer(Question.of("slow", until=str(release), n=n), 1)) for n in range(9)
    ]
    assert await engine.answer(Question.of("quick"), 2)
    assert await engine.answer(Question.of("slow", until=str(tmp_path)), 2)
    release.touch()
    results = await asyncio.gather(*flood, return_exceptions=True)
    assert [isinstance(result, Answer) for result in results] == [True] * 3 + [False] * 6
    assert "busy" in str(results[-1])


class Instant:
    async def run(self, job, limit):
        await asyncio.sleep(0)
        return job()


async def test_users_take_turns_and_a_full_queue_says_busy():
    lane, served = Lane([Instant()], 1, capacity=5), []
    jobs = (lane.run(user, lambda user=user: served.append(user)) for user in (1, 1, 1, 2, 2, 3))
    results = await asyncio.gather(*jobs, return_exceptions=True)
    assert served == [1, 2, 1, 2, 1] and "busy" in str(results[-1])


def test_the_cache_drops_the_least_recently_used():
    cache, big = AnswerCache(2_500_000), Answer("", "", pictures=[Picture("p", bytes(1_000_000), "")])
    a, b, c = map(Question.of, "abc")
    cache.put(a, big)
    cache.put(b, big)
    cache.get(a)
    cache.put(c, big)
    assert [cache.get(question) for question in (a, b, c)] == [big, None, big]
