"""What "How to play well" says in words is true of the shipped strategies."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from truc import Accept, Score, Truc
from truc._model.hands import HANDS
from truc.solver._best_response import WhichCard, whole_hands

sys.path.insert(0, str(Path(__file__).parents[2] / "docs" / "_ext"))

import best_play
import exact
import four
import thumb
from best_play import DEALT, RANKS, ROLES, SOME_SMALLS
from exact import DEALER, LEADER

pytestmark = pytest.mark.slow

STRENGTHS = np.array(HANDS[-1])
POINTS = thumb.POINTS[STRENGTHS].sum(axis=1)
GOOD = thumb.is_good(STRENGTHS)
NAMES = ["-".join(RANKS[card] for card in reversed(hand)) for hand in HANDS[-1]]


def by_smalls(shares):
    return dict(zip(SOME_SMALLS, shares.T, strict=True))


def calls_at(smalls):
    for seat in ROLES:
        yield from best_play.asked(Score(smalls=smalls), seat, Truc)


def test_which_points_accept():
    accepts = by_smalls(best_play.shares_by_points(Accept))
    assert accepts.pop((0, 2)).min() > 0.98
    for shares in accepts.values():
        assert shares[:3].max() < 0.1
        assert shares[:5].max() < 0.5 < shares[7:].min()
        assert shares[8:].min() > 0.95
    assert abs(accepts[0, 0][5:7] - 0.5).max() < 0.2
    for theirs in (0, 1):
        assert (accepts[1, theirs][5:8] > accepts[0, theirs][5:8]).all()


def test_a_good_hand_is_one_that_accepts_before_the_first_card():
    leader, dealer = (best_play.accepts_of_hands((0, 0), seat) for seat in (LEADER, DEALER))
    good, bad = NAMES.index("A-A-K"), NAMES.index("8-A-9")
    assert (GOOD[good], GOOD[bad]) == (True, False)
    for shares in (leader, dealer):
        assert shares[good] > 0.4
        assert shares[bad] < 0.005
        assert np.average(shares[POINTS >= 7], weights=DEALT[POINTS >= 7]) > 0.98
        assert np.average(shares[POINTS <= 4], weights=DEALT[POINTS <= 4]) < 0.06
        assert np.average(shares[GOOD], weights=DEALT[GOOD]) > 0.6
        assert np.average(shares[~GOOD], weights=DEALT[~GOOD]) < 0.15
    assert (leader @ DEALT, dealer @ DEALT) == pytest.approx((1 / 4, 1 / 3), abs=0.03)
    for seat, plain in (LEADER, leader), (DEALER, dealer):
        for smalls in (1, 0), (0, 1):
            assert 0 < (best_play.accepts_of_hands(smalls, seat) - plain) @ DEALT < 0.15
        assert best_play.accepts_of_hands((0, 2), seat) @ DEALT > 0.99


@pytest.mark.parametrize("smalls", [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_calls_come_after_the_opponent_s_lead_and_hardly_ever_at_once(smalls):
    moments = Counter()
    for decision, _, calls in calls_at(smalls):
        moments["any"] += calls.sum()
        moments["at once"] += calls.sum() * (exact.cards_so_far(decision) == 0)
        moments["after a lead"] += calls.sum() * bool(thumb.tricks(decision)[2].size)
    assert moments["at once"] < 0.05 * moments["any"]
    assert moments["after a lead"] > 0.7 * moments["any"]


def test_a_last_card_calls_if_it_wins_and_a_little_under_half_the_time_if_it_loses():
    asked, called = Counter(), Counter()
    for decision, often, calls in calls_at((0, 0)):
        if decision.held == 1 and thumb.tricks(decision)[2].size:
            for wins in (True, False):
                asked[wins] += often[thumb.last_card_wins(decision) == wins].sum()
                called[wins] += calls[thumb.last_card_wins(decision) == wins].sum()
    assert called[True] / asked[True] > 0.99
    assert 0.4 < called[False] / asked[False] < 0.5


def test_which_points_call_on_the_first_lead():
    calls = by_smalls(best_play.shares_by_points(Truc, best_play.is_after_the_lead))
    assert calls[0, 0][3:5].max() < calls[0, 0][:2].min() < calls[0, 0][7:].min()
    assert (calls[0, 1][:2] > calls[0, 0][:2]).all()
    for smalls in ((2, 0), (2, 1)):
        assert calls[smalls][:2].max() < 0.05
        assert np.nanmin(calls[smalls][6:]) > 0.7


def test_which_hands_call():
    leader, dealer = (best_play.calls_of_hands(Score(), seat) for seat in (LEADER, DEALER))
    assert leader[STRENGTHS[:, -1] <= thumb.QUEEN].max() < 0.05

    def by_points(shares):
        return np.bincount(POINTS, shares * DEALT) / np.bincount(POINTS, DEALT)

    for shares in (leader, dealer):
        assert (np.diff(by_points(shares)[4:11]) > 0).all()
    assert by_points(dealer)[0] > by_points(dealer)[2:4].max()


def test_best_play_most_often_leads_its_strongest_card():
    best = exact.best_play(Score())
    [(node, reach)] = [
        (node, reach)
        for node, reach in exact.walk(Score(), [best, best])
        if isinstance(node, WhichCard)
        and not exact.cards_so_far(node.decision)
        and exact.how_often(node.decision, reach).sum() > 0.5  # Nobody has called.
    ]
    hands = whole_hands(3)
    leads = exact.how_often(node.decision, reach)[0, hands] * best.plays(node.decision)[0]
    is_strongest = STRENGTHS[hands, -1] == np.arange(1, 9)[:, None]
    assert leads[is_strongest].sum() > 0.6 * leads.sum()


def test_fortial():
    def calls(longs, smalls, seat):
        return best_play.calls_of_hands(Score((6, longs), (2, smalls)), seat)

    for seat in ROLES:
        assert min(calls(longs, 2, seat).min() for longs in range(6)) > 0.99
        assert np.ptp([calls(longs, 0, seat) @ DEALT for longs in range(7)]) < 0.03
    leader, dealer = calls(0, 0, LEADER), calls(0, 0, DEALER)
    agreed = np.mean([np.where(GOOD, each, 1 - each) @ DEALT for each in (leader, dealer)])
    assert agreed == pytest.approx(7 / 8, abs=0.02)
    assert dealer[GOOD].min() > 0.99
    assert leader[GOOD].min() < 0.01


def test_the_rule_for_two_smalls_costs_nothing():
    assert thumb.wins("two_smalls") == pytest.approx(0.5, abs=0.0005)


def test_accepting_with_5_or_6_points_is_a_better_habit_than_giving_up():
    class Stricter(thumb.Player):
        def says(self, decision, kind):
            later = kind is Accept and exact.cards_so_far(decision)
            if later and self.smalls[1 - decision.seat] != thumb.ONE_SHORT:
                return thumb.points(decision) >= thumb.PLENTY
            return super().says(decision, kind)

    stricter = exact.win_rate(lambda *round_: Stricter(("accept",), *round_))
    assert stricter < thumb.wins("accept") - 0.002


def test_leading_the_middle_card_is_a_better_habit_than_the_strongest():
    class Strongest(thumb.Player):
        def plays(self, decision):
            if exact.cards_so_far(decision):
                return super().plays(decision)
            return (STRENGTHS[whole_hands(3), -1] == np.arange(1, 9)[:, None])[None]

    strongest = exact.win_rate(lambda *round_: Strongest(("cards",), *round_))
    assert strongest < thumb.wins("cards") - 0.01


def test_four_accept_half_the_time_with_7_or_8_points_whether_they_answer_first_or_last():
    found = four.sample()
    first, last = four.acceptances(found).T
    assert max(first[:7].max(), last[:7].max()) < 0.25
    assert [*first[7:9], *last[7:9]] == pytest.approx([0.5] * 4, abs=0.1)
    assert min(first[9:].min(), last[9:].min()) > 0.85
    assert first == pytest.approx(last, abs=0.05)
    for place in (found.is_last, ~found.is_last):
        assert np.bincount(np.minimum(found.points[place], best_play.MOST_POINTS)).min() > 200


def test_a_team_of_four_accepts_opponents_who_have_two_smalls():
    found = four.sample(2000, smalls=(2, 2))
    assert found.accepts[found.is_last].mean() > 0.99


def test_headings_count_smalls_in_words():
    assert best_play.every_hand((1, 2)).endswith("you have one small and they have two smalls")
