"""/split: how the missing cards of a suit divide."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from bot.answers.job import Job
from bot.answers.wording import counted, exact, listed, one_in, percent, points
from bot.pictures.bars import Bar, bar_chart
from bot.pictures.canvas import BLUE, INK, ORANGE
from bot.question import Answer, FollowUp, Picture, Question, Section, Table
from core.bridge.split import NOT_PLAYED, Breaks, breaks, either_way, lho_holds_card, split_chance
from core.bridge.vacant import HAND, Division, Known, VacantPlaces, parse_division, parse_known
from core.errors import InputError

_SIGNIFICANT = (
    "Count a card as known only if it had to be played, places other cards or completes the count of a "
    "suit. Idle discards and follows do not count."
)


def answer(
    job: Job, *, missing: int, known: str = "", split: str = "", followed: str = "", working: bool = False
) -> Answer:
    placed = parse_known(known)
    follows = parse_division(followed) if followed else NOT_PLAYED
    chances = breaks(missing, placed, follows)
    chosen = _chosen(split, missing) if split else None
    focus = chosen or max(chances, key=chances.__getitem__)
    textbook = breaks(missing)
    informed = chances != textbook
    return Answer(
        title=f"{counted(missing, 'card')} missing",
        headline=_headline(chances, chosen),
        understood=_understood(placed, follows),
        pictures=[_chart(missing, chances, textbook if informed else None, chosen, placed)],
        sections=[
            *_tables(chances, textbook if informed else None),
            _rule_of_thumb(chances, textbook, focus),
            _finesse(placed, follows),
            *(_working(focus, placed, follows, chances[focus]) if working else ()),
        ],
        follow_ups=list(_follow_ups(job.question, chances, follows, working)),
        data=_data(chances, placed, chosen),
    )


def _chosen(split: str, missing: int) -> Division:
    division = parse_division(split)
    if division.total != missing:
        example = Division(missing // 2, missing - missing // 2)
        raise InputError(f"A {division} split has {division.total} cards, not {missing}. Try {example}.")
    return division


def _headline(chances: Breaks, chosen: Division | None) -> str:
    if chosen:
        chance = chances[chosen]
        lie = f"LHO has {chosen.lho} and RHO {chosen.rho}"
        if not chance:
            return f"{chosen} is impossible here: 0%."
        return f"{lie}: {percent(chance)}" + (f", or {one_in(chance)}." if chance < 0.5 else ".")
    ranked = sorted(either_way(chances).items(), key=lambda item: -item[1])
    figures = [f"{division} ({percent(chance)})" for division, chance in ranked[:2] if chance]
    return f"The likeliest break, either way round, is {', then '.join(figures)}."


def _understood(known: Known, followed: Division) -> str:
    places = [
        f"{vacant.lho} with LHO and {vacant.rho} with RHO"
        + (f" ({percent(weight, 1)})" if weight < 1 else "")
        for vacant, weight in known.alternatives().items()
    ]
    text = f"Known, LHO-RHO: {known}." if known else "Nothing else is known."
    text += f" Vacant places: {listed(places, 'or')}."
    if followed.total:
        text += f" LHO has followed with {counted(followed.lho, 'small card')} and RHO with {followed.rho}."
    return text


def _chart(
    missing: int, chances: Breaks, textbook: Breaks | None, chosen: Division | None, known: Known
) -> Picture:
    bars = [
        Bar(
            str(division),
            float(chance),
            percent(chance),
            ORANGE if division == chosen else BLUE,
            bold=division == chosen,
            mark=float(textbook[division]) if textbook else None,
        )
        for division, chance in chances.items()
    ]
    png = bar_chart(
        f"How {counted(missing, 'missing card')} {'lies' if missing == 1 else 'divide'}",
        f"LHO-RHO, with {known or 'nothing'} known",
        bars,
        [("These cards", BLUE), ("Textbook", INK)] if textbook else (),
    )
    return Picture("split", png, "Divisions, LHO-RHO: " + ", ".join(f"{b.label} {b.figure}" for b in bars))


def _tables(chances: Breaks, textbook: Breaks | None) -> Iterator[Section]:
    either = either_way(chances)
    if textbook is None:
        rows = [(str(d), percent(chance), percent(chances[d])) for d, chance in either.items()]
        yield Section("Every division", table=Table(("Break", "Either way", "One way"), rows))
        return
    for heading, here, book in (
        ("LHO-RHO", chances, textbook),
        ("Either way round", either, either_way(textbook)),
    ):
        rows = [(str(d), percent(chance), percent(book[d])) for d, chance in here.items()]
        yield Section(heading, table=Table(("Break", "Here", "Textbook"), rows))


def _rule_of_thumb(chances: Breaks, textbook: Breaks, focus: Division) -> Section:
    if chances == textbook:
        return Section(
            "Rule of thumb",
            "An odd number of cards usually breaks as evenly as it can; an even number above two usually "
            "does not. With nothing known, these are the textbook figures exactly.",
        )
    error = points(textbook[focus] - chances[focus])
    return Section(
        "Rule of thumb",
        f"The textbook gives {percent(textbook[focus])} for {focus} that way round. Here it is "
        f"{percent(chances[focus])}, so the book's error is {error} points.",
    )


def _finesse(known: Known, followed: Division) -> Section:
    with_lho = lho_holds_card(known)
    basis = "By the vacant places alone, a" if followed.total else "A"
    return Section(
        "Against a finesse",
        f"{basis} given card is with LHO {percent(with_lho)} of the time and with RHO "
        f"{percent(1 - with_lho)}. {_SIGNIFICANT}",
    )


def _working(division: Division, known: Known, followed: Division, chance: Fraction) -> Iterator[Section]:
    alternatives = known.alternatives()
    for vacant, weight in alternatives.items():
        share = f", in the {percent(weight, 1)} of deals with these cards known" if weight < 1 else ""
        yield _pencil(division, vacant, f"Working for {division}{share}")
    before = split_chance(division, known)
    if len(alternatives) > 1:
        yield Section("Together", f"Each result times its share of the deals, added up: {percent(before)}.")
    if chance and chance != before:
        yield Section(
            "After the follows",
            f"The divisions still possible make up {percent(before / chance)} of all, and "
            f"{percent(before)} ÷ {percent(before / chance)} = {percent(chance)}.",
        )
    elif before and not chance:
        yield Section("After the follows", f"Following {followed} rules {division} out.")


def _pencil(division: Division, vacant: VacantPlaces, heading: str) -> Section:
    left, right = vacant.lho - division.lho, vacant.rho - division.rho
    if min(left, right) < 0:
        return Section(heading, f"Vacant places of {vacant.lho} and {vacant.rho} leave no room for it: 0%.")
    box = [
        ("Known", HAND - vacant.lho, HAND - vacant.rho, 2 * HAND - vacant.total),
        ("Split", *division, division.total),
        ("Remainder", left, right, left + right),
    ]
    sums = (vacant.lho, vacant.rho, division.total, left + right)
    cells = (*division, left, right, vacant.total)
    above, below = ("·".join(f"{n}!" for n in numbers) for numbers in (sums, cells))
    chance = split_chance(division, Known(((Division(HAND - vacant.lho, HAND - vacant.rho),),)))
    return Section(
        heading,
        "Fill the box so that each column adds to 13. From its lower two rows, put the factorials of the "
        "column and row sums over those of the four cells and their total:\n"
        f"{above} / ({below}) = {percent(chance)}",
        Table(("", "LHO", "RHO", "Sum"), [[str(cell) for cell in row] for row in box]),
    )


def _follow_ups(question: Question, chances: Breaks, followed: Division, working: bool) -> Iterator[FollowUp]:
    if not working:
        yield FollowUp("working", "Show the working", question.but(working=True))
    again = Division(followed.lho + 1, followed.rho + 1)
    left_open = [d for d, chance in chances.items() if chance and d.lho >= again.lho and d.rho >= again.rho]
    if len(left_open) > 1:
        label = "Both follow again" if followed.total else "Both follow once"
        yield FollowUp("follow", label, question.but(followed=str(again)))


def _data(chances: Breaks, known: Known, chosen: Division | None) -> dict[str, Any]:
    return {
        "breaks": {str(division): float(chance) for division, chance in chances.items()},
        "either": {str(division): float(chance) for division, chance in either_way(chances).items()},
        "lho_holds_card": float(lho_holds_card(known)),
        **({"chance": float(chances[chosen]), "exact": exact(chances[chosen])} if chosen else {}),
    }
