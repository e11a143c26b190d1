"""What each site does in its own way. Every figure is worked out by hand from the history above it."""

import re
from decimal import Decimal

import pytest

from core.errors import InputError, LimitError
from core.poker.cards import written
from core.poker.formats import OtherGameError, split_hands
from core.poker.formats.money import read_money
from core.poker.replay.hand import Move
from core.poker.replay.pots import final_chips, nets, rake
from tests.core.poker.formats.examples import HISTORIES, STARS, read, stars

TABLE = {"Small": 100, "Big": 100, "Late": 100}
BLINDS = "Small: posts small blind 1; Big: posts big blind 2"
ALL_IN = (
    f"{BLINDS}; Late: folds; Small: raises 98 to 100; Big: calls 98; Small: shows [Ah Ad]; Big: shows [Kh Kd]"
)


def settled(text):
    hand = read(text)
    assert hand.warnings == ()
    return nets(hand)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1,250.50", "1250.50"),
        ("1.250,50", "1250.50"),
        ("3.000", "3000"),
        ("1 250", "1250"),
        ("0,35", "0.35"),
        ("0.125", "0.125"),
        ("1,00,000", "100000"),
        ("82.4", "82.4"),
    ],
)
def test_amounts_as_sites_print_them(text, amount):
    assert read_money(text) == Decimal(amount)


@pytest.mark.parametrize("text", ["1.2.3", "1" * 21, "1" * 16])
def test_a_broken_or_huge_amount_is_refused(text):
    with pytest.raises((InputError, LimitError)):
        read_money(text)


@pytest.mark.parametrize(
    "post", ["Late: posts small & big blinds 3", "Late: posts small blind 1; Late: posts big blind 2"]
)
def test_a_missed_small_blind_is_dead(post):
    play = f"{BLINDS}; {post}; Late: checks; Small: folds; Big: raises 4 to 6; Late: folds;"
    play += "Big collected 6 from pot"
    assert settled(stars(TABLE, play)) == {"Small": -1, "Big": 4, "Late": -3}


def test_at_partypoker_a_second_small_blind_is_live():
    text = HISTORIES["partypoker.txt"].replace(
        "** Dealing down", "Button posts small blind [$1 USD].\n** Dealing down"
    )
    assert settled(text.replace("raises [$6 USD]", "raises [$5 USD]"))["Button"] == -100


def test_partypokers_other_clients():
    text = HISTORIES["partypoker.txt"]
    other = re.sub(r"Seat ([0-9]):", r"seat\1:", text).replace("raises [", "raises[ ")
    assert read(other.replace("Short posts", "Seat5 is sitting outShort posts")) == read(text)


def test_a_partypoker_cash_out_is_not_the_pot():
    paid = "Hero Cashed out  balance $60, bet $100, collected $60, net -$40"
    text = HISTORIES["partypoker_new.txt"].replace(
        "Hero balance $227, bet $100, collected $227, net +$127", paid
    )
    assert settled(text) == {"Hero": 127, "Short": -30, "Button": -100}


def test_winamax_may_put_both_missed_blinds_in_the_small_one():
    posts = "Button posts small blind 3€ out of position\nButton posts big blind 0€ out of position\nDealt to"
    hand = read(HISTORIES["winamax.txt"].replace("Dealt to", posts).split("*** PRE")[0])
    assert [(a.move, a.amount) for a in hand.actions[2:]] == [(Move.DEAD_BLIND, 1), (Move.BIG_BLIND, 2)]


def test_repeated_straddles_are_totals():
    play = f"{BLINDS}; Late: straddle 4; Late: straddle 8; Small: calls 7; Big: folds; Late: raises 8 to 16"
    assert settled(stars(TABLE, f"{play}; Small: folds; Late collected 18 from pot"))["Late"] == 10


def test_the_full_blind_is_to_call_when_the_big_blind_is_short():
    play = "Small: posts small blind 1; Big: posts big blind 1 and is all-in; Late: calls 2; Small: calls 1"
    hand = read(stars(TABLE | {"Big": 1}, play))
    assert (hand.big_blind, hand.warnings) == (2, ())


def test_a_walk_may_be_paid_with_the_uncalled_half_of_the_blind():
    play = f"{BLINDS}; Late: folds; Small: folds; Big collected 3 from pot; Total pot 3 | Rake 0"
    assert settled(stars(TABLE, play)) == {"Small": -1, "Big": 1, "Late": 0}


def test_a_lone_blind_wins_nothing():
    play = "Big: posts big blind 2; Late: folds; Small: folds; Total pot 0 | Rake 0"
    assert settled(stars(TABLE, play)) == {"Big": 0, "Late": 0, "Small": 0}


def test_reaching_the_cap_is_going_all_in():
    play = f"{BLINDS}; Late: raises 38 to 40 and has reached the 40 cap"
    assert read(stars(TABLE, play)).actions[-1].all_in


def test_later_runs_share_the_cards_dealt_before_them():
    play = (
        f"{ALL_IN}; *** FLOP *** [2c 7d 9s]; *** FIRST TURN *** [2c 7d 9s] [3c];"
        "*** FIRST RIVER *** [2c 7d 9s 3c] [4d]; *** SECOND TURN *** [2c 7d 9s] [Ks];"
        "*** SECOND RIVER *** [2c 7d 9s Ks] [5d]; Small collected 100 from pot; Big collected 100 from pot;"
        "FIRST Board [2c 7d 9s 3c 4d]; SECOND Board [Ks 5d]"
    )
    assert [written(board) for board in read(stars(TABLE, play)).boards] == ["2c7d9s3c4d", "2c7d9sKs5d"]
    assert settled(stars(TABLE, play)) == {"Small": 0, "Big": 0, "Late": 0}


@pytest.mark.parametrize("recap", ["; Seat 1: Small showed [Ah Ad] and won (197) (pot not awarded)", ""])
def test_a_cash_out_is_set_aside(recap):
    play = (
        f"{ALL_IN}; Small cashed out the hand for 160; Total pot 200 | Rake 3; Board [2c 7d 9s 3c 4d]{recap}"
    )
    assert settled(stars(TABLE, play)) == {"Small": 97, "Big": -100, "Late": 0}
    assert "cashed out" in read(stars(TABLE, play)).notes[0]


def test_money_from_the_house_is_in_the_pot():
    play = f"Cash Drop to Pot : total 10; {BLINDS}; Late: folds; Small: folds; Big collected 11 from pot"
    hand = read(stars(TABLE, f"{play}; Total pot 12 | Rake 1"))
    assert (final_chips(hand).total, rake(hand), nets(hand)["Big"], hand.warnings) == (12, 1, 10, ())


def test_a_player_in_no_seat_may_still_play():
    hand = read(HISTORIES["partypoker.txt"].replace("Seat 3: Short ( $30 USD )\n", ""))
    assert (hand.names, hand.player("Short").stack, nets(hand)["Short"]) == (
        ["Hero", "Short", "Button"],
        None,
        -30,
    )


def test_a_fold_that_the_site_leaves_out_is_supplied():
    play = f"{BLINDS}; Late: raises 4 to 6; Small: leaves the table; Big: folds; Late collected 5 from pot"
    assert final_chips(read(stars(TABLE, play))).folded == {"Small", "Big"}


def test_blinds_that_are_not_posted_come_from_the_heading():
    text = HISTORIES["partypoker.txt"]
    unposted = text.replace(
        "Hero posts small blind [$1 USD].\nShort posts big blind [$2 USD].", "Blinds(1/2)"
    )
    assert read(unposted).actions == read(text).actions


def test_old_ignition_files_deal_to_the_table():
    bet = "Small Blind [ME] : Bets"
    text = HISTORIES["bovada_old.txt"]
    assert read(text.replace(bet, f"Card dealt to table [Qh 7h 2c]\n{bet}")) == read(text)


def test_888_in_another_locale():
    text = HISTORIES["888.txt"].replace("Ah", "Eh").replace("Qs, Qd", "Ds, Dd")
    for amount in (200, 100, 170, 140, 30, 28, 24, 20, 19, 10, 87, 50, 6, 2, 1):
        text = text.replace(f"${amount}", f"{amount}.000 $")
    assert settled(text) == {"Hero": 127_000, "Short": -30_000, "Button": -100_000}
    assert [written(player.cards) for player in read(text).players] == ["AhKh", "9d9c", "QsQd"]


def test_tournament_chips_have_no_currency():
    assert read(HISTORIES["888.txt"]).currency == "$"
    assert read(HISTORIES["888.txt"].replace("Table Example", "Tournament #5 $1 - Table #1")).currency == ""


def test_pokerstars_wording_is_read_under_any_heading_or_none():
    for text in (STARS.replace("PokerStars", "Homegrown"), STARS.split("\n", 2)[2]):
        assert settled(text) == {"Hero": 127, "Short": -30, "Button": -100}


def test_an_unknown_site_is_told_which_are_known():
    with pytest.raises(InputError, match="Winamax"):
        split_hands("Seat 1: Hero (10)\nHero posts the small blind of 1\n*** HOLE CARDS ***")


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("Omaha Hi/Lo Pot Limit", "Omaha hi/lo"),
        ("5 Card Omaha Hi/Lo Pot Limit", "Omaha hi/lo"),
        ("PLO8", "Omaha hi/lo"),
        ("6+ Hold'em No Limit", "short deck"),
        ("ShortDeck No Limit", "short deck"),
        ("6 Card Omaha Pot Limit", "six-card Omaha"),
        ("HORSE (Razz Limit,", "razz"),
        ("7 Card Stud Hi/Lo Limit", "stud"),
        ("Triple Draw 2-7 Lowball Limit", "draw poker"),
        ("Courchevel Pot Limit", "Courchevel"),
        ("Badugi Limit", "badugi"),
    ],
)
def test_another_game_is_refused_by_name(game, name):
    with pytest.raises(OtherGameError, match=name):
        read(stars(TABLE, BLINDS, game))


@pytest.mark.parametrize(
    ("game", "understood"),
    [
        ("Tournament #1, $6+$1 USD Hold'em No Limit", "no-limit hold'em"),
        ("Tournament #1, Stud Farm Special Hold'em Limit", "limit hold'em"),
        ("Mixed NLH/PLO (Omaha Pot Limit,", "pot-limit Omaha"),
        ("PLO (8/16)", "pot-limit Omaha"),
        ("PLO-5", "pot-limit five-card Omaha"),
        ("Omaha 6-max Pot Limit", "pot-limit Omaha"),
    ],
)
def test_the_last_game_named_is_the_one_played(game, understood):
    assert read(stars(TABLE, BLINDS, game)).game == understood
