from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError, KibitzError, LimitError
from core.games.scores import parse_scores, parse_versus


def numbers(plain):
    return tuple(map(Fraction, plain.split()))


@pytest.mark.parametrize(
    ("text", "plain", "unit"),
    [
        ("12 -3 0", "12 -3 0", ""),
        ("12,-3,0,7", "12 -3 0 7", ""),
        ("420,450,620", "420 450 620", ""),
        ("+12;\t−3 ;;0\r\n+ 7,", "12 -3 0 7", ""),
        ("[1.5, .5, -2.]", "1.5 0.5 -2", ""),
        ("(1,2,3)", "1 2 3", ""),
        ("1 (-2) 3", "1 -2 3", ""),
        ("(1;2;3)", "1 2 3", ""),
        ("(300 €) 20 € ( 4,50 € )", "-300 20 -4.5", "€"),
        ("1,2,3\n4,5,6", "1 2 3 4 5 6", ""),
        ("1.5,2.5 3.5,4.5", "1.5 2.5 3.5 4.5", ""),
        ("54.2%,48.1%,61%", "54.2 48.1 61", "%"),
        ("54,2%,48,1%,61%", "54.2 48.1 61", "%"),
        ("54,2 % 48,1 % 61 %", "54.2 48.1 61", "%"),
        ("54,2;48,1;61", "54.2 48.1 61", ""),
        ("54,2, 48,1, 61,0", "54.2 48.1 61", ""),
        ("+1,5,-2,5,+3", "1.5 -2.5 3", ""),
        ("0,250 1,250 2", "0.25 1.25 2", ""),
        ("1,250 -300 2,100.50", "1250 -300 2100.5", ""),
        ("1,250, -300, 2,100", "1250 -300 2100", ""),
        ("$1,250,-$300,$-5", "1250 -300 -5", "$"),
        ("$ 1,250  ($300.50)  -$ 2.5k", "1250 -300.5 -2500", "$"),
        ('"1,250","300","-4"', "1250 300 -4", ""),
        ("1.250,50 € -300,25 € 1.100 €", "1250.5 -300.25 1100", "€"),
        ("1\u202f250,50 -3 4", "1250.5 -3 4", ""),
        ("1 250; -300; 2 100,5", "1250 -300 2100.5", ""),
        ("12\u00a0300\u00a0450", "12 300 450", ""),
        ("1 2 3; 4 5 6", "1 2 3 4 5 6", ""),
        ("30bb -12 BB 4", "30 -12 4", "bb"),
        ("+5 IMPs, -1 imp, 0", "5 -1 0", "IMPs"),
        ("7½ ½ 4", "7.5 0.5 4", ""),
    ],
)
def test_a_list_is_read_as_it_was_pasted(text, plain, unit):
    scores = parse_scores(text)
    assert (scores.values, scores.unit) == (numbers(plain), unit)


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("1, 2,3, 4", "2,3"),
        ("120, 340,250, 90", "340,250"),
        ("1,2,3 4,5", "4,5"),
        ("420,-50,620 110", "-50,620"),
        ("1,5 2.5 3", "2.5"),
        ("1,250 3,5 2", "1,250"),
        ("1.250 3,5 2", "1.250"),
        ("1.250€ 300€ 45€", "1.250€"),
        ("1.250.000 2.500 3", "2.500"),
        ("1,000,2,500", "1,000"),
        ("1 000 2 500", "000"),
        ("1 250; 2 300", "1 250"),
        ("12 - 3 - 5", "-"),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused_with_the_cause(text, culprit):
    with pytest.raises(InputError, match="ambiguous") as refusal:
        parse_scores(text)
    assert culprit in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("1 two 3", InputError, "two"),
        ("1 2-3 4", InputError, "2-3"),
        ("1 --2 4", InputError, "--2"),
        ("1 2.3.4 5", InputError, "2.3.4"),
        ("(1,2,3) (4,5,6)", InputError, "not a score"),
        ("1 (+2) 3", InputError, "2"),
        ("(" + "1" * 5000, InputError, "not a score"),
        ("1 nan 3", InputError, "nan"),
        ("$1 2€ 3", InputError, "mixes"),
        (" ; , ", InputError, "no numbers"),
        ("1 2 1e9999999", LimitError, "exponent"),
        ("1 2 " + "9" * 21, LimitError, "20 characters"),
        ("1 " * 1001, LimitError, "1,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_is_refused_by_name(text, error, cause):
    with pytest.raises(error, match=cause):
        parse_scores(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [("50,5", "50.5"), ("50,5 %", "50.5"), ("1,250", "1250"), ("1,000,000", "1000000"), ("5,1,2", "5 1 2")],
)
def test_versus_is_one_number_or_a_list(text, plain):
    assert parse_versus(text).values == numbers(plain)


@given(
    st.lists(st.integers(-(10**8), 10**8), min_size=3, max_size=8),
    st.sampled_from([" ", ", ", ";", "; ", "\t", "\r\n"]),
    st.sampled_from(["{:.2f}", "{:+,.2f}", "${:,.2f}", "{:,.2f} €", "{:.2f}%"]),
    st.sampled_from([",.-", ".,−"]),
)
def test_a_spreadsheet_in_any_country_reads_back(cents, gap, cell, marks):
    text = gap.join(cell.format(value / 100).translate(str.maketrans(",.-", marks)) for value in cents)
    assert parse_scores(text).values == tuple(Fraction(value, 100) for value in cents)


@given(st.text() | st.lists(st.sampled_from([*"0125,,. ;-+$€%()k½'", "250", ", "])).map("".join))
@pytest.mark.parametrize("parse", [parse_scores, parse_versus])
def test_any_text_gives_scores_or_a_refusal(parse, text):
    try:
        assert parse(text).values
    except KibitzError as refusal:
        assert "“”" not in str(refusal)
