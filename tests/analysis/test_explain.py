import re

import pytest
from hypothesis import Phase, given, settings

import truc
from tests.analysis.games import hasty_views
from tests.table import action, table
from truc import Accept, GiveUp, Rank, Rules, Score, TrucError, analysis, strategy, testing

TWO = "QH JS 9D / AC KD 9H"
FOUR = "8H KC 9S / KD 7C 10S / QS AC JD / JH AD 10C"


def explain(hands, history, seat, **start):
    return analysis.explain(truc.view(table(hands, history, **start), seat))


def why(hands, history, choice, lang="en", names=None, **start):
    view = truc.view(table(hands, history, **start), int(choice[0]))
    return analysis.judge(view, action(choice)).describe(lang, names).replace("\xa0", " ")


def test_the_chance_needed_makes_accepting_as_good_as_giving_up():
    found = explain("QH JS 9D / AC KD 9H", "0 truc", 1, smalls=(1, 2), longs=(3, 4))
    lost, won = [strategy.win_probability(Score(s), 0, 1, Rules()) for s in ((4, 4), (3, 5))]
    assert lost + found.needed * (won - lost) == pytest.approx(found.chances[GiveUp(1)])
    accepted = lost + found.round_chance * (won - lost)
    assert accepted == pytest.approx(found.chances[Accept(1)], abs=1e-3)


def test_a_chance_is_still_needed_where_a_long_game_is_all_but_decided():
    for longs in (0, 90), (90, 0):
        found = explain("QH JS 9D / AC KD 9H", "0 truc", 1, longs=longs, longs_to_win=99)
        assert 0.1 < found.needed < 0.7


def test_a_chance_is_needed_only_by_the_team_that_faces_a_truc():
    needed = [explain(FOUR, "1 truc", seat).needed for seat in range(4)]
    assert needed[0] == needed[2] > 0
    assert needed[1] is needed[3] is explain(FOUR, "1 truc, 0 accept", 0).needed is None


def test_the_chance_of_the_round_counts_a_void_one_as_half():
    found = explain("KH KS KD / 9C 9D 9H", "0 brelan, 1 brelan, 0 KH, 1 9C", 0)
    assert found.round_chance == 1
    found = explain("KH KS 9D / KD KC 9H", "0 KH, 1 KD, 1 KC, 0 KS, 0 9D", 1)
    assert found.round_chance == 0.5


def test_what_the_opponent_holds_before_it_has_done_anything():
    holds = explain("QH JS 9D / 7C 7D 7H", "", 1).holds
    assert list(holds) == [0]
    assert holds[0][Rank.SEVEN] == pytest.approx(3 / 29)
    assert holds[0][Rank.ACE] == pytest.approx(1 - (25 * 24 * 23) / (29 * 28 * 27))


def test_ranks_follow_the_house_rules():
    holds = explain("QH JS 9D / 8C 8D 8H", "", 1, top_rank="8").holds
    assert holds[0][Rank.EIGHT] == pytest.approx(3 / 29)


def test_with_no_hand_to_look_at_there_is_no_chance_of_the_round():
    waiting = explain("QH JS 9D / AC KD 9H", "", 1, longs=(6, 0), smalls=(2, 0))
    assert (waiting.round_chance, waiting.cards_chance, waiting.needed) == (None, None, None)
    assert waiting.describe().startswith("You have nothing to choose now")
    undealt = analysis.explain(truc.view(truc.new_game(Rules(players=4)), 0))
    assert (undealt.round_chance, undealt.margin, undealt.exact) == (None, 0, False)
    assert undealt.holds == {seat: dict.fromkeys(Rank, 0) for seat in (1, 2, 3)}


def test_the_words_say_once_what_the_figures_assume():
    solved, unsolved, four = [
        explain(hands, "0 truc", 1, **rules)
        for hands, rules in [(TWO, {}), (TWO, {"timing": "own_turn"}), (FOUR, {})]
    ]
    assert [each.exact for each in (solved, unsolved, four)] == [True, False, False]
    assert [each.describe().count("assume an expert") for each in (solved, unsolved, four)] == [
        1
    ] * 3
    assert "estimates" not in solved.describe()
    assert "house rules are not solved" in unsolved.describe()


@pytest.mark.parametrize(
    ("hands", "history", "seat", "start"),
    [
        ("QH JS 9D / 7H 10H 10S", "0 truc", 1, {"longs": (4, 3), "smalls": (1, 1)}),
        ("AD JS 10S / KD 8C 9H", "0 AD, 1 KD", 0, {}),
        ("AD JS 10S / KD 8C 9H", "0 AD, 1 KD", 0, {"longs": (3, 3), "smalls": (1, 0)}),
    ],
)
def test_after_a_move_that_the_expert_seldom_makes_nothing_is_taken_for_sure(
    hands, history, seat, start
):
    found = explain(hands, history, seat, **start)
    assert found.exact
    assert 0.005 < found.round_chance < 0.995
    assert found.cards_chance == pytest.approx(0.47, abs=0.03)


def test_on_the_cards_alone_the_unseen_cards_are_dealt_evenly():
    # A trick each. Of the 27 unseen cards the jack beats 3 nines and 3 tens, and ties 3 jacks,
    # which is enough for the taker of the first trick.
    found = explain("10H 7S 8D / AC 9S JD", "0 10H, 1 AC, 1 9S, 0 7S, 0 truc", 1)
    assert found.cards_chance == pytest.approx(9 / 27)
    # A declared pair is of sevens or of tens, and three of each are unseen.
    declared = explain("10H 7S 7D / AC 9S JD", "0 pair, 0 10H, 1 AC, 1 9S, 0 7S, 0 truc", 1)
    assert declared.cards_chance == pytest.approx(0.5)


def test_the_chance_on_the_cards_is_given_where_the_others_play_moves_it_much():
    told = 0
    for view in hasty_views(Rules(longs_to_win=3), 2):
        if view.phase is truc.Phase.ANSWER:
            found = analysis.explain(view)
            is_moved = abs(found.round_chance - found.cards_chance) >= 0.1
            figure = f"({found.cards_chance:.0%} on the cards alone)"
            assert (figure in found.describe()) == is_moved
            told += is_moved
    assert told > 1


def test_a_chance_is_0_or_100_only_where_the_cards_prove_it():
    # Three nines cannot take a trick, and only one other nine can tie them.
    lost = explain("QH JS 10D / 9C 9D 9H", "0 truc", 1, longs=(6, 0))
    assert (lost.round_chance, lost.chances[Accept(1)]) == (0, 0)
    assert "The cards seen prove that you lose the round" in lost.describe()
    # The ten wins only against a hand with two nines, which hardly ever calls.
    case = "QH JS 9D / 10C 9C 9H", "0 truc"
    slim = explain(*case, 1, longs=(6, 0))
    assert 0 < slim.round_chance < 0.005
    assert 0 < slim.chances[Accept(1)] < 0.0005
    said = why(*case, "1 accept", longs=(6, 0))
    assert "winning the round is under 1%" in said
    assert "chance of the game is under 0.1%" in said


@pytest.mark.parametrize(
    "rules", [Rules(longs_to_win=2), Rules(players=4, longs_to_win=1)], ids=str
)
def test_the_advice_between_hasty_players_is_never_sure_nor_against_its_figures(rules):
    for view in hasty_views(rules, 1):
        found = analysis.explain(view)
        said, advice = found.describe(), strategy.hint(view).advice
        assert not re.search(r"never|always|\b0%|100%", said)
        if max(found.chances.values()) - found.chances[max(advice, key=advice.get)] > 0.01:
            assert re.search("It is (close|unclear)", said)
        if "is enough to accept" in said:
            assert found.round_chance > found.needed
        if "but accepting needs" in said:
            assert found.round_chance < found.needed


def test_of_losing_cards_that_tie_the_lowest_is_advised():
    said = explain("8C QD 10H / KC JS 9S", "0 8C", 1).describe()
    assert "play the nine" in said
    assert "play the king" not in said
    assert "tie, so play the lowest" in said


def test_advice_for_a_card_is_no_lecture_on_calling():
    said = explain("7C QS 9D / 8D AH 9S", "0 7C", 1, smalls=(0, 2)).describe()
    assert "The nine lets the trick go" in said
    assert not re.search("bluff|gives up|two smalls", said)


def test_where_the_round_decides_the_game_a_call_costs_no_long():
    for seat in 0, 1:
        said = explain(TWO, "", seat, longs=(6, 6), smalls=(2, 2)).describe()
        assert "a long" not in said
    assert "This round decides the game, with or without a call." in said


def test_giving_up_to_a_caller_with_two_smalls_hands_them_the_long():
    case = "QH JS 9D / 8C KD 9H", "0 truc", "1 give_up"
    said = why(*case, smalls=(2, 0))
    assert "Your opponent already has two smalls, so giving up hands them the long anyway" in said
    said = why(*case, "fr", ["ana", "Bo"], smalls=(2, 0))
    assert " ana a déjà deux petits : vous coucher lui donne le long de toute façon" in said
    assert "vous ne risquez rien de plus" in said


@pytest.mark.parametrize(
    ("hands", "history", "choice", "start", "reason"),
    [
        ("QH JS 9D / 10C 9C 9H", "0 truc", "1 accept", {}, "but accepting needs 42%"),
        ("QH JS 9D / 10C 9C 9H", "0 truc", "1 accept", {"longs": (6, 6)}, "risks the game"),
        (
            "QH JS 9D / 7C 7D 9H",
            "0 truc",
            "1 give_up",
            {"longs": (6, 6), "smalls": (2, 0)},
            "Giving up loses the game",
        ),
        (
            "7H 7S 8D / 8C KD 9H",
            "",
            "0 pass",
            {"longs": (6, 6), "smalls": (2, 0)},
            "A call wins you the",
        ),
        (
            "7H 10H 10S / KD 8C 9H",
            "0 7H, 1 KD",
            "0 truc",
            {"smalls": (2, 0)},
            "You already have two smalls, so winning the round earns you the long without a call",
        ),
        (
            "7C QS 9D / 7D AH 9S",
            "0 7C",
            "1 AH",
            {},
            "The nine lets the trick go just as the ace does, and keeps the ace for later",
        ),
        (
            "7H KC 9S / KD 9C 10S / 8S AC JD / JH AD 10C",
            "0 truc, 1 accept, 0 7H, 1 9C",
            "2 8S",
            {},
            "The jack leaves the trick to your partner just as the eight does",
        ),
        (FOUR, "0 truc, 1 give_up", "3 accept", {}, "Giving up costs only a small"),
        (FOUR.replace("7C", "9C"), "0 truc", "1 accept", {}, "Your partner answers after you"),
        ("KH JS 9D / KD 7C 10S / QS AC JD / JH AD 10C", "", "0 truc", {}, "would be a bluff"),
        ("7H 7S 10D / KD 8C 9H", "0 7H, 1 9H", "0 7S", {}, "The seven all but ends the round, for"),
        (
            "8C AD AH / 8H KC 9H",
            "0 8C, 1 8H, 1 KC",
            "0 AD",
            {},
            "ace ends the round for only a small",
        ),
    ],
)
def test_the_reason_for_a_mistake(hands, history, choice, start, reason):
    assert reason in why(hands, history, choice, **start)


@settings(max_examples=12, phases=[Phase.generate])
@given(
    testing.states(Rules(longs_to_win=2, smalls_per_long=2, declarations="truc"))
    | testing.states(Rules(longs_to_win=1, rotten_goes_to="next", truc_keeps_smalls=True))
    | testing.states(Rules(players=4, longs_to_win=1))
)
def test_every_view_is_explained_in_both_languages(state):
    for seat in {state.to_act or 0, state.step % state.rules.players}:
        view = truc.view(state, seat)
        found = analysis.explain(view)
        offered = {a for a in view.actions if not isinstance(a, truc.Declare)}
        assert set(found.chances) == offered | ({None} if seat != state.to_act else set())
        assert all(0 <= chance <= 1 for chance in found.chances.values())
        for other, ranks in found.holds.items():
            assert min(1, view.hand_sizes[other]) - 1e-9 <= sum(ranks.values())
            assert sum(ranks.values()) <= view.hand_sizes[other] + 1e-9
        for lang in ("en", "fr"):
            assert re.fullmatch(r"[A-Z][^{}~\n]+\.", found.describe(lang))


def test_names_must_fit_the_table():
    found = explain("QH JS 9D / AC KD 9H", "0 truc", 1)
    with pytest.raises(TrucError, match="2 of them, not 4"):
        found.describe(names=["Ana", "Bo", "Cy", "Di"])
    with pytest.raises(TypeError, match="each name"):
        found.describe(names=[1, 2])
