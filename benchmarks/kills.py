"""kill -9 at random moments during saves, 100 times over one database."""

import asyncio
import random
import tempfile
from pathlib import Path

from benchmarks.timing import print_table
from tests.stand_in.fake import FakeDiscord
from tests.stand_in.kibitz import environment
from tests.stand_in.killing import kill_during_saves

KILLS = 100


async def main() -> None:
    chance = random.Random(9)
    with tempfile.TemporaryDirectory() as folder:
        env = environment(Path(folder))
        async with FakeDiscord() as fake:
            rounds = [
                await kill_during_saves(fake, env, f"kill{n}", chance.uniform(0, 0.5)) for n in range(KILLS)
            ]
    header = ("Kills", "Saves confirmed", "Lost", "Integrity checks passed", "Workers left behind")
    print_table(header, [(KILLS, *map(sum, zip(*rounds, strict=True)))])


if __name__ == "__main__":
    asyncio.run(main())
