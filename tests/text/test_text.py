import pickle
import re

import pytest

import truc
from tests.cases import CASES, FOUR, TWO
from tests.core.lookalikes import lookalikes
from tests.table import action, table
from truc import host, scoresheet, text, turns
from truc.turns import Turn

ENUMS = (truc.Rank, truc.Suit, truc.Token, truc.Combination, truc.Phase, truc.Ending, truc.Reason)


def everything():
    yield from (*truc.DECK, *(member for kind in ENUMS for member in kind))
    for case in CASES:
        state = case.position()
        yield from (state, state.score, *truc.legal_actions(state))
        try:
            after = truc.apply(state, action(case.action))
        except truc.IllegalActionError as error:
            yield error
        else:
            yield from (truc.view(after, 0), *after.events, *after.tricks)
            yield from filter(None, [after.last_round])


def test_nothing_is_missing_in_either_language():
    values = list(everything())
    assert {*truc.Action.__args__, *truc.Event.__args__} <= set(map(type, values))
    results = [value for value in values if isinstance(value, truc.RoundResult)]
    assert {result.ending for result in results} == set(truc.Ending)
    for value in values:
        english, french = (text.describe(value, lang) for lang in text.LANGUAGES)
        assert not set(english + french) & set("{}~")
        assert english != french or english in ("long", "brelan", "fortial")


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_every_card_and_reason_reads_differently_and_cards_read_back(lang):
    assert len({text.describe(reason, lang) for reason in truc.Reason}) == len(truc.Reason)
    for card in truc.DECK:
        assert truc.Card.parse(text.describe(card, lang)) == card
        assert truc.Card.parse(text.label(card, lang)) == card


def test_names_are_put_in_as_they_are():
    names = ["Ana", "{seat}", "Cy", "<Di>"]
    state = table(FOUR, "1 truc, 0 give_up, 2 give_up")
    assert [text.describe(event, names=names) for event in state.events] == [
        "Cy gives up.",
        "The Truc is refused: one small for {seat} and <Di>.",
    ]
    assert text.describe(truc.Play(0, "AS"), "fr", names) == "Ana joue l'as de pique."


def said(value, **options):
    return [text.describe(value, lang, **options).replace("\xa0", " ") for lang in text.LANGUAGES]


def test_the_reader_is_addressed():
    state = table(TWO, "0 7H, 1 JH, 0 KC, 1 KD")
    assert said(truc.Play(0, "AC"), reader=0) == [
        "You play the ace of clubs.",
        "Vous jouez l'as de trèfle.",
    ]
    assert said(truc.GiveUp(1), reader=1) == ["You give up.", "Vous vous couchez."]
    assert said(state, reader=0) == ["Your turn to deal.", "À vous de donner."]
    assert said(state.last_round, reader=1) == said(state.last_round)
    assert said(truc.GameEnded(0), names=["Ana", "Bo", "Cy", "Di"], reader=2) == [
        "You and Ana win the game.",
        "Ana et vous gagnez la partie.",
    ]


def test_the_reader_is_never_named_nor_given_a_verb_of_the_third_person():
    for value in everything():
        english, french = said(value, reader=0)
        assert not re.search(r"(?i)(player|team) 0|\byou (\w+[^s]s|is)\b", english)
        assert not re.search(r"(?i)(joueur|équipe) 0|\bde vous\.", french)
        assert re.match(r"(?!Vous )|Vous (vous |ne )?(\w+ez|êtes)\b", french)


@pytest.mark.parametrize("name", ["Les Verts", "Le Chat"])
def test_no_french_word_would_merge_with_a_name(name):
    for value in (*everything(), truc.forfeit(table(TWO), 0), Turn.first(table(FOUR))):
        players = value.rules.players if isinstance(value, truc.State | truc.View) else 4
        assert not re.search(
            f"(?i)\\b(à|de|que) {name}", text.describe(value, "fr", [name] * players)
        )


def test_the_offer_tells_of_a_pair_only_to_its_holder():
    pair, none = (Turn.first(table(f"7H KC 9S / 8C KD {card}")) for card in ("KH", "JH"))
    assert said(pair, reader=1) == [
        "Player 0 is to play. You may call Truc or declare first, or wait.",
        "Au joueur 0 de jouer. Vous pouvez d'abord truter ou annoncer, ou bien attendre.",
    ]
    assert said(none, reader=1)[0] == "Player 0 is to play. You may call Truc first, or wait."
    assert said(pair)[0] == "Player 0 is to play. Player 1 may speak first, or wait."
    for reader in None, 0:
        assert said(pair, reader=reader) == said(none, reader=reader)
    assert said(truc.view(pair.state, 1), reader=1) == said(pair, reader=1)
    assert said(pair.after(None))[0] == "Player 0 is to play."


def test_no_sentence_tells_its_reader_of_another_hand():
    def told(reader, state):
        views = [truc.view(state, seat) for seat in range(state.rules.players)]
        asked = [Turn(state, seat) for seat in turns.offers(state)]
        return [text.describe(value, reader=reader) for value in (state, *views, *asked)]

    for reader, first, second in lookalikes():
        assert told(reader, first) == told(reader, second)


def test_a_declaration_that_is_a_call_is_said_to_be():
    declared, called = (
        table("KH KS 9D / 8C KD JH", history, declarations="truc")
        for history in ("0 pair", "0 truc")
    )
    assert said(declared, reader=1) == [
        f"The declaration counts as a Truc. {said(called, reader=1)[0]}",
        f"L'annonce vaut un Truc. {said(called, reader=1)[1]}",
    ]


NAMES = ["Ana", "Éric"]
HANDS = "KC 7H 9S / 8C KD JH"
FOR_A_LONG = "0 truc, 1 accept, 0 7H, 1 JH, 0 KC, 1 8C, 1 KD, 0 9S"


@pytest.mark.parametrize(
    ("history", "rotten_goes_to", "reason", "winner"),
    [
        ("0 9S, 1 JH, 1 8C, 0 7H, 0 KC, 1 KD", "first", "so the first one decides", "Éric"),
        ("0 7H, 1 JH, 0 KC, 1 KD", "first", "so the first one decides", "Ana"),
        ("0 KC, 1 KD, 1 JH, 0 7H", "first", "so the second one decides", "Ana"),
        ("0 KC, 1 KD, 1 JH, 0 7H", "next", "so the second one decides", "Ana"),
        ("0 7H, 1 JH, 0 KC, 1 KD, 1 8C, 0 9S", "next", "whoever takes the next", "Éric"),
    ],
)
def test_a_round_decided_by_a_rotten_trick_says_so(history, rotten_goes_to, reason, winner):
    result = table(HANDS, history, rotten_goes_to=rotten_goes_to).last_round
    english, french = said(truc.RoundEnded(result), names=NAMES)
    assert english.endswith(f"{reason}. The round goes to {winner}, for one small.")
    assert re.search(f"pourri.* Un petit pour {winner}.$", french)


def test_a_rotten_trick_is_no_reason_for_a_round_that_was_given_up():
    result = table(HANDS, "0 KC, 1 KD, 1 truc, 0 give_up").last_round
    assert said(result, names=NAMES)[0] == "The Truc is refused: one small for Éric."


@pytest.mark.parametrize(
    ("history", "setup", "swept"),
    [
        (FOR_A_LONG, {}, None),
        (FOR_A_LONG, {"smalls": (2, 0)}, "2 smalls from Ana."),
        (FOR_A_LONG, {"smalls": (0, 2)}, None),
        (FOR_A_LONG, {"smalls": (1, 2), "truc_keeps_smalls": True}, "one small from Ana."),
        ("1 truc, 0 give_up", {"smalls": (1, 2), "smalls_per_long": 4}, None),
    ],
)
def test_a_round_says_whose_smalls_it_sweeps(history, setup, swept):
    english, french = said(table(HANDS, history, **setup).last_round, names=NAMES)
    assert (english.partition("sweeps away ")[2] or None) == swept
    assert ("efface" in french) == bool(swept)


def test_two_rotten_tricks_leave_it_to_the_third():
    result = table("KC QH 7H / KD QS 9S", "0 KC, 1 KD, 1 QS, 0 QH, 0 7H, 1 9S").last_round
    assert said(result)[0].startswith("Two tricks are rotten, so the third one decides.")


def test_a_small_that_completes_a_long_says_so_once():
    events = table(HANDS, "1 truc, 0 give_up", smalls=(1, 2)).events
    assert [said(event, names=NAMES)[0] for event in events[1:]] == [
        "The Truc is refused: one small for Éric.",
        "That completes a long for Éric, and clears all smalls.",
    ]
    assert " ".join(said(event)[1] for event in events).count("long") == 1


def test_equal_values_get_equal_words():
    swept = [table(HANDS, each, smalls=(1, 2)) for each in (FOR_A_LONG, "1 truc, 0 give_up")]
    for value in (*everything(), *swept[0].events, *swept[1].events):
        if not isinstance(value, truc.TrucError):
            assert said(truc.from_dict(truc.to_dict(value))) == said(value)


def test_a_forfeit_is_told_by_the_state_the_view_and_the_event():
    ended = truc.forfeit(table(HANDS), 0)
    for value in ended, truc.view(ended, 0), *ended.events:
        assert said(value, names=NAMES) == [
            "The game goes to Éric, by forfeit.",
            "Victoire par forfait pour Éric.",
        ]
        assert said(value, reader=1)[0] == "You win the game, by forfeit."
    won = table(HANDS, FOR_A_LONG, longs_to_win=1)
    assert said(won, names=NAMES)[0] == "The game goes to Éric."


@pytest.mark.parametrize(
    ("hands", "history", "theirs", "english", "french"),
    [
        (TWO, "", 0, "Passing concedes one small.", "Passer, c'est céder un petit."),
        (TWO, "", 2, "one small, which makes a long.", "un petit, qui complète un long."),
        (FOUR, "", 0, "as a team concedes one small.", "tous les deux, c'est céder un petit."),
        (FOUR, "0 pass", 0, "Passing concedes one small.", "Passer, c'est céder un petit."),
    ],
)
def test_in_fortial_a_pass_has_its_cost(hands, history, theirs, english, french):
    sentences = said(table(hands, history, longs=(6, 0), smalls=(2, theirs)))
    assert sentences[0].endswith(english)
    assert sentences[1].endswith(french)


@pytest.mark.parametrize("lang", text.LANGUAGES)
@pytest.mark.parametrize("combination", truc.Combination)
def test_the_button_the_log_and_the_rules_have_one_word_for_a_combination(combination, lang):
    declare, word = truc.Declare(0, combination), text.describe(combination, lang)
    for words in text.label(declare, lang), text.describe(declare, lang):
        assert f" {word}" in words
    assert f" {word} " in text.summary(truc.Rules(), lang)


@pytest.mark.parametrize(
    ("hands", "history", "score", "english", "french"),
    [
        (TWO, "0 truc", {}, "giving up concedes one small", "se coucher, c'est céder un petit"),
        (TWO, "0 truc", {"smalls": (0, 2)}, "concedes one small", "céder un petit"),
        (TWO, "0 truc", {"smalls": (2, 0)}, "which makes a long", "qui complète un long"),
        (TWO, "0 truc", {"longs": (6, 0), "smalls": (2, 0)}, "loses the game", "perdre la partie"),
        (FOUR, "0 truc", {}, "as a team concedes one small", "tous les deux, c'est céder un petit"),
        (FOUR, "0 truc, 1 give_up", {}, "up concedes one small", "coucher, c'est céder un petit"),
    ],
)
def test_facing_a_truc_each_answer_has_its_cost(hands, history, score, english, french):
    sentences = said(table(hands, history, **score))
    assert re.search(f"Accepting plays the round for one long; .*{english}.$", sentences[0])
    assert re.search(f"Accepter, c'est jouer pour un long ; .*{french}.$", sentences[1])


def test_whose_turn_it_is_in_french():
    told = [said(table(TWO), names=[name, "Bo"])[1] for name in ("Éric", "Les Verts")]
    assert told == ["À Éric de jouer.", "Les Verts, à vous de jouer."]


def refusals():
    rules = truc.Rules()
    fresh = scoresheet.begin(rules)
    one, both = (scoresheet.begin(rules, score=truc.Score((6, longs), (2, 2))) for longs in (0, 6))
    short = scoresheet.begin(truc.Rules(longs_to_win=1))
    alone, pair = (
        host.begin(table(TWO), [host.Seat("Ana"), host.Seat("Bo", bot)]) for bot in ("random", None)
    )
    return [
        lambda: scoresheet.add(fresh, "void", 0),
        lambda: scoresheet.add(fresh, "passed", 0),
        lambda: scoresheet.add(both, "passed", 0),
        lambda: scoresheet.add(fresh, "given_up", 0, truc=True),
        lambda: scoresheet.add(one, "passed", 0),
        lambda: scoresheet.add(one, "given_up", 1),
        lambda: scoresheet.add(one, "tricks", 1),
        lambda: scoresheet.add(scoresheet.add(one, "given_up", 0), "void", None),
        lambda: scoresheet.add(fresh, "tricks", 2),
        lambda: scoresheet.undo(fresh),
        lambda: scoresheet.amend(fresh, 1, "tricks", 0),
        lambda: scoresheet.amend(
            scoresheet.add(scoresheet.add(short, "tricks", 0), "tricks", 1),
            1,
            "tricks",
            0,
            truc=True,
        ),
        lambda: scoresheet.begin(rules, dealer=2),
        lambda: scoresheet.begin(rules, score=truc.Score(smalls=(3, 0))),
        lambda: scoresheet.begin(rules, score=truc.Score(longs=(8, 0))),
        lambda: truc.Score(longs=(-1, 0)),
        lambda: truc.Rules(longs_to_win=0),
        lambda: truc.Rules(rotten_goes_to="last"),
        lambda: truc.round_winner([0]),
        lambda: truc.round_winner([0, 0, 1]),
        lambda: truc.combination(["7H", "7H", "8C"]),
        lambda: truc.combination(["7H"]),
        lambda: host.act(pair, 0, truc.Truc(1), pair.version),
        lambda: host.act(
            host.act(pair, 0, truc.Truc(0), pair.version), 1, truc.Accept(1), pair.version
        ),
        lambda: host.undo(pair, 0),
        lambda: host.undo(alone, 0),
        lambda: host.again(alone),
    ]


def test_whatever_a_player_can_cause_has_its_own_sentence_in_both_languages():
    told = set()
    for refused in refusals():
        with pytest.raises(truc.TrucError) as caught:
            refused()
        english, french = said(pickle.loads(pickle.dumps(caught.value)), names=NAMES)
        assert not re.search(r"\b(is|not|the|must|has|to|of)\b", french), english
        told.add(french)
    assert len(told) == len(refusals())


def test_a_programmer_s_mistake_keeps_its_english():
    assert said(truc.TrucError("oops")) == [
        "That is refused: oops.",
        "Ce n'est pas possible : oops.",
    ]


def test_an_error_keeps_its_place():
    assert said(truc.FormatError("too deep", path="$.a")) == [
        "That cannot be read ($.a): too deep.",
        "Lecture impossible ($.a) : too deep.",
    ]
    with pytest.raises(truc.FormatError) as caught:
        truc.Card.parse("6H")
    in_a_record = truc.FormatError(caught.value.cause, line=3)
    assert said(in_a_record)[1].startswith("Lecture impossible (ligne 3) : « 6H » n'est pas une")


def test_bad_arguments():
    with pytest.raises(truc.TrucError, match="seat"):
        text.describe(table(TWO), reader=2)
    with pytest.raises(truc.TrucError, match="'en' or 'fr'"):
        text.describe(truc.Truc(0), "de")
    with pytest.raises(truc.TrucError, match="one name a seat"):
        text.describe(truc.Truc(0), names=["Ana"])
    with pytest.raises(TypeError):
        text.describe(7)
