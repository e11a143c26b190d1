"""Whole replies to /higherpair, /outs and /preflop, pictures included, each beside the plainest of them."""

from functools import partial

from benchmarks.timing import median_seconds, print_table
from bot.answers import answer
from bot.question import Question

BASELINE = Question.of("outs", outs=9)
QUESTIONS = (
    Question.of("outs", hand="9h8h", board="7h6h2c"),
    Question.of("outs", hand="9h8h", board="7h6h2c", against="AsAd"),
    Question.of("outs", hand="9h8h", board="7h6h2c", against="random"),
    Question.of("higherpair", pair="JJ"),
    Question.of("higherpair"),
    Question.of("higherpair", pair="JJ", simulate=True),
    Question.of("preflop", hands="AQs"),
    Question.of("preflop", hands="broadway"),
    Question.of("preflop", hands="15%"),
    Question.of("preflop", hands="40%"),
)


def typed(question: Question) -> str:
    options = (f"{name}:{'true' if value is True else value}" for name, value in question.options.items())
    return f"`{' '.join([f'/{question.command}', *options])}`"


def main() -> None:
    times = [(question, median_seconds(partial(answer, question))) for question in (BASELINE, *QUESTIONS)]
    rows = [
        (typed(question), f"{1000 * time:.0f} ms", f"{time / times[0][1]:.1f}") for question, time in times
    ]
    print_table(("Question", "Median", "Times the first"), rows)


if __name__ == "__main__":
    main()
