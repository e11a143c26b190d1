"""/finesse: finesse or drop, and where each missing honour lies."""

from collections.abc import Iterator
from fractions import Fraction

from bot.answers.job import Job
from bot.answers.layouts import Row, known_blank, layout_table, likeliest, overflow
from bot.answers.wording import listed, percent, points
from bot.pictures.bars import Bar, bar_chart
from bot.pictures.canvas import BLUE, MUTED, ORANGE
from bot.question import Answer, Blank, FollowUp, Picture, Question, Section
from core.bridge.finesse import DEFENDERS, LHO, Evidence, Guess, parse_evidence
from core.bridge.holding import ACE, QUEEN, Rank, rank_name, written
from core.bridge.vacant import parse_known

MOST_ROWS = 16

_LOWEST_FIRST = (
    "A defender plays from their lowest cards, at random among equals. An honour marked ! won the trick or "
    "covered, and denies no lower card."
)


def answer(job: Job, *, missing: str, lho: str = "", rho: str = "", known: str = "") -> Answer:
    evidence = parse_evidence(missing, lho, rho, parse_known(known))
    layouts = sorted(evidence.layouts.items(), key=lambda item: (-len(item[0][LHO]), -item[1]))
    rows = [Row(written(left), written(right), chance) for (left, right), chance in layouts]
    shown = likeliest(rows, MOST_ROWS)
    return Answer(
        title=f"Missing {written(evidence.missing)}",
        headline=_verdict(evidence),
        understood=_understood(evidence),
        pictures=[_chart(evidence, shown)],
        sections=[
            Section("Layouts still possible", _swapped_equals(evidence), layout_table(shown)),
            *_guesses_to_come(evidence),
            *_restricted_choice(evidence),
            *_rule_of_thumb(evidence),
            *_assumption(evidence),
        ],
        files=overflow(rows, MOST_ROWS),
        follow_ups=list(_follow_ups(job.question, evidence)),
        data={
            "lho": {written([card]): float(evidence.lho_holds(card)) for card in evidence.outstanding},
            "layouts": [{"lho": row.lho, "rho": row.rho, "chance": float(row.chance)} for row in rows],
            "guesses": [
                {
                    "through": DEFENDERS[g.through],
                    "round": g.round,
                    "finesse": float(g.finesse),
                    "drop": float(g.drop),
                }
                for g in _guesses(evidence)
            ],
        },
        keywords=written(evidence.missing),
    )


def _guesses(evidence: Evidence) -> list[Guess]:
    """There is a plain choice of finesse or drop only against a lone honour that can be caught."""
    match evidence.outstanding:
        case [honour] if honour != ACE and 0 < evidence.lho_holds(honour) < 1:
            return evidence.guesses(honour)
    return []


def _is_now(guess: Guess, evidence: Evidence) -> bool:
    return len(evidence.plays[guess.through].cards) == guess.round


def _verdict(evidence: Evidence) -> str:
    honours = evidence.outstanding
    if not honours:
        return "No honour is outstanding, so there is nothing to finesse against."
    if guesses := _guesses(evidence):
        guess = max(guesses, key=lambda guess: guess.finesse - guess.drop)
        choice = _choice(guess, honours[0], guesses)
        return (
            choice[0].upper() + choice[1:]
            if _is_now(guess, evidence)
            else f"If both keep following low, {choice}"
        )
    runs = dict.fromkeys(tuple(card for card in honours if card in evidence.equals(h)) for h in honours)
    places = " ".join(_place(evidence, run) for run in runs)
    if len(honours) == 1 and honours != [ACE] and 0 < evidence.lho_holds(honours[0]) < 1:
        return f"Play from the top: the {rank_name(honours[0])} will fall or be marked. {places}"
    return places


def _choice(guess: Guess, honour: Rank, guesses: list[Guess]) -> str:
    name, through = rank_name(honour), DEFENDERS[guess.through]
    finesse, drop, margin = percent(guess.finesse), percent(guess.drop), _margin(guess.finesse - guess.drop)
    if guess.finesse == guess.drop:
        return (
            f"it is a toss-up: finessing {through} for the {name} and playing for the drop are each {drop}."
        )
    if guess.finesse < guess.drop:
        return f"play for the {name} to drop: {drop} against {finesse} for the finesse, {margin}."
    two_way = sum(each.finesse == guess.finesse for each in guesses) > 1
    way = "either opponent" if two_way else through
    return f"finesse {way} for the {name}: {finesse} against {drop} for the drop, {margin}."


def _margin(difference: Fraction) -> str:
    return f"a margin of {points(abs(difference)).lstrip('+')} points"


def _place(evidence: Evidence, equals: tuple[Rank, ...]) -> str:
    names = listed([rank_name(card) for card in equals])
    with_lho = evidence.lho_holds(equals[0])
    likelier, chance = DEFENDERS[with_lho < Fraction(1, 2)], max(with_lho, 1 - with_lho)
    if chance == 1:
        return f"The {names} {'is' if len(equals) == 1 else 'are'} marked with {likelier}."
    subject = f"The {names} {'is' if len(equals) == 1 else 'are each'}"
    if chance == Fraction(1, 2):
        return f"{subject} an even guess, 50% either side."
    return f"{subject} with {likelier} {percent(chance)} of the time ({_margin(2 * chance - 1)})."


def _understood(evidence: Evidence) -> str:
    plays = []
    for defender, each in zip(DEFENDERS, evidence.plays, strict=True):
        deeds = [f"played {str(each).rstrip('-')}"] * bool(each.cards) + ["shown out"] * each.showed_out
        plays.append(f"{defender} has {listed(deeds) or 'not played'}")
    so_far = "; ".join(plays) if any(map(str, evidence.plays)) else "The suit has not been played"
    known = f"Known in other suits, LHO-RHO: {evidence.known}" if evidence.known else "Nothing else is known"
    return f"{so_far}. {known}."


def _swapped_equals(evidence: Evidence) -> str:
    runs = dict.fromkeys(evidence.equals(honour) for honour in evidence.outstanding)
    unplayed = [[card for card in run if card in evidence.outstanding] for run in runs]
    equals = [written(cards) for cards in unplayed if len(cards) > 1]
    return f"A row counts every way to swap equals ({', '.join(equals)})." if equals else ""


def _chart(evidence: Evidence, rows: list[Row]) -> Picture:
    honour = next(iter(evidence.outstanding), None)
    lone = honour and sum(card in evidence.outstanding for card in evidence.equals(honour)) == 1
    symbol = written([honour]) if honour and lone else "?"
    bars = [
        Bar(
            f"{row.lho} | {row.rho}".replace("-", "void") if row.rho else row.lho,
            float(row.chance),
            percent(row.chance),
            MUTED if not row.rho else ORANGE if symbol in row.rho else BLUE,
        )
        for row in rows
    ]
    keys = []
    if honour and lone:
        with_lho, name = evidence.lho_holds(honour), rank_name(honour).capitalize()
        keys = [(f"{name} with LHO {percent(with_lho)}", BLUE), (f"With RHO {percent(1 - with_lho)}", ORANGE)]
    png = bar_chart(
        f"How {written(evidence.missing)} may lie", "LHO | RHO, with the cards already played", bars, keys
    )
    alt = "Layouts, LHO then RHO: " + ", ".join(f"{bar.label} {bar.figure}" for bar in bars)
    return Picture("finesse", png, alt)


def _guesses_to_come(evidence: Evidence) -> Iterator[Section]:
    guesses = _guesses(evidence)
    if guesses and not _is_now(guesses[0], evidence):
        honour = evidence.outstanding[0]
        ways = [
            f"Through {DEFENDERS[through]}: finesse {percent(finesse)}, drop {percent(drop)}."
            for through, _, finesse, drop in guesses
        ]
        when = f"The choice comes on round {guesses[0].round}, once second hand has followed low."
        yield Section("As things stand", "\n".join([f"{_place(evidence, (honour,))} {when}", *ways]))


def _restricted_choice(evidence: Evidence) -> Iterator[Section]:
    for defender, plays in zip(DEFENDERS, evidence.plays, strict=True):
        for card in plays.cards:
            others = [each for each in evidence.outstanding if each in evidence.equals(card)]
            if others and 0 < evidence.lho_holds(others[0]) < 1:
                played, rest = rank_name(card), listed([rank_name(each) for each in others], "or")
                yield Section(
                    "Restricted choice",
                    f"Holding the {rest} as well, {defender} might have played that instead of the {played}, "
                    "so the layouts that left no choice count for more.",
                )
                return


def _rule_of_thumb(evidence: Evidence) -> Iterator[Section]:
    if (
        not evidence.outstanding
        or not 0 < (exact := evidence.lho_holds(honour := evidence.outstanding[0])) < 1
    ):
        return
    lho, rho = (len(plays.cards) for plays in evidence.plays)
    places = [
        (v.lho - lho, v.rho - rho) for v in evidence.known.alternatives() if v.lho >= lho and v.rho >= rho
    ]
    rule = evidence.known.layout_chance(lho + 1, rho) / evidence.known.layout_chance(lho, rho)
    error = "which is exact here" if rule == exact else f"an error of {points(rule - exact)} points here"
    counts = listed([f"{left} to {right}" for left, right in places], "or")
    text = (
        f"Less the cards known and played, the vacant places are {counts}, LHO to RHO. They put the "
        f"{rank_name(honour)} with LHO {percent(rule)} of the time, {error}."
    )
    yield Section("Vacant places", text + _eight_ever(evidence))


def _eight_ever(evidence: Evidence) -> str:
    guesses = _guesses(evidence)
    honours = [card for run in evidence.groups[1:] for card in run]
    if honours != [QUEEN] or len(evidence.missing) not in (4, 5) or not guesses:
        return ""
    gain = max(guess.finesse - guess.drop for guess in guesses)
    advice, right = ("finesse", gain >= 0) if len(evidence.missing) == 5 else ("drop", gain <= 0)
    return f" “Eight ever, nine never” chooses the {advice}, and is {'right' if right else 'wrong'} here."


def _assumption(evidence: Evidence) -> Iterator[Section]:
    if not any(plays.cards for plays in evidence.plays):
        return
    yield Section("Assumption", _LOWEST_FIRST + _other_reading(evidence))


def _other_reading(evidence: Evidence) -> str:
    if not evidence.outstanding or not (names := [rank_name(card) for card in evidence.denials]):
        return ""
    other = evidence.all_marked()
    false = "was a false card" if len(names) == 1 else "were false cards"
    supposing = f" If the {listed(names)} won, covered or {false}"
    if other.layouts == evidence.layouts:
        return f"{supposing}, the odds here are the same."
    chances = [f"the {rank_name(card)} {percent(other.lho_holds(card))}" for card in other.outstanding]
    return f"{supposing}, LHO has {listed(chances)} of the time."


def _follow_ups(question: Question, evidence: Evidence) -> Iterator[FollowUp]:
    if evidence.outstanding and (other := evidence.all_marked()).layouts != evidence.layouts:
        lho, rho = map(str, other.plays)
        yield FollowUp(
            "marked",
            f"If the {rank_name(evidence.denials[0])} won or covered",
            question.but(lho=lho, rho=rho),
        )
    so_far = [
        Blank(
            defender.lower(), f"All that {defender} has played in the suit", "xx", str(plays), required=False
        )
        for defender, plays in zip(DEFENDERS, evidence.plays, strict=True)
    ]
    if evidence.outstanding:
        yield FollowUp("play-on", "Play on", question, so_far)
    yield FollowUp("known", "Count the other suits", question, [known_blank(evidence.known)])
    ours = [
        Blank("dummy", "Dummy's cards in the suit", "AJ9"),
        Blank("hand", "Your cards in the suit", "Kxx"),
    ]
    yield FollowUp(
        "suit", "The best line from the start", Question.of("suit", known=str(evidence.known)), ours
    )
