import pytest

from tests.support import Clock, desk_at, empty_postgres


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=["sqlite", "postgres"])
async def location(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "kibitz.db")
    else:
        async with empty_postgres() as url:
            yield url


@pytest.fixture
async def desk(location, clock):
    desk = desk_at(location, clock)
    yield desk
    await desk.close()
