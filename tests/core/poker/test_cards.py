import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.poker.cards import DECK, parse_cards, require_distinct, shown, written


@pytest.mark.parametrize(
    "text",
    [
        "AhTs",
        "ah ts",
        "AH10S",
        "A♥ T♠",
        "A ♥  10 ♠",
        "♥A ♠10",
        "♥A♠T",
        "[Ah Ts]",
        "Ah,Ts.",
        "Ah–Ts",
        "`Ah`\u2003`Ts`",
        "['Ah', 'Ts']",
        "A♥\ufe0f10♠\ufe0f",
        "A:hearts: T:spades:",
    ],
)
def test_cards_are_read_however_they_are_typed(text):
    assert written(parse_cards(text)) == "AhTs"


def test_a_leading_suit_covers_the_ranks_after_it():
    assert written(parse_cards("♥AK10 ♣2")) == "AhKhTh2c"


@pytest.mark.parametrize(
    ("text", "culprit"),
    [("Ah Kx", "“Kx”"), ("AKs", "“AKs”"), ("(Ah 1h)", "“1h”"), ("AhK", "“K”"), ("Ah 7♥ 7h", "7♥.*twice")],
)
def test_a_bad_card_is_refused_by_name(text, culprit):
    with pytest.raises(InputError, match=culprit):
        parse_cards(text)


def test_a_card_in_two_places_is_refused_with_both():
    with pytest.raises(InputError, match="7♥ is in both your hand and the board"):
        require_distinct({"your hand": parse_cards("Ah7h"), "the board": parse_cards("2c7h9d")})


@given(st.lists(st.sampled_from(DECK), unique=True).map(tuple))
def test_cards_read_back_as_written_or_shown(cards):
    assert parse_cards(written(cards)) == parse_cards(shown(cards)) == cards


@given(st.text() | st.lists(st.sampled_from([*"AKt92hsx♥♣ ,[]\x85ſK", "10", ":clubs:"])).map("".join))
def test_any_text_is_distinct_cards_or_a_refusal_with_a_culprit(text):
    try:
        cards = parse_cards(text)
    except InputError as refusal:
        assert "“”" not in str(refusal)
    else:
        assert len(set(cards) & set(DECK)) == len(cards)
