"""A failing store is named, never confirms a save, and does not stop the odds."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import connect
from tests.support import NORTH, button, desk_at, say


@pytest.fixture
async def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(connect, "WAIT_SECONDS", 0.05)
    desk = desk_at(tmp_path / "kibitz.db")
    await desk.database.open()
    yield desk
    await desk.close()


async def set_pragma(desk, pragma):
    async with desk.database.write() as db:
        await db.exec_driver_sql(f"PRAGMA {pragma}")


async def assert_failing(desk, trouble, caplog):
    asked = await say(desk, "/split missing:6")
    assert "48.45%" in asked.answer.headline
    assert not (await desk.press(NORTH, button(asked, "Show the working"))).refused
    saved = await say(desk, f"/hands save name:x note:{'y' * 900}")
    assert saved.refused and trouble in saved.answer.headline and "nothing was saved" in saved.answer.headline
    assert trouble in caplog.text


async def assert_recovered(desk):
    assert (await say(desk, "/hands list")).answer.data["names"] == []
    assert not (await say(desk, "/hands save name:x")).refused
    assert (await say(desk, "/history")).answer.data["questions"][-1] == "/split missing:6"


async def test_a_locked_database(desk, tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / "kibitz.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await assert_failing(desk, "is locked", caplog)
    await assert_recovered(desk)


async def test_a_full_database(desk, caplog):
    await set_pragma(desk, "max_page_count=1")
    for _ in range(40):
        await say(desk, "/split missing:6")
    await assert_failing(desk, "is full", caplog)
    await set_pragma(desk, "max_page_count=100000")
    await assert_recovered(desk)


async def test_a_read_only_database(desk, caplog):
    await set_pragma(desk, "query_only=ON")
    await assert_failing(desk, "is read-only", caplog)


async def test_a_corrupt_database_is_left_as_it_is(tmp_path, caplog):
    (path := tmp_path / "kibitz.db").write_bytes(b"not a database" * 500)
    desk = desk_at(path)
    await assert_failing(desk, "is damaged", caplog)
    await desk.close()
    assert path.read_bytes() == b"not a database" * 500


async def test_a_database_server_that_is_down(unused_tcp_port, caplog):
    desk = desk_at(f"postgresql://kibitz:hunter2@127.0.0.1:{unused_tcp_port}/kibitz")
    await assert_failing(desk, "cannot be reached", caplog)
    await desk.close()
    assert "hunter2" not in caplog.text
