"""kill -9 in the middle of saves, for the tests and the benchmark."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from typing import NamedTuple

from tests.stand_in.kibitz import family, launch, survivors


class Aftermath(NamedTuple):
    confirmed: int
    lost: int
    sound: bool
    orphans: int


async def kill_during_saves(fake, env, label, seconds):
    """Kills the bot `seconds` after its first confirmed save, while four users go on saving."""
    await launch(fake, env)
    users, sent = [f"{label}-{number}" for number in range(4)], {}
    await asyncio.gather(*(fake.slash("split", {"user": user}, missing=6) for user in users))

    async def keep_saving(user):
        for number in itertools.count():
            name = f"{user}-{number}"
            sent[name] = saving = await fake.slash("hands save", {"user": user, "wait": False}, name=name)
            while not (saving.original and saving.original["content"]):
                await asyncio.sleep(0.002)

    def confirmed():
        return {
            name
            for name, saving in sent.items()
            if saving.original and "Saved as" in saving.original["content"]
        }

    savers = [asyncio.create_task(keep_saving(user)) for user in users]
    await fake.until(confirmed, "a first save")
    processes = family(fake)
    await asyncio.sleep(seconds)
    fake.process.kill()
    for saver in savers:
        saver.cancel()
    await fake.process.wait()
    orphans = await survivors(processes)
    await fake.stop()
    with closing(sqlite3.connect(env["KIBITZ_DATABASE"])) as db:
        sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = {name for (name,) in db.execute("SELECT name FROM hands JOIN questions USING (token)")}
    return Aftermath(len(confirmed()), len(confirmed() - stored), sound, len(orphans))
