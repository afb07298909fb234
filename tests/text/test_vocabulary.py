import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from tests.cases import FOUR
from tests.table import action, every_action, table
from truc import record, testing, text
from truc._languages import LANGUAGES
from truc.record._writing import write_action
from truc.text._vocabulary import WORDS

HANDS = "AH QS 7D / KC KD 10S"
VIEWS = {
    "lead": truc.view(table(HANDS), 0),
    "offer": truc.view(table(HANDS), 1),
    "follow": truc.view(table(HANDS, "0 7D"), 1),
    "answer": truc.view(table(HANDS, "0 truc"), 1),
    "fortial": truc.view(table(HANDS, longs=(6, 0), smalls=(2, 0)), 0),
    "deal": truc.view(truc.new_game(dealer=0), 0),
    "brelan": truc.view(table("9H 9S 9D / KC KD 10S"), 0),
}
ACTIONS = [each for each in every_action(2) if each.seat == 1 and each != truc.Deal(1)]


def read_action(seat, said):
    """What a record makes of these words, at a moment when they are legal."""
    fortial = '[Score "longs 0-6, smalls 0-2"]\n'
    for headers, before in ("", ""), ("", "0 truc"), (fortial, ""):
        with suppress(truc.FormatError):
            game = record.read(f'{headers}[Dealer "0"]\nRound 1\n{before}\n{seat} {said}')
            yield game.rounds[0].actions[-1]


def cases(*rows):
    return [(where, said, what) for where, what, ways in rows for said in ways.split("|")]


@pytest.mark.parametrize(
    ("where", "said", "meant"),
    cases(
        ("lead", "0 AH", "the ace|Ace.|A|a|ah|A♥️|l'as|L’AS|las|l as de coeur|as|As|mon as|an ace"),
        ("lead", "0 AH", "I'll play my ace, please|JE JOUE L'AS DE CŒUR|play the ace of hearts"),
        ("lead", "0 QS", "la reine|I'm playing the queen"),
        ("lead", "0 QS", "la dame de pique|dame|D|q|Q♠|dp|a queen|bon, je pose la dame|plays QS"),
        ("lead", "0 QS", "0 plays QS|Joueur 0 joue la dame de pique.|\u200ela\xa0dame\n|*queen*"),
        ("lead", "0 7D", "7|a 7|le 7 de carreau|sept|un sept|I lead the seven|7 of diamonds|7 ♦"),
        ("lead", "0 truc", "Truc!|TRUC !!!|trut|je trute|I call|I call Truc|je dis truc|Truc 😎"),
        ("follow", "1 KC", "roi de trèfle|the king of clubs|R♣"),
        ("follow", "1 10S", "10|dix|a ten|t|le 10 de pique s'il vous plaît"),
        ("offer", "1 pair", "pair|I have a pair|j'ai une paire|two same and one false|1 paire"),
        ("offer", "1 pair", "j’annonce deux pareilles et une fausse|I declare a pair|j'annonce"),
        ("offer", None, "wait|I'll wait|j'attends|jattends|rien|I say nothing"),
        ("brelan", "0 brelan", "brelan!|j'ai un brelan|I've got three of a kind|declare"),
        ("answer", "1 accept", "Play|Come|I call|call|I accept|ok, let's play|I'm in|accepts"),
        ("answer", "1 accept", "j'accepte|j accepte|je vais voir|Allez voir|allez, je veux voir"),
        ("answer", "1 accept", "Jouez !|Venez !|accept Truc|j'accepte le trut|I call it"),
        ("answer", "1 give_up", "fold|I give up|give-up|je me couche|tant pis, on se couche"),
        ("answer", "1 accept", "oui|Yes!|on suit|je te suis|suivre|vas-y|banco|oui oui|ok, oui"),
        ("answer", "1 give_up", "non|No.|je passe|pass|j'me couche|jme couche|sans moi|non merci"),
        ("answer", "1 give_up", "j'suis pas|je ne te suis pas|je te suis pas"),
        ("answer", "1 give_up", "je ne suis pas|non, je me couche|no, I give up|Se coucher"),
        ("fortial", "0 pass", "je passe|I pass|Passer|passes|non|no"),
        ("fortial", "0 truc", "I call|« Truc ! »|oui|yes"),
        ("lead", "0 truc", "j'trute|jtrute|je toque"),
        ("lead", "0 QS", "j'entame avec la dame|I lead with the queen|ok QS|qs please"),
        ("lead", "0 AH", "AH|play ah|je joue AH !|I play a|je joue l'as"),
        ("offer", "1 pair", "deux pareilles|2 pareilles 1 fausse !"),
        ("lead", "0 truc", "/truc|/truc@TrucBot|@bot truc|truc @bot|truc 🔥|💪🏽 Truc ✨|!truc"),
        ("lead", "0 AH", "/play AH|/play@bot AH|/AH|@bot /play ah|@truc-bot: AH"),
        ("lead", "0 7D", "@bot 7|<@1234> 7|/7|7 🔥"),
        ("answer", "1 give_up", "/give_up|@bot non|ok je me couche|d'accord, non"),
        ("deal", "0 deal", "deal|je donne|I'll deal the cards"),
    ),
)
def test_what_people_say(where, said, meant):
    assert text.parse(said, VIEWS[where]) == (meant and action(meant))


@pytest.mark.parametrize(
    ("where", "said", "fault"),
    cases(
        ("offer", "unknown", "| \n|oui|no"),
        ("lead", "unknown", "hello|I have the ace|j'ai un truc|un truc|truc?|truck|1|…|👍"),
        ("lead", "unknown", "play a card|play a heart|hearts|queens|nice ace|you play"),
        ("lead", "unknown", "1 plays AH|0 7|0 - 7|0-10|tu as|if I play the ace|\x1b[2J|\ud800"),
        ("lead", "unknown", "Ah|ah !|ah bon|Ah, merci !|ok ah|Ah :)|ah ah|là, ah|Ah, la dame"),
        (
            "lead",
            "unknown",
            "à|À|a\u0300|je joue à|à cœur|ok a|a :p|:D|ok d|oui|non|je ne sais pas",
        ),
        ("lead", "unknown", "I played the ace|j'ai joué la dame|no idea|not bad|pas mal"),
        ("answer", "unknown", "I see|come on|you give up|should I fold|plays|oui non|oui ?"),
        ("answer", "unknown", "je vais me coucher|bon, on va se coucher|je veux me coucher"),
        ("lead", "unknown", "the ace " * 100),
        ("lead", "negation", "not the ace|pas la dame|no truc|I don't call|je ne trute pas"),
        ("answer", "negation", "je n'accepte pas|I won’t give up|j'accepte pas|dont fold|no fold"),
        ("lead", "several", "truc and the ace|l'as ou la dame|AH QS|A Q|J 7|A 7D|truc, 7"),
        ("answer", "several", "accept or fold|wait, I accept"),
        (
            "lead",
            "unknown",
            "/|/help|//truc|@bot|@truc|truc@example.org|truc 👎|truc ❓|❌ 7|ah 🔥",
        ),
        ("lead", "unknown", "ok|d'accord|ok 8h|8h merci|oui, 9 h|d'accord 10h !|7h 👍"),
        ("answer", "ambiguous", "ok|OK !|okay 👍|d'accord|Bon, d’accord.|ok ok|@bot ok|ça marche"),
        ("lead", "not_on_offer", "8h|8H!|ok 8H|je joue 8h|ok, le 8h"),
        ("lead", "negation", "@bot not the ace"),
        ("lead", "ambiguous", "dame c|1H|je joue le 7K"),
        ("lead", "not_on_offer", "the king|ace of spades|AS|play|wait|pass|pair|deal"),
        ("offer", "not_on_offer", "the king|je passe|brelan"),
        ("answer", "not_on_offer", "truc|I call Truc|play the king|wait"),
    ),
)
def test_it_never_guesses(where, said, fault):
    with pytest.raises(truc.FormatError) as caught:
        text.parse(said, VIEWS[where])
    error = pickle.loads(pickle.dumps(caught.value))
    english, french = (text.describe(error, lang) for lang in LANGUAGES)
    assert error.fault == fault
    assert english.lower() == f"{error}.".lower()
    assert not re.search(r"\b(is|was)\b", french)
    assert english.isprintable()
    assert len(english) < 200


@pytest.mark.parametrize(
    ("where", "said", "told"),
    [
        ("offer", "the king", ". Ana is to play."),
        ("answer", "truc", ". Your turn: accept the Truc or give up."),
        ("follow", "the ace", ": that card is not in the player's hand. Your turn to play."),
    ],
)
def test_a_move_that_is_not_on_offer_is_told_whose_turn_it_is(where, said, told):
    with pytest.raises(truc.FormatError) as caught:
        text.parse(said, VIEWS[where])
    sentence = text.describe(caught.value, names=["Ana", "Bo"], reader=1)
    assert sentence == f"{said!r} is not one of the choices now{told}"


def test_yes_and_no_are_only_for_the_seat_that_is_asked():
    state = table(FOUR, "1 truc")
    assert text.parse("non", truc.view(state, 0)) == action("0 give_up")
    for seat in 1, 2, 3, None:
        for said in "oui", "ok":
            with pytest.raises(truc.FormatError) as caught:
                text.parse(said, truc.view(state, seat))
            assert caught.value.fault == "unknown"


def test_of_two_cards_of_a_rank_either_will_do_and_as_may_be_the_ace_of_spades():
    assert text.parse("king", VIEWS["follow"]).card.rank == "K"
    aces = truc.view(table("AC AS AH / KC KD 10S"), 0)
    for said in "as", "AS", "0 AS", "0 plays AS":
        assert text.parse(said, aces) == action("0 AS")


def test_a_refusal_does_not_depend_on_the_hand():
    def refusal(hands, history, said):
        with pytest.raises(truc.FormatError) as caught:
            text.parse(said, truc.view(table(hands, history), 1))
        return vars(caught.value)

    other = "AH QS 7D / 8C 9D JS"
    assert refusal(HANDS, "", "king") == refusal(other, "", "king")
    assert refusal(HANDS, "0 truc", "pair") == refusal(other, "0 truc", "pair")


def test_only_a_seat_that_may_speak_out_of_turn_waits():
    for seen in (
        truc.view(table(HANDS), None),
        truc.view(table(HANDS, timing="own_turn"), 1),
        truc.view(truc.forfeit(table(HANDS), 0), 1),
    ):
        with pytest.raises(truc.FormatError, match="not one of the choices"):
            text.parse("wait", seen)


@given(testing.states(), st.integers(0, 1), st.sampled_from(LANGUAGES))
def test_the_library_s_words_are_read_exactly_when_on_offer(state, seat, lang):
    seen = truc.view(state, seat)
    for each in (each for each in every_action(2) if each.seat == seat):
        labels = (text.label(each, lang, spoken=spoken) for spoken in (False, True))
        for said in *labels, text.describe(each, lang), write_action(each, lang):
            if each in seen.actions:
                assert text.parse(said, seen) == each
            elif each == truc.Pass(seat) and truc.GiveUp(seat) in seen.actions:
                assert text.parse(said, seen) == truc.GiveUp(seat)
            else:
                with pytest.raises(truc.FormatError, match="not one of the choices"):
                    text.parse(said, seen)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_record_reads_whatever_is_said_of_an_action(lang):
    for each in ACTIONS:
        addressed = text.describe(each, lang, reader=1)
        for said in (
            text.label(each, lang),
            write_action(each, lang),
            text.describe(each, lang, ["Ana", "Bo"]).removeprefix("Bo "),
            addressed,
            addressed.partition(" ")[2],
        ):
            assert each in read_action(1, said)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_word_is_shadowed_by_another(lang):
    for each in (each for each in ACTIONS if not isinstance(each, truc.Play)):
        for said in WORDS[lang](getattr(each, "combination", type(each).__name__)).split("|"):
            assert each in read_action(1, said)


def test_a_card_may_have_its_article():
    for said, card in ("le roi de coeur", "KH"), ("L’as de pique", "AS"), ("the 7 of clubs", "7C"):
        assert str(truc.Card.parse(said)) == card


@pytest.mark.parametrize("said", ["l'as", "le roi", "A 7H", "RC", "1H", "7K"])
def test_a_card_s_error_is_translated(said):
    with pytest.raises(truc.FormatError) as caught:
        truc.Card.parse(said)
    error = pickle.loads(pickle.dumps(caught.value))
    assert text.describe(error) == f"{error}."
    assert error.fault is None
    assert re.match(f"«.{said}.» (n'est pas une carte|est ambigu)", text.describe(error, "fr"))


def test_wrong_types():
    with pytest.raises(TypeError, match="said must be a str"):
        text.parse(None, VIEWS["lead"])
    with pytest.raises(TypeError, match="view must be a View"):
        text.parse("truc", table(HANDS))
