"""Steady load, a burst and a flood, through the real process. The stand-in shares the machine."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Iterable, Sequence

import psutil

from benchmarks.questions import quick_questions, slow_questions
from benchmarks.running import Result, ask, running_bot
from benchmarks.timing import percentile, print_table
from bot.question import Question
from tests.stand_in.fake import FakeDiscord

CROWD = [f"user{number}" for number in range(500)]


async def paced(
    fake: FakeDiscord,
    questions: Iterable[Question],
    count: int,
    a_second: float,
    users: Sequence[str] = CROWD,
) -> list[Result]:
    start, asked = time.monotonic(), []
    for number, question, user in zip(range(count), questions, itertools.cycle(users), strict=False):
        if (early := start + number / a_second - time.monotonic()) > 0:
            await asyncio.sleep(early)
        asked.append(asyncio.create_task(ask(fake, question, user)))
    return await asyncio.gather(*asked)


def times(results: Sequence[Result]) -> list[float]:
    return [result.completed for result in results if result.answered and result.completed]


def row(name: str, results: Sequence[Result], alone: float) -> list[object]:
    acknowledged = [result.acknowledged for result in results if result.acknowledged is not None]
    busy, taken = sum(result.busy for result in results), times(results)
    return [
        *(
            name,
            len(results),
            len(taken),
            busy,
            len(results) - len(acknowledged),
            f"{max(acknowledged):.2f} s",
        ),
        *(f"{1000 * percentile(taken, share):,.0f} ms" for share in (0.5, 0.95)),
        f"{statistics.median(taken) / alone:.1f}",
    ]


async def main() -> None:
    quick, slow = quick_questions(1), slow_questions(1)
    psutil.cpu_times_percent()
    async with running_bot() as fake:
        results = {"Quick, one at a time": await paced(fake, quick, 50, 5)}
        (
            results["Quick, 50 a second for 60 s"],
            results["Slow, one every 2 s beside them"],
        ) = await asyncio.gather(paced(fake, quick, 3000, 50), paced(fake, slow, 30, 0.5))
        results["Quick, 500 at once"] = await paced(fake, quick, 500, float("inf"))
        results["Slow, one user's flood"], results["Quick, beside the flood"] = await asyncio.gather(
            paced(fake, slow, 100, 10, ["flooder"]), paced(fake, quick, 50, 5)
        )
        problems = fake.problems
    alone = statistics.median(times(results["Quick, one at a time"]))
    header = (
        "Questions",
        "Sent",
        "Answered",
        "Busy",
        "Missed 3 s",
        "Slowest ack",
        "Median",
        "95%",
        "× alone",
    )
    print_table(header, [row(name, part, alone) for name, part in results.items()])
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    print(f"\nProcessor time taken by the machine's host: {stolen:.0f}%")
    others = {r.text for part in results.values() for r in part if not (r.answered or r.busy)}
    for text in (*others, *problems):
        print("Neither answered nor busy:", text or "no reply")


if __name__ == "__main__":
    asyncio.run(main())
