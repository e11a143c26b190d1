"""How long /suit takes for every target, words and picture included, with nothing cached."""

import random
import resource
import statistics
import time
from collections.abc import Iterator

from benchmarks.timing import percentile, print_table
from bot.answers import answer
from bot.answers.job import SLOW_LIMIT_SECONDS
from bot.question import Question
from core.bridge.holding import RANKS, written
from core.bridge.suit import ending, outcomes, plan, position

HOLDINGS = 300
CACHES = (outcomes.frontier, plan.outcome, ending.tricks, position.replies, position.layouts)
BASELINE = ("AQ", "32")


def holdings(seed: int = 4) -> Iterator[tuple[str, str]]:
    """Five to ten cards, each as likely to be in one hand as in the other."""
    chooser = random.Random(seed)
    for _ in range(HOLDINGS):
        cards = chooser.sample(RANKS, chooser.randint(5, 10))
        in_dummy = chooser.getrandbits(len(cards)).bit_count()
        yield written(cards[:in_dummy]), written(cards[in_dummy:])


def timed(dummy: str, hand: str) -> tuple[float, bool]:
    """Processor seconds, and whether every target was solved."""
    for cached in CACHES:
        cached.cache_clear()
    start = time.process_time()
    reply = answer(Question.of("suit", dummy=dummy, hand=hand))
    return time.process_time() - start, not reply.partial


def peak_megabytes(every: list[tuple[str, str]]) -> float:
    """With the caches left to fill, as they do in a worker."""
    for dummy, hand in every:
        answer(Question.of("suit", dummy=dummy, hand=hand))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    baseline = statistics.median(timed(*BASELINE)[0] for _ in range(9))
    every = list(holdings())
    runs = [timed(*holding) for holding in every]
    times = [seconds for seconds, _ in runs]

    def row(name: str, seconds: float, target: str = "") -> tuple[str, ...]:
        return name, f"{seconds:.3f} s", f"{seconds / baseline:.1f}×", target

    slowest = sorted(zip(times, every, strict=True), reverse=True)[:5]
    limit = f"under {SLOW_LIMIT_SECONDS:.0f} s"
    print_table(
        ("Holding", "Time", "Against the baseline", "Target"),
        [
            row(f"Baseline: {' opposite '.join(BASELINE)}", baseline),
            row(f"Median of {HOLDINGS}", statistics.median(times), "under 0.2 s"),
            row("95th percentile", percentile(times, 0.95), "under 2 s"),
            *(row(" opposite ".join(holding), seconds, limit) for seconds, holding in slowest),
        ],
    )
    print(f"\nSolved in full: {sum(solved for _, solved in runs)} of {HOLDINGS}.")
    print(f"Peak memory: {peak_megabytes(every):.0f} MB (target: under 400).")


if __name__ == "__main__":
    main()
