"""Games under all house rules, with the engine checked at each step against the referee."""

import pickle
from collections import Counter
from itertools import pairwise

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import truc
from tests.core.referee import Referee, in_fortial
from tests.table import every_action, spelled
from truc import Card, Phase, Play, Rank, Suit, testing

ALL_ACTIONS = {players: list(every_action(players)) for players in (2, 4)}


def texts(hands):
    return [[str(card) for card in hand] for hand in hands]


class Disguise:
    """The same game with the seats rotated and the suits changed."""

    def __init__(self, state, shift, suits):
        self.players, self.shift = state.rules.players, shift
        self.suits = dict(zip(Suit, suits, strict=True))
        score = self.score(state.score)
        self.state = truc.new_game(state.rules, seed=0, dealer=self.seat(state.dealer), score=score)

    def seat(self, seat):
        return None if seat is None else (seat + self.shift) % self.players

    def score(self, score):
        return truc.Score(score.longs[::-1], score.smalls[::-1]) if self.shift % 2 else score

    def card(self, card):
        return Card(card.rank, self.suits[card.suit])

    def action(self, action):
        card = {"card": self.card(action.card)} if isinstance(action, Play) else {}
        return evolve(action, seat=self.seat(action.seat), **card)

    def deal(self, hands):
        turned = [hands[(seat - self.shift) % self.players] for seat in range(self.players)]
        self.state = truc.deal(self.state, [map(self.card, hand) for hand in turned])


class Game(RuleBasedStateMachine):
    @initialize(data=st.data(), rules=testing.rules(), suits=st.permutations(Suit))
    def sit_down(self, data, rules, suits):
        self.data = data
        self.suits = suits
        self.start(rules)

    def start(self, rules):
        draw = self.data.draw
        score = draw(testing.scores(rules))
        self.state = truc.new_game(rules, seed=draw(st.integers(0, 999)), score=score)
        self.referee = Referee(rules, self.state.dealer, score.longs, score.smalls)
        self.disguise = Disguise(self.state, draw(st.integers(0, 3)), self.suits)

    @rule(talk=st.booleans(), choice=st.integers(0, 59))
    def step(self, talk, choice):
        before, snapshot = self.state, pickle.dumps(self.state)
        if before.is_over:
            self.start(before.rules)
            return
        if before.phase is Phase.DEAL:
            self.deal(shuffled=talk and choice % 2)
        else:
            legal = truc.legal_actions(before)
            calm = [action for action in legal if isinstance(action, Play | truc.Accept)]
            options = legal if talk or not calm else calm
            action = options[choice % len(options)]
            self.state = truc.apply(before, action)
            self.referee.do(spelled(action))
            self.disguise.state = truc.apply(self.disguise.state, self.disguise.action(action))
            check_events(before, action, self.state)
        assert self.state.step == before.step + 1
        assert self.state.draw == before.draw
        assert pickle.loads(snapshot) == before

    def deal(self, shuffled):
        before, players = self.state, self.state.rules.players
        if shuffled:
            self.state = truc.apply(before, truc.Deal(before.dealer))
        else:
            # From three ranks, for ties.
            ranks = self.data.draw(st.permutations(Rank))[:3]
            cards = self.data.draw(st.permutations([Card(r, s) for s in Suit for r in ranks]))
            self.state = truc.deal(before, [cards[3 * s : 3 * s + 3] for s in range(players)])
        self.dealt = Counter(card for hand in self.state.hands for card in hand)
        assert len(self.dealt) == 3 * players
        assert self.state.events == (truc.Dealt(before.dealer),)
        self.referee.deal(texts(self.state.hands))
        self.disguise.deal(self.state.hands)

    @invariant()
    def the_referee_agrees(self):
        check_against(self.referee, self.state)

    @invariant()
    def cards_are_conserved_and_rounds_end(self):
        state = self.state
        if state.is_dealt:
            played = [action.card for action in state.history if isinstance(action, Play)]
            assert Counter([*played, *(c for hand in state.hands for c in hand)]) == self.dealt
            assert len(state.history) < 5 * state.rules.players
        assert bool(truc.legal_actions(state)) is not state.is_over

    @invariant()
    def apply_succeeds_exactly_on_legal_actions(self):
        accepted = set()
        for action in ALL_ACTIONS[self.state.rules.players]:
            try:
                truc.apply(self.state, action)
            except truc.IllegalActionError:
                continue
            accepted.add(action)
        assert accepted == set(truc.legal_actions(self.state))

    @invariant()
    def suits_change_nothing_and_seats_rotate(self):
        state, disguise = self.state, self.disguise
        other = disguise.state
        assert (other.phase, other.to_act) == (state.phase, disguise.seat(state.to_act))
        assert other.score == disguise.score(state.score)
        assert set(truc.legal_actions(other)) == set(
            map(disguise.action, truc.legal_actions(state))
        )


TestGame = Game.TestCase
TestGame.settings = settings(stateful_step_count=40)


def check_against(referee, state):
    legal, players = truc.legal_actions(state), state.rules.players
    assert list(map(spelled, legal)) == referee.legal()
    for seat in range(players):
        assert truc.legal_actions(state, seat) == tuple(a for a in legal if a.seat == seat)
    assert (state.phase, state.to_act) == (referee.phase, referee.to_act)
    assert (state.dealer, state.round_number) == (referee.dealer, referee.round_number)
    assert state.score == truc.Score(referee.longs, referee.smalls)
    assert state.hand_sizes == tuple(map(len, state.hands))
    assert state.forfeited is None
    if state.phase in (Phase.DEAL, Phase.OVER):
        assert (state.hands, state.declarations) == (((),) * players, (None,) * players)
        assert state.history == state.tricks == state.current_trick == ()
        assert state.leader is state.caller is state.stake is None
        return
    assert texts(state.hands) == referee.hands
    assert (state.leader, state.stake) == (referee.leader, referee.stake)
    assert [(play.seat, str(play.card)) for play in state.current_trick] == referee.trick
    assert [trick.winning_team for trick in state.tricks] == referee.teams
    assert state.caller == referee.caller
    said = {a.seat: a.combination for a in state.history if type(a) is truc.Declare}
    assert state.declarations == tuple(said.get(seat) for seat in range(players))


def check_events(before, action, after):
    """The events, worked out again from the two states."""
    rules, expected = before.rules, [truc.Acted(action)]
    ended = None if after.is_dealt else after.last_round
    tricks = before.tricks
    if isinstance(action, Play) and len(before.current_trick) == rules.players - 1:
        tricks += (truc.score_trick([*before.current_trick, action], rules),)
        expected.append(truc.TrickEnded(tricks[-1]))
    assert ((ended or after).history, (ended or after).tricks) == (
        (*before.history, action),
        tricks,
    )
    if ended is None:
        assert (after.score, after.last_round) == (before.score, before.last_round)
    else:
        expected.append(truc.RoundEnded(ended))
        team, old, new = ended.winning_team, before.score, after.score
        assert (ended.dealer, ended.score_before) == (before.dealer, old)
        assert (new == old) is (ended.ending == "void") is (team is None) is (ended.token is None)
        if team is not None:
            endings = {Play: "tricks", truc.GiveUp: "given_up", truc.Pass: "passed"}
            assert (ended.ending, ended.token) == (endings[type(action)], before.stake)
            assert new == truc.award(old, team, ended.token, rules)
            if ended.token == "small" and not new.smalls[team]:
                expected.append(truc.SmallsExchanged(team))
            for side in (0, 1):
                was, now = (in_fortial(s.longs, s.smalls, side, rules) for s in (old, new))
                expected += [truc.FortialReached(side)] * (now and not was)
            expected += [truc.GameEnded(team)] * after.is_over
    assert after.events == tuple(expected)
    assert after.winner == (ended.winning_team if after.is_over else None)


@settings(max_examples=200)
@given(testing.games())
def test_whole_games_against_the_referee(game):
    first = game[0]
    referee = Referee(first.rules, first.dealer, first.score.longs, first.score.smalls)
    assert first.events == ()
    for before, state in pairwise(game):
        assert state.step == before.step + 1
        match state.events[0]:
            case truc.Dealt():
                referee.deal(texts(state.hands))
            case truc.Acted(action):
                referee.do(spelled(action))
                check_events(before, action, state)
            case truc.GameEnded():
                break
        check_against(referee, state)


@pytest.fixture(scope="module")
def reached():
    counts = Counter()

    @settings(max_examples=100)
    @given(testing.games())
    def look(game):
        assert game[-1].is_over
        counts.update({state.last_round.ending for state in game if state.last_round})
        counts["forfeit"] += game[-1].forfeited is not None
        short = [[truc.in_fortial(s.score, team, s.rules) for team in (0, 1)] for s in game]
        counts["double fortial"] += [True, True] in short

    look()
    return counts


@pytest.mark.parametrize("rare", ["void", "passed", "double fortial", "forfeit"])
def test_the_strategies_reach_rare_cases(reached, rare):
    assert reached[rare] >= 3
