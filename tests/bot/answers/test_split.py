import pytest

from bot.answers import answer
from bot.question import Question
from core.errors import InputError


def split(**options):
    return answer(Question.of("split", **options))


def test_the_working_is_the_pencil_method():
    working = split(missing=6, known="5-2", split="2-4", working=True).sections[-1]
    assert "8!·11!·6!·13! / (2!·4!·6!·7!·19!) = 34.06%" in working.text
    assert [row[1:3] for row in working.table.rows] == [["5", "2"], ["2", "4"], ["6", "7"]]


def test_the_working_divides_by_what_the_follows_leave():
    working = split(missing=6, split="3-3", followed="2-2", working=True).sections[-1]
    assert "35.53% ÷ 83.98% = 42.31%" in working.text


def test_a_remote_division_is_not_called_impossible():
    assert "<0.01%" in split(missing=13, split="13-0").headline


def test_a_division_with_no_room_is_called_impossible():
    assert "impossible" in split(missing=5, known="11-4", split="3-2", working=True).headline


def test_a_split_of_the_wrong_size_is_refused():
    with pytest.raises(InputError, match="3-2 split has 5 cards, not 6"):
        split(missing=6, split="3-2")
