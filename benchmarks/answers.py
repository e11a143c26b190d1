"""The four main commands, warm and from cold, and memory at rest."""

import asyncio
import io
import os
import random
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.questions import FOUR
from benchmarks.running import ask, megabytes, running_bot
from benchmarks.timing import median_seconds, print_table, seconds
from bot import answers
from tests.stand_in.kibitz import environment


def matplotlib_chart() -> None:
    figure = Figure(figsize=(8, 5))
    figure.subplots().bar(range(7), [1, 7, 24, 36, 24, 7, 1])
    figure.savefig(io.BytesIO(), format="png")


def python(*arguments: str, env: dict[str, str]) -> None:
    subprocess.run([sys.executable, *arguments], env=os.environ | env, check=True, capture_output=True)


async def at_rest() -> float:
    async with running_bot() as fake:
        for make in FOUR.values():
            await ask(fake, make(random.Random(0)), "north")
        return megabytes(fake)


def main() -> None:
    answers.rehearse()
    chart, chance, rows = median_seconds(matplotlib_chart), random.Random(1), []
    for name, make in FOUR.items():
        median = statistics.median(seconds(partial(answers.answer, make(chance))) for _ in range(100))
        rows.append(
            (
                f"/{name}, warm",
                f"{1000 * median:.0f} ms",
                "a bare Matplotlib bar chart",
                f"{median / chart:.2f}",
            )
        )
    with tempfile.TemporaryDirectory() as folder:
        env = environment(Path(folder))
        cold = median_seconds(partial(python, "-m", "bot", "ask", "/split missing:6", env=env), 5)
        imports = median_seconds(partial(python, "-c", "import discord, sqlalchemy, numpy", env=env), 5)
    rows.append(
        (
            "`kibitz ask`, cold",
            f"{cold:.2f} s",
            "importing discord.py, SQLAlchemy, NumPy",
            f"{cold / imports:.2f}",
        )
    )
    print_table(("Job", "Median", "Beside", "Ratio"), rows)
    print(f"\nAll processes at rest: {asyncio.run(at_rest()):.0f} MB")


if __name__ == "__main__":
    main()
