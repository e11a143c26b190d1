"""Recent answers, within a limit on their size."""

from collections import OrderedDict

from bot.question import Answer, Question

_TEXT_BYTES = 16_000  # a generous figure for an answer's words, tables and data as Python objects


class AnswerCache:
    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._answers: OrderedDict[str, Answer] = OrderedDict()

    def get(self, question: Question) -> Answer | None:
        key = question.to_json()
        if key in self._answers:
            self._answers.move_to_end(key)
        return self._answers.get(key)

    def put(self, question: Question, answer: Answer) -> None:
        key = question.to_json()
        if key in self._answers:
            self._room += _size(key, self._answers.pop(key))
        self._answers[key] = answer
        self._room -= _size(key, answer)
        while self._room < 0:
            self._room += _size(*self._answers.popitem(last=False))


def _size(key: str, answer: Answer) -> int:
    attached = sum(len(p.png) for p in answer.pictures) + sum(len(f.content) for f in answer.files)
    return _TEXT_BYTES + 2 * len(key) + attached  # follow-ups hold a second copy of the question
