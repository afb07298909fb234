import pickle

import pytest
from attrs import evolve

import truc
from tests.cases import FOUR, TWO, WON
from tests.table import action, actions, random_game, recorded, table
from truc import TrucError, host, record, strategy, text
from truc.host import Seat
from truc.turns import Turn

ANA, BO, BOT = Seat("Ana"), Seat("Bo"), Seat("Marcel", "expert")
HANDS = [hand.split() for hand in TWO.split("/")]


def after(game, history):
    for each in actions(history):
        game = host.act(game, each.seat, each, game.version)
    return game


def until_a_person(game, **options):
    while host.pause(game) is not None:
        game = host.advance(game, **options)
    return game


def test_people_need_not_deal_and_their_offers_lapse():
    game = host.begin(truc.new_game(truc.Rules(players=4), seed=0, dealer=3), [ANA, BO] * 2)
    steps = []
    while (seconds := host.pause(game)) is not None:
        game = host.advance(game)
        steps.append((seconds, game.version, game.turn.seat))
    assert steps == [(0.8, 1, 1), (0.2, 1, 2), (0.2, 1, 3), (0.2, 1, 0)]
    with pytest.raises(TrucError, match="the person in seat 0 has to act"):
        host.advance(game)
    with pytest.raises(TrucError, match="the game is over"):
        host.advance(host.resign(game, 2))


def test_a_trick_and_a_round_stay_in_view_for_longer():
    def pause(history):
        state = table(TWO, history)
        return host.pause(host.begin(Turn(state, state.to_act), [BOT, BOT]))

    assert pause("0 7H") < pause("0 7H, 1 JH") < pause(WON)


def test_a_wait_makes_no_action_stale():
    game = host.begin(table(FOUR), [ANA, BO] * 2)
    waited = host.act(game, 1, None, game.version)
    assert (waited.turn.seat, host.since(waited, 0, game.version)) == (2, ())
    assert host.act(waited, 3, truc.Truc(3), game.version).state.caller == 3


def test_a_second_tap_is_stale_even_after_an_undo_brings_its_step_back():
    game = host.begin(table(TWO), [ANA, BOT])
    undone = host.undo(after(game, "0 7H"), 0)
    assert undone.state.step == game.state.step
    with pytest.raises(host.StaleError, match="at version 3, not 1"):
        host.act(undone, 0, action("0 7H"), game.version)


def test_trying_another_seat_s_card_tells_nothing():
    game, messages = host.begin(table(TWO), [ANA, BO]), set()
    for card in truc.DECK:
        with pytest.raises(TrucError) as caught:
            host.act(game, 1, truc.Play(0, card), game.version)
        messages.add(str(caught.value))
    assert messages == {"seat 1 cannot act for seat 0"}


def test_a_bot_s_luck_is_the_table_s_secret():
    def choice(seed):
        state = table(TWO, seed=seed)
        return host.advance(host.begin(Turn(state, 0), [Seat("", "random"), BO])).state.history

    assert all(choice(seed) == choice(seed) for seed in range(10))
    assert {choice(seed)[0] for seed in range(60)} == set(truc.legal_actions(table(TWO), 0))


def test_skill_reaches_the_expert():
    def game(skill):
        seats = [evolve(BOT, skill=skill), BOT]
        return until_a_person(host.begin(truc.new_game(seed=1), seats)).record.rounds

    assert game(0) != game(1)


def test_a_solution_reaches_the_experts_and_no_other_bot(request):
    small = strategy.load(request.config.rootpath / "tests/samples/strategy-1.strategy")
    state = table(TWO)
    assert host.advance(host.begin(state, [ANA, Seat("", "heuristic")]), solution=small)
    with pytest.raises(TrucError, match="Rules"):
        host.advance(host.begin(state, [ANA, BOT]), solution=small)


def test_an_undo_goes_back_past_a_deal_keeps_the_hands_and_changes_the_next():
    game = after(host.begin(table(TWO), [ANA, BOT]), "1 truc, 0 give_up, 0 deal")
    undone = host.undo(game, 0)
    assert (undone.state.history, undone.state.hands) == (actions("1 truc"), table(TWO).hands)
    assert (host.pause(undone), len(undone.record.rounds)) == (None, 1)
    assert after(undone, "0 give_up, 0 deal").state.hands != game.state.hands


@pytest.mark.parametrize("history", ["", "0 7H", WON])
def test_an_undo_takes_back_a_resignation_and_nothing_else(history):
    game = after(host.begin(table(TWO), [ANA, BOT]), history)
    undone = host.undo(host.resign(game, 0), 0)
    assert (truc.view(undone.state, 0), undone.record) == (truc.view(game.state, 0), game.record)


def test_a_game_taken_up_midway_has_a_record_from_round_1_and_true_views():
    dealt = truc.deal(table(TWO, WON), HANDS)
    played = truc.apply(dealt, action("1 8C"))
    game = host.begin(played, [ANA, BOT])
    assert game.record.rounds == (record.Round(HANDS, actions("1 8C")),)
    assert (game.record.score, game.record.dealer) == (played.score, 0)
    assert host.since(game, 0, dealt.step - 1) == (truc.view(dealt, 0), truc.view(played, 0))
    assert truc.view(host.undo(game, 1, agreed=True).state, 1) == truc.view(dealt, 1)


@pytest.mark.parametrize("version", [-1, 99])
def test_a_version_that_the_table_never_had_gets_the_present(version):
    game = host.begin(table(TWO, "0 7H"), [ANA, BO])
    assert host.since(game, None, version) == (truc.view(game.state, None),)


def test_a_finished_game_can_be_sat_at_and_played_again():
    won = random_game(1, longs_to_win=2)[-1]
    game = host.begin(won, [ANA, BOT], strategy="club.strategy")
    assert [*record.replay(game.record)][-1].score == won.score
    assert host.again(game).strategy == "club.strategy"


def test_a_record_goes_on_with_its_headers():
    states = random_game(1)[:30]
    kept = recorded(states, {"Event": "Niort", "Player0": "Ana"})
    game = host.begin(states[-1], [ANA, BO], record=kept)
    assert game.record.headers == {"Event": "Niort", "Player0": "Ana", "Player1": "Bo"}
    assert host.since(game, 1, 0) == tuple(truc.view(state, 1) for state in states[1:])
    with pytest.raises(TrucError, match="does not lead to the state"):
        host.begin(states[-2], [ANA, BO], record=kept)


def test_cards_that_a_record_does_not_know_are_never_shown_or_played_again():
    kept = record.read(
        '[Dealer "1"]\nRound 1: 7H 8C 9S / ?? ?? ??\n0 calls Truc, 1 gives up\n'
        "Round 2: KH KC 9D / ?? ?? ??"
    )
    *_, state = record.replay(kept)
    game = host.begin(state, [ANA, BOT], record=kept)
    assert game.record.rounds[1].hands == state.hands
    assert host.since(game, 1, 0) == (truc.view(state, 1),)
    with pytest.raises(TrucError, match="no action to take back"):
        host.undo(game, 0)


def test_a_resignation_is_not_taken_back_to_cards_that_the_record_does_not_know():
    kept = record.read('[Dealer "1"]\nRound 1: 7H 8C 9S / ?? ?? ??\n0 plays 7H')
    *_, state = record.replay(kept := evolve(kept, forfeited=0))
    game = host.begin(state, [ANA, BOT], record=kept)
    assert host.since(game, 1, 0) == host.since(game, 1, 2) == (truc.view(state, 1),)
    with pytest.raises(TrucError, match="no action to take back"):
        host.undo(game, 0)


REFUSALS = [
    lambda game: host.act(game, 0, None, 0),
    lambda game: host.act(game, 0, truc.Truc(1), 1),
    lambda game: host.act(host.advance(game), 0, None, 1),
    lambda game: host.undo(game, 0),
    lambda game: host.undo(game, 0, agreed=True),
    lambda game: host.resign(host.again(host.resign(game, 0)), 0, 1),
    host.again,
]


def test_each_refusal_has_its_own_sentence_in_both_languages():
    sentences = set()
    for refused in REFUSALS:
        with pytest.raises(TrucError) as caught:
            refused(host.begin(table(TWO), [ANA, BO]))
        error = pickle.loads(pickle.dumps(caught.value))
        sentences |= {text.describe(error, lang) for lang in text.LANGUAGES}
    assert len(sentences) == 2 * len(REFUSALS)


GAME = host.begin(table(TWO), [ANA, BOT])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Seat("Ana", "human"), TrucError, "no bot 'human'"),
        (lambda: Seat("Ana", "expert", 1.5), TrucError, "from 0 to 1"),
        (lambda: Seat("Ana", "expert", float("nan")), TrucError, "from 0 to 1"),
        (lambda: Seat("Ana", "expert", True), TypeError, "skill"),
        (lambda: Seat(None), TypeError, "name"),
        (lambda: host.begin(table(FOUR), [ANA, BO]), TrucError, "4 seats, not 2"),
        (lambda: host.begin(table(TWO), ["Ana", "Bo"]), TypeError, "each seat"),
        (lambda: host.begin(truc.view(table(TWO), 0), [ANA, BO]), TypeError, "a State"),
        (lambda: host.act(GAME, 2, None, 1), TrucError, "no seat 2"),
        (lambda: host.act(GAME, 0, "7H", 1), TypeError, "an Action"),
        (lambda: host.act(GAME, 0, None, True), TypeError, "version"),
        (lambda: host.act(GAME, 0, action("0 AS"), 1), truc.IllegalActionError, "not in the"),
        (lambda: host.advance(GAME, solution="club.strategy"), TypeError, "a Strategy"),
        (lambda: host.advance(GAME, bots=[print]), TypeError, "a mapping"),
        (lambda: Seat("Ana", "mine.Bot"), TrucError, "a label with a colon"),
        (lambda: host.undo(GAME, 0, agreed="no"), TypeError, "agreed"),
        (lambda: host.resign(GAME, 0, "1"), TypeError, "version"),
        (lambda: host.log(GAME, 0, 1), TypeError, "shown must be a Table"),
        (lambda: host.log(GAME, 2, GAME), TrucError, "no seat 2"),
        (lambda: host.since(GAME, 2, 1), TrucError, "no seat 2"),
        (lambda: host.pause(GAME.state), TypeError, "a Table"),
        (lambda: host.reseat(GAME, -1, BO), TrucError, "no seat -1"),
        (lambda: host.reseat(GAME, 1, "expert"), TypeError, "a Seat"),
        (lambda: host.resign(GAME, 2), TrucError, "no seat 2"),
        (lambda: host.resign(host.resign(GAME, 0), 1), truc.IllegalActionError, "over"),
    ],
)
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_table_is_a_value_whose_repr_has_no_card():
    assert {pickle.loads(pickle.dumps(GAME))} == {GAME}
    assert repr(GAME) == "<Table version=1 step=1 round=1 phase=play to_act=0 longs=0-0 smalls=0-0>"
