import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import truc
from tests.record.games import DEALER, GAME
from tests.table import random_game, recorded, table
from truc import TrucError, record, testing


def views(states):
    return [[truc.view(s, seat) for seat in range(s.rules.players)] for s in states]


@settings(max_examples=40)
@given(testing.games(), st.floats(0, 1) | st.just(1), st.sampled_from(["en", "fr"]))
def test_round_trip(game, share, lang):
    game = game[: 1 + int(share * len(game))]
    kept = recorded(game)
    again = record.read(record.write(kept, lang))
    assert (again, hash(again)) == (kept, hash(kept))
    assert pickle.loads(pickle.dumps(kept)) == attrs.evolve(kept) == kept
    assert views(record.replay(again)) == views(game)


@settings(max_examples=40)
@given(testing.games(), st.integers(0, 3) | st.none())
def test_a_redacted_record_has_just_what_the_seat_saw(game, seat):
    seat = None if seat is None else seat % game[0].rules.players
    seen = [truc.view(state, seat) for state in game]
    redacted = record.read(record.write(record.redact(recorded(game), seat)))
    assert [truc.view(state, seat) for state in record.replay(redacted)] == seen
    for number, each in enumerate(redacted.rounds, 1):
        held = {card for v in seen if v.round_number == number for card in v.hand or ()}
        played = {action.card for action in each.actions if isinstance(action, truc.Play)}
        assert {card for hand in each.hands for card in hand if card} == held | played
        assert all(list(hand) == sorted(hand, key=lambda card: not card) for hand in each.hands)


@pytest.mark.parametrize(
    ("end", "is_seen"),
    [("", False), ("0 passes", False), ("Team 1 forfeits", False), ("0 truc, 1 gives up", True)],
)
def test_a_hand_that_a_fortial_kept_face_down_is_not_shown_to_its_own_player(end, is_seen):
    fortial = '[Score "longs 6-0, smalls 2-0"]\n[Dealer "1"]\n'
    game = record.read(f"{fortial}Round 1: 7S QH 9D / AC 10H 10S\n{end}")
    first, second = game.rounds[0].hands
    unknown = (None,) * 3
    assert record.redact(game, 0).rounds[0].hands == (first, unknown)
    assert record.redact(game, 1).rounds[0].hands == (unknown, second if is_seen else unknown)


def test_a_redacted_record_is_the_same_to_the_byte_whatever_the_hidden_cards():
    def shown(hidden, seat):
        rounds = f"Round 1: 7S QH 9D / {hidden}; 1 truc, 0 no\nRound 2: 7S QH 9D / {hidden}; 0 7S"
        game = record.read(DEALER + rounds)
        record.write(game)
        redacted = record.redact(game, seat)
        return record.write(redacted), truc.to_dict(redacted), pickle.dumps(redacted)

    for seat in 0, None:
        assert shown("AC 10H 10S", seat) == shown("KC JD 8S", seat)


def test_a_partner_s_hand_is_hidden_and_a_played_card_does_not_tell_its_place():
    game = record.read(
        '[Rules "players=4"]\n[Dealer "3"]\n'
        "Round 1: 7S QH 9D / AC 10H 10S / KC KD JS / 8C 8D 9H; 0 7S, 1 10S, 2 JS"
    )
    assert "Round 1: 9D QH 7S / 10S ?? ?? / JS ?? ?? / ?? ?? ??" in record.write(
        record.redact(game, 0)
    )


def test_an_error_of_extend_names_no_card():
    start = table("7H KC 9S / 8C KD JH")
    game = record.Record(rules=start.rules, dealer=1, rounds=[record.Round(start.hands)])
    with pytest.raises(TrucError) as caught:
        record.extend(game, table("AS KC 9S / 8C KD JH", "0 AS"))
    assert str(caught.value) == "this state belongs to another game than the record's"
    assert caught.value.__context__ is None


@pytest.mark.parametrize("line", ["1 plays KD", "1 brelan", "0 plays 7S", "1 plys KD"])
def test_a_refused_line_names_no_card_of_the_hands(line):
    def refusal(hands):
        with pytest.raises(truc.FormatError) as caught:
            record.read(f"{DEALER}Round 1: {hands}\n{line}")
        return str(caught.value), vars(caught.value.cause)

    assert refusal("7S QH 9D / AC 10H 10S") == refusal("8C JS KD / 9C 9H QS")


def test_a_later_deal_comes_from_the_seed():
    game = recorded(random_game(1)[:1])
    assert next(record.replay(game, seed=1)) == truc.new_game(seed=1)
    assert next(record.replay(game)) != next(record.replay(game))


def test_a_record_that_was_read_can_be_extended():
    states = random_game(4)
    game = record.read(record.write(recorded(states[:9])))
    assert record.extend(game, states[9]) == recorded(states[:10])


def test_extending_with_the_wrong_state():
    states = random_game(1)
    with pytest.raises(TrucError, match="begins at step 0"):
        record.begin(states[1])
    with pytest.raises(TrucError, match="step 3, not 4"):
        record.extend(recorded(states[:3]), states[4])
    with pytest.raises(TrucError, match="another game"):
        record.extend(recorded(states[:2]), table("7H KC 9S / 8C KD JH", "0 7H"))


def test_a_record_made_by_hand_is_checked():
    made = record.Record(rules=truc.Rules(), dealer=1, draw=[["10C", "7D"]])
    assert made == record.read('[Draw "10C 7D"]')
    with pytest.raises(TrucError, match="seat 1 won the draw"):
        attrs.evolve(GAME, dealer=0)
    with pytest.raises(TrucError, match="not finished"):
        attrs.evolve(GAME, rounds=[record.Round(GAME.rounds[0].hands)] * 2)


def test_a_record_shows_no_card_in_its_repr():
    king = truc.Card.parse("KC")
    assert king in GAME.rounds[0].hands[0]
    assert not any(shown in repr((GAME, GAME.rounds)) for shown in (str(king), repr(king)))


def test_what_a_record_remembers_never_stands_in_for_a_check():
    game = recorded(random_game(2))
    text = record.write(game)
    with pytest.raises(TrucError):
        attrs.evolve(game, dealer=1 - game.dealer, draw=())
    with pytest.raises(TrucError):
        attrs.evolve(game, rounds=game.rounds[1:])
    with pytest.raises(TypeError):
        attrs.evolve(game, rounds=[*game.rounds[:-1], "Round"])
    assert text.startswith(record.write(attrs.evolve(game, rounds=game.rounds[:3])).rstrip())
    assert "??" in record.write(record.redact(game, 0)).partition("Round 2")[0]


def test_a_game_written_at_each_step_is_written_as_at_once():
    first, *states = random_game(3, longs_to_win=2)
    game = record.begin(first)
    for state in states:
        game = record.extend(game, state)
        lang = "en" if state.step % 7 else "fr"
        public = attrs.asdict(game, recurse=False, filter=lambda field, _: field.name[0] != "_")
        assert record.write(game, lang) == record.write(record.Record(**public), lang)


def test_a_step_and_its_text_ask_the_engine_for_no_earlier_round(monkeypatch):
    states = random_game(3, longs_to_win=20)
    game, deals, deal = recorded(states[:-2]), [], truc.deal
    record.write(game)
    monkeypatch.setattr(truc, "deal", lambda *given: deals.append(given) or deal(*given))
    record.write(record.extend(game, states[-2]))
    assert len(game.rounds) > 30
    assert 0 < len(deals) <= 4


def resumed(text, seed):
    *_, state = record.replay(record.read(text), seed=seed)
    return state


def test_unknown_cards_in_play_are_drawn_evenly():
    text = DEALER + "Round 1: 7S QH 9D / KC ?? ??\n1 AC"
    drawn = Counter(card for seed in range(540) for card in resumed(text, seed).hands[1])
    assert drawn.pop(truc.Card.parse("KC")) == 540
    assert len(drawn) == 27
    assert 7 < min(drawn.values()) <= max(drawn.values()) < 36
    assert resumed(text, 1) == resumed(text, 1)
    assert len({resumed(text, None).hands for _ in range(20)}) > 1


def test_unknown_cards_fit_the_declarations():
    text = '[Rules "players=4"]\n[Dealer "3"]\nRound 1: 7S 7H 9D / / / \n1 brelan, 2 brelan, 3 pair'
    ranks = set()
    for seed in range(60):
        hands = resumed(text, seed).hands
        assert list(map(truc.combination, hands)) == ["pair", "brelan", "brelan", "pair"]
        ranks.add(hands[1][0].rank)
    assert ranks == set(truc.Rank) - {"7"}


def test_a_game_goes_on_from_the_cards_that_were_drawn():
    game = record.read(DEALER + "Round 1: 7S QH 9D / ?? ?? ??\n1 pair")
    *_, state = record.replay(game, seed=5)
    while not state.is_over:
        state = truc.apply(state, truc.legal_actions(state)[0])
        game = record.extend(game, state)
    assert truc.view(resumed(record.write(game), 0), 0) == truc.view(state, 0)
