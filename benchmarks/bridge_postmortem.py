"""A bridge postmortem beside endplay's analysis of the same deals, and the splitting of large files.

Each side runs in a process of its own, since they would otherwise share one copy of the solver.
"""

import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from benchmarks.timing import median_seconds, print_table, seconds
from bot.answers import answer
from bot.question import Question
from core.bridge.deal import Deal
from core.bridge.formats import split_deals
from core.bridge.formats.writers import write_link, write_pbn
from tests.core.bridge.dealing import lin_of, random_deal

DEALS = 50

Findings = tuple[list[int], dict[str, int], int]  # the table, the leads, and how many cards cost a trick


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int
    findings: list[Findings]


def question(deal: Deal, **options: str) -> Question:
    return Question.of("postmortem", game="bridge", hand=write_pbn(deal), **options)


def by_kibitz(deal: Deal) -> Findings:
    """The whole reply: reading, analysis, text and picture."""
    data = answer(question(deal)).data
    return [n for row in data["table"].values() for n in row.values()], data["leads"], len(data["costly"])


def by_endplay(deal: Deal) -> Findings:
    from endplay import dds, types

    assert deal.lead
    board: Any = types.Deal(deal.pbn, types.Player(deal.lead.seat), types.Denom(deal.lead.trumps))
    table = dds.calc_dd_table(board)
    leads = {card.suit.name[0].upper() + card.rank.abbr: 13 - n for card, n in dds.solve_board(board)}
    totals = list(dds.analyse_play(board, [card.code for card in deal.play]))
    costly = sum(totals[n] != totals[n - 1] for n in range(1, len(totals)))
    return [table[strain, seat] for seat in types.Player for strain in types.Denom], leads, costly


def run(analyse: Callable[[Deal], Findings], deals: list[Deal]) -> Run:
    analyse(deals[0])  # imports are not counted
    start, cpu_start = time.perf_counter(), time.process_time()
    findings = [analyse(deal) for deal in deals]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return Run(time.perf_counter() - start, time.process_time() - cpu_start, megabytes, findings)


def run_alone(analyse: Callable[[Deal], Findings], deals: list[Deal]) -> Run:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(run, (analyse, deals))


def compare(deals: list[Deal]) -> None:
    ours, theirs = run_alone(by_kibitz, deals), run_alone(by_endplay, deals)
    assert ours.findings == theirs.findings
    measures = {"Elapsed, s": 0, "Processor, s": 1, "Peak memory, MB": 2}
    rows = [
        (name, round(ours[n], 1), round(theirs[n], 1), f"{ours[n] / theirs[n]:.2f}")
        for name, n in measures.items()
    ]
    print_table((f"{len(deals)} deals", "Kibitz", "endplay", "Ratio"), rows)


def step(deals: list[Deal]) -> None:
    rows = []
    for name, to in (("A step, with its picture", "17"), ("A step with double dummy", "17.dd")):
        times = [seconds(partial(answer, question(deal, step=to))) for deal in deals]
        rows.append((name, f"{1000 * statistics.median(times):.0f}"))
    print_table(("Stepping", "Median, ms"), rows)


def split(deals: list[Deal]) -> None:
    rows = []
    for name, write in (("PBN", write_pbn), ("LIN", lin_of), ("Links", write_link)):
        text = "".join(f"{write(deal)}\n" for deal in deals) * (1000 // len(deals))
        assert len(split_deals(text)) == 1000
        small, large = (median_seconds(partial(split_deals, text * times), 3) for times in (1, 10))
        rows.append((name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"))
    print_table(("Splitting", "1,000 boards, s", "10,000 boards, s", "Ratio"), rows)


def main() -> None:
    deals = [random_deal(Random(seed)) for seed in range(DEALS)]
    for measure in (compare, step, split):
        measure(deals)
        print()


if __name__ == "__main__":
    main()
