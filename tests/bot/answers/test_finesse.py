import pytest

from bot.answers import answer
from bot.plain import answer_text
from bot.question import Question


def finesse(**options):
    return answer(Question.of("finesse", **options))


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({"missing": "Qxxx", "lho": "xx", "rho": "x"}, "Play for the queen to drop: 52.17% against 47.83%"),
        ({"missing": "Qxxx", "lho": "xx", "rho": "x", "known": "2-6"}, "Finesse LHO for the queen: 60.00%"),
        ({"missing": "Qxxx", "lho": "x", "rho": "xx", "known": "2-1"}, "It is a toss-up"),
        (
            {"missing": "QJxx", "lho": "xx", "rho": "J"},
            "64.71% against 35.29% for the drop, a margin of 29.4",
        ),
        ({"missing": "Qxxxx"}, "If both keep following low, finesse either opponent"),
        ({"missing": "Qxx"}, "the queen will fall or be marked"),
        ({"missing": "Qxxx", "lho": "x", "rho": "-"}, "The queen is marked with LHO"),
        ({"missing": "AQxxxx", "known": "5-2"}, "The ace is with RHO 57.89%"),
        ({"missing": "Kxx", "rho": "K!"}, "No honour is outstanding"),
    ],
)
def test_the_verdict(options, verdict):
    assert verdict in finesse(**options).headline


def test_restricted_choice_is_explained_only_when_it_applies():
    assert "Restricted choice" in answer_text(finesse(missing="QJxx", lho="xx", rho="J"))
    assert "Restricted choice" not in answer_text(finesse(missing="KJxx", lho="xx", rho="J"))


def test_an_unmarked_honour_gets_the_other_reading_too():
    reply = finesse(missing="KQxxxxx", lho="xx", rho="Q")
    marked = answer(next(each.question for each in reply.follow_ups if each.action == "marked"))
    assert marked.data == finesse(missing="KQxxxxx", lho="xx", rho="Q!").data
    assert f"LHO has the king {marked.data['lho']['K']:.2%}" in reply.sections[-1].text


def test_layouts_too_many_for_the_reply_go_into_a_file():
    reply = finesse(missing="AQTxxxxxx")
    assert len(reply.files[0].content.splitlines()) == 1 + 2 * 2 * 2 * 7
    assert len(answer_text(reply)) < 3500
    assert len(reply.pictures[0].alt) <= 1024
