"""The reply to /suit: each target with its line, and how the lines compare."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from bot.answers.layouts import known_blank, layout_table, likeliest, overflow
from bot.answers.suit import lies
from bot.answers.suit.report import Lettered, Report, Textbook
from bot.answers.suit.telling import Telling, tell
from bot.answers.suit.walking import first_step
from bot.answers.wording import counted, exact, listed, percent, points
from bot.question import Answer, FollowUp, Question, Section
from core.bridge.holding import written
from core.bridge.suit.advice import Target
from core.bridge.suit.plan import FROM_THE_TOP

MOST_DIFFERENCES = 10

_READING = (
    "Unless ducking, cover a higher card from second hand as cheaply as you can. When the line ends or its "
    "next card has gone, play from the top. When a defender shows out, take any marked finesse. Layouts are "
    "LHO–RHO: x is any card not named, and equals may change places."
)


def summary(question: Question, report: Report) -> Answer:
    textbook = report.textbook()
    told = {each.letter: tell(report.study, each.line, each.aim) for each in report.lines}
    lines = report.lines
    if textbook and textbook.displaced and textbook.displaced.letter not in told:
        lines.append(textbook.displaced)
    return Answer(
        title=str(report.holding),
        headline=_headline(report, told),
        understood=_understood(report),
        pictures=[lies.picture(report, lines)],
        sections=[
            *(_target(report, target, told) for target in report.chances),
            _matchpoints(report, told),
            *_unsolved(report),
            *([_against_the_book(report, textbook)] if textbook else []),
            *_differences(report, lines),
            *([Section("Reading a line", _READING)] if len(set(lines[0].line.tricks)) > 1 else []),
        ],
        files=overflow(lies.rows(report.study, lines), lies.MOST_ROWS, [each.letter for each in lines]),
        steps=[first_step(each) for each in report.lines if report.holding.missing],
        follow_ups=list(_follow_ups(question, report)),
        data=_data(report, told),
        keywords=f"{written(report.holding.dummy)} {written(report.holding.hand)}",
        partial=bool(report.advice.unsolved or (report.known and not textbook)),
    )


def _headline(report: Report, told: dict[str, Telling]) -> str:
    figures = [f"{counted(target, 'trick')} {percent(chance)}" for target, chance in report.chances.items()]
    if not figures:
        fewest = min(report.tricks)
        aim = "No trick can" if fewest == 1 else f"{fewest} tricks cannot"
        return f"{aim} be made against best defence: 0%."
    if len(figures) > 1:
        return f"The best chances: {', '.join(figures)}."
    ((target, chance),) = report.chances.items()
    opening = told[report.best_for(target).letter].words.partition(". ")[0].rstrip(".")
    return f"{counted(target, 'trick')}: {percent(chance)}. {opening}."


def _understood(report: Report) -> str:
    holding = report.holding
    text = f"Dummy has {written(holding.dummy)} and you have {written(holding.hand)}"
    text += f"; {written(holding.played)} already played" if holding.played else ""
    text += f". Missing: {written(holding.missing) if holding.missing else 'nothing'}. "
    text += f"Known, LHO-RHO: {report.known}." if report.known else "Nothing else is known."
    return f"{text} Entries are ample, and the defenders play their best but never lead the suit."


def _target(report: Report, target: int, told: dict[str, Telling]) -> Section:
    chance, best = report.chances[target], report.best_for(target)
    sentences = [
        _words(report, best, told)
        if target == best.aim
        else f"The same line{' makes sure of it' * (chance == 1)}."
    ]
    if chance < 1:
        sentences.append(lies.when_it_wins(report.study, best.line, target))
    if target == best.aim:
        sentences += _safety_play(report, best, target) or _from_the_top(report, target)
    return Section(f"{counted(target, 'trick')}: {percent(chance)}, line {best.letter}", "\n".join(sentences))


def _words(report: Report, lettered: Lettered, told: dict[str, Telling]) -> str:
    words, as_told = told[lettered.letter]
    if (twin := next(letter for letter in told if told[letter].words == words)) != lettered.letter:
        words = f"Start as in line {twin}."
    if as_told.plan is lettered.line.plan:
        return words
    rest = report.study.worth(lettered.line, lettered.aim) - report.study.worth(as_told, lettered.aim)
    gain = f", which add {_gap(rest, lettered.aim)} against best defence" if rest else ""
    return f"{words} The buttons show further turns{gain}."


def _safety_play(report: Report, safe: Lettered, target: int) -> list[str]:
    """If the line gives up some chance of one more trick."""
    if target + 1 not in report.chances:
        return []
    bold, worth = report.best_for(target + 1), report.study.worth
    gain = worth(safe.line, target) - worth(bold.line, target)
    if not gain or (kept := worth(safe.line, target + 1)) == worth(bold.line, target + 1):
        return []
    return [
        f"A safety play: it gains {_gap(gain, target)} on line {bold.letter}, but makes {target + 1} tricks "
        + (f"only {percent(kept)} of the time." if kept else "on no layout.")
    ]


def _from_the_top(report: Report, target: int) -> list[str]:
    study = report.study
    chance = study.worth(study.following(FROM_THE_TOP, report.best_for(target).line.promise), target)
    return (
        [f"Playing from the top would give {percent(chance)}."] if 0 < chance < report.chances[target] else []
    )


def _matchpoints(report: Report, told: dict[str, Telling]) -> Section:
    best = report.best_for(None)
    heading = f"Matchpoints: {_figure(report.study.worth(best.line, None), None)}, line {best.letter}"
    if None in report.advice.unsolved:
        return Section(
            heading, "The best of the lines found. Time ran out before it was proved the best of all."
        )
    others = [
        f"line {e.letter} {float(report.study.worth(e.line, None)):.3f}" for e in report.lines if e != best
    ]
    words = _words(report, best, told) if best.aim is None else "No line takes more on average."
    return Section(heading, words + (f"\nFor comparison: {listed(others)}." if others else ""))


def _unsolved(report: Report) -> Iterator[Section]:
    if targets := [str(target) for target in report.advice.unsolved if target]:
        yield Section("Not solved", f"Time ran out before the search reached {listed(targets)} tricks.")


def _against_the_book(report: Report, textbook: Textbook) -> Section:
    usual, here = textbook.advice.best, report.advice.best
    figures = [f"{percent(usual[t])} for {counted(t, 'trick')}" for t in report.tricks if usual[t] != here[t]]
    text = f"With nothing known, the best is {listed(figures)}. " if figures else ""
    if textbook.displaced:
        text += _book_line(report, textbook, textbook.displaced)
    else:
        text += "What is known gives no reason to change the play."
    return Section("What the known cards change", text)


def _book_line(report: Report, textbook: Textbook, book: Lettered) -> str:
    aim = f"for {counted(book.aim, 'trick')}" if book.aim else "at matchpoints"
    is_told = any(each.letter == book.letter for each in report.lines)
    words = "." if is_told else f": {tell(textbook.study, book.line, book.aim).words}"
    worth = report.study.worth(book.line, book.aim)
    gap, better = _gap(report.advice.best[book.aim] - worth, book.aim), report.best_for(book.aim).letter
    return (
        f"The usual play {aim} is line {book.letter}{words}\n"
        f"Here that gives {_figure(worth, book.aim)}, {gap} less than line {better}."
    )


def _differences(report: Report, lines: Sequence[Lettered]) -> Iterator[Section]:
    if rows := lies.rows(report.study, lines, differing=True):
        table = layout_table(likeliest(rows, MOST_DIFFERENCES), [each.letter for each in lines])
        yield Section("Tricks where the lines differ", table=table)


def _figure(worth: Fraction, target: Target) -> str:
    return percent(worth) if target else f"{float(worth):.3f} tricks on average"


def _gap(difference: Fraction, target: Target) -> str:
    if target:
        return f"{points(difference, 2).lstrip('+')} points" if difference >= 0.0001 else "under 0.01 points"
    return f"{float(difference):.3f} tricks" if difference >= 0.001 else "under 0.001 tricks"


def _follow_ups(question: Question, report: Report) -> Iterator[FollowUp]:
    question = question.but(step=None)
    if "tricks" in question.options:
        yield FollowUp("targets", "Every target", question.but(tricks=None))
    yield FollowUp("known", "Count the other suits", question, [known_blank(report.known)])


def _data(report: Report, told: dict[str, Telling]) -> dict[str, Any]:
    def line(target: Target) -> dict[str, Any]:
        best = report.best_for(target)
        words, as_told = told[best.letter]
        return {"letter": best.letter, "line": words, "complete": as_told.plan is best.line.plan}

    def for_tricks(target: int) -> dict[str, Any]:
        wins, losses = lies.wins_and_losses(report.study, report.best_for(target).line, target)
        return {**line(target), "exact": exact(solved[target]), "wins": wins, "loses": losses}

    solved = {target: chance for target, chance in report.advice.best.items() if target}
    average = report.study.worth(report.best_for(None).line, None)
    letters = [each.letter for each in report.lines]
    return {
        "at_least": {str(target): float(chance) for target, chance in solved.items()},
        "lines": {str(target): for_tricks(target) for target, chance in solved.items() if chance},
        "most_tricks": {**line(None), "average": float(average), "proved": None in report.advice.best},
        "layouts": [
            {
                "lho": lho,
                "rho": rho,
                "chance": float(chance),
                "tricks": dict(zip(letters, tricks, strict=True)),
            }
            for lho, rho, chance, tricks in lies.rows(report.study, report.lines)
        ],
        "unsolved": [target for target in report.advice.unsolved if target],
    }
