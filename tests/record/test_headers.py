import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from tests.record.games import DEALER, ROUND
from truc import FormatError, Rules, Score, record

FORMAT = '[Format "1"]\n'
NAMES = st.text() | st.sampled_from(["Format", "rules", "Dealer", "Règles", "timing", "Scores"])


@given(
    st.dictionaries(
        NAMES,
        st.text() | st.sampled_from(['"]\n[Dealer "0', "players=4", "\ud800#\\", '[Format "1"]']),
    ),
    st.sampled_from(["en", "fr"]),
)
def test_headers_stay_text(headers, lang):
    text = record.write(record.begin(truc.new_game(dealer=1), headers), lang)
    assert all(line.isprintable() for line in text.split("\n"))
    assert list(record.read(text.encode()).headers.items()) == list(headers.items())


@pytest.mark.parametrize("option", attrs.fields(Rules), ids=lambda option: option.name)
def test_every_house_rule_is_written_and_read(option):
    for choice in option.metadata["choices"][:4]:
        rules = Rules(**{option.name: choice})
        assert record.read(record.write(record.Record(rules=rules, dealer=0))).rules == rules


@pytest.mark.parametrize("start", ["", FORMAT])
@pytest.mark.parametrize(
    "header",
    [
        '\u200e[Rules "top_rank=8"]',
        '[\u2068Rules\u2069 "\u200etop_rank=8"]',
        "[Re\u0300gles “top_rank=8”]",
        "[Rules ‘top_rank=8’]",
        "[Rules 'top_rank=8']",
        '[Rules "top_rank=8”]',
        "[Règles — « top_rank=8 »] (reprise)",
        '- [Rules "top_rank=8"]',
        '[Date "today"] [Rules "top_rank=8"]',
    ],
)
def test_a_setting_as_people_type_it(start, header):
    assert record.read(f"{start}{header}\n{DEALER}{ROUND}").rules == Rules(top_rank="8")


def test_a_remark_does_not_make_a_title_of_a_header():
    assert record.read(f"[Score « longs 3-2 »] (reprise)\n{DEALER}{ROUND}").score == Score((3, 2))


@pytest.mark.parametrize(
    "line",
    [
        "Rules: longs_to_win=1",
        "longs_to_win = 1",
        "Règles maison : 5 longs",
        "Score 3-2",
        "Score longs 3-2, smalls 1-0",
        "Score de départ 3 à 2",
        "Starting at longs 3-2",
        "Partie en 5 longs",
        "Rules top_rank 8",
        "Top rank 8",
        "Le 8 bat le 7",
        '[Longs "5"]',
        "Longs 3-2",
        "Donneur — 1",
        '(Rules "top_rank=8")',
        'Event "Friday"]',
        "[House rules “longs_to_win=1”]",
        "[House rules longs_to_win=1]",
        "[Club name “Niort”]",
        "[Score 3-2] reprise",
        '[Event "Friday"] (top_rank=8)',
        "[Player0 “Ana”] [Player1 “Bo”]",
        '[Scores "3-2"]',
        '[Rulse "top_rank=8"]',
        '[Socre "3-2"]',
        '[FirstDealer "1"]',
        '[Tirages "KH 7S"]',
        '[longs-to-win "1"]',
        '[answer_order "caller"]',
        '[Note "we play to longs_to_win=5"]',
        '[Start "longs 3-2"]',
    ],
)
def test_what_looks_like_a_setting_is_never_passed_over(line):
    with pytest.raises(FormatError) as caught:
        record.read(f"{line}\n{DEALER}{ROUND}")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("[Player 0 “Ana”]", "Player0", "Ana"),
        ("[Joueur n°1 : Bo]", "Player1", "Bo"),
        ("[Player0 ‘👨‍👩‍👧’]", "Player0", "👨‍👩‍👧"),
        ("[Event Soirée d'été]", "Event", "Soirée d'été"),
        ('["Scores" "3-2"]', "Scores", "3-2"),
        *((f'[{name} "x"]', name, "x") for name in ("Date", "Source", "Round", "Information")),
        ('[Result "longs 7-3"]', "Result", "longs 7-3"),
        ('[Dinner "yes"]', "Dinner", "yes"),
        ('[Scorer "Ana"]', "Scorer", "Ana"),
    ],
)
@pytest.mark.parametrize("start", ["", FORMAT])
def test_a_typed_header_of_one_s_own(start, line, name, value):
    assert dict(record.read(f"{start}{line}\n{DEALER}{ROUND}").headers) == {name: value}


@pytest.mark.parametrize(
    "line",
    [
        "[House rules: top_rank=8]",
        "[House rules: 8 beats 7]",
        "[Scores 3-2]",
        "[Jeu: sans fortial]",
    ],
)
def test_a_typed_near_miss_is_refused_under_format_1_too(line):
    with pytest.raises(FormatError, match=r"line 2: .* ambiguous"):
        record.read(f"{FORMAT}{line}\n{DEALER}{ROUND}")


def test_a_record_knows_its_players_names():
    game = record.read(
        f'[Rules "players=4"]\n[joueur_1 "Bo"]\n[Player3 "Di"]\n[Player0 " "]\n{DEALER}'
    )
    assert game.names == (None, "Bo", None, "Di")


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('[Scores "longs 3-2"]', "Scores", "longs 3-2"),
        ('[Result "0-7"]', "Result", "0-7"),
        ('[answer_order "caller"]', "answer_order", "caller"),
        ('[Note "answer_order=caller"]', "Note", "answer_order=caller"),
        ('[rotten_goes_to "next"]', "rotten_goes_to", "next"),
        ('[Variante "sans fortial"]', "Variante", "sans fortial"),
    ],
)
def test_under_format_1_a_header_keeps_its_meaning(line, name, value):
    expected = attrs.evolve(record.read(DEALER + ROUND), headers={name: value})
    assert record.read(f"{FORMAT}{line}\n{DEALER}{ROUND}") == expected
    assert record.read(f"{line}\n{FORMAT}{DEALER}{ROUND}") == expected


@pytest.mark.parametrize("dealer", ["Zoé", "zoe", "Player 1", "Joueur 1"])
def test_the_dealer_may_be_named(dealer):
    assert record.read(f'[Dealer "{dealer}"]\n[Player1 "Zoé"]\n{ROUND}').dealer == 1


def test_a_dealer_s_name_needs_its_header():
    with pytest.raises(FormatError, match=r"line 1: .*Player0"):
        record.read(f'[Dealer "Zoé"]\n{ROUND}')
