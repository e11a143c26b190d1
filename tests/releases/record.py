"""Records what this release stores, and its buttons' ids: `python -m tests.releases.record NAME`."""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bot.desk.reply import Reply
from tests.support import BOARD, CATALOGUE, NORTH, POKER_HAND, boards, desk_at, say

HERE = Path(__file__).parent
POSTMORTEMS = [
    {"hand": BOARD, "trick": 2},
    {"hand": BOARD, "hide": "EW"},
    {"hand": boards(2)},
    {"hand": POKER_HAND.format(number=1)},
    {"hand": POKER_HAND.format(number=2), "hide": "villain"},
]


async def use(desk):
    """Every reply of an evening on which everything is tried."""
    for command in CATALOGUE.values():
        if "private" in command.options and " " not in command.name:
            for line in command.examples:
                yield await say(desk, line)
    for number, options in enumerate(POSTMORTEMS):
        yield (posted := await desk.command(NORTH, "postmortem", options))
        yield posted.aside
        yield await desk.press(NORTH, posted.thread.first)
        desk.journal.add_thread(posted.thread.token, NORTH.server, 2**61 + number)
        await say(desk, f"/hands save name:Postmortem {number} shared:true")
    await say(desk, "/split missing:6 known:5-2 split:2-4")
    for number in range(7):
        await say(desk, f"/hands save name:Board {number} ♠ note:club night")
    for line in ("/hands save name:Board 1 ♠", "/hands list search:o", "/history", "/help"):
        yield await say(desk, line)


def presses(reply):
    yield from ((button.press.id, {}) for row in reply.rows for button in row if button.enabled)
    if reply.menu:
        yield reply.menu.press.id, {"choice": reply.menu.choices[-1][0]}


async def record(name):
    with tempfile.TemporaryDirectory() as folder:
        desk = desk_at(path := Path(folder, "kibitz.db"))
        ids = [press async for reply in use(desk) if isinstance(reply, Reply) for press in presses(reply)]
        await desk.close()
        with closing(sqlite3.connect(path)) as db:
            (HERE / f"{name}.sql").write_text("".join(f"{line}\n" for line in db.iterdump()), "utf-8")
    (HERE / f"{name}.jsonl").write_text("".join(f"{json.dumps(press)}\n" for press in ids))


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
