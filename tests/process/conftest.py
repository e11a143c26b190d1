"""The bot as a process, against the stand-in on loopback."""

import pytest

from tests.stand_in.fake import FakeDiscord
from tests.stand_in.kibitz import environment


@pytest.fixture
def env(tmp_path):
    return environment(tmp_path)


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake
