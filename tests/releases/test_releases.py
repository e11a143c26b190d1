"""What each release stored still opens, whole, and the buttons on its messages still work."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.desk.reply import Form, Press
from tests.support import NORTH, desk_at, say


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda dump: dump.stem)
async def test_a_released_store_replays(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "kibitz.db")) as db:
        db.executescript(dump.read_text("utf-8"))
        names = [name for (name,) in db.execute("SELECT name FROM hands")]
        asked = [token for (token,) in db.execute("SELECT token FROM history")]
    presses = [json.loads(line) for line in dump.with_suffix(".jsonl").read_text().splitlines()]
    assert names and asked and presses

    desk = desk_at(tmp_path / "kibitz.db")
    try:
        assert (await say(desk, "/hands show name:Board 0 ♠")).answer.data["exact"] == "110/323"
        for name in names:
            assert not (await desk.command(NORTH, "hands show", {"name": name})).refused, name
        # Reveal goes last, since it rightly takes a problem's other buttons away.
        presses.sort(key=lambda press: ":reveal:" in press[0])
        for id, values in [*((Press("again", token).id, {}) for token in asked), *presses]:
            outcome = await desk.press(NORTH, Press.from_id(id), values)
            assert isinstance(outcome, Form) or not outcome.refused, (id, outcome.answer.headline)
    finally:
        await desk.close()
