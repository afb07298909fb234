"""Whole files as a club might type and save them: each is read as meant, or its fault is named."""

import csv
import io

import attrs
import pytest

from tests.record.games import CLEAN, GAME, contents, is_french
from tests.table import actions
from truc import FormatError, record

TYPED = """\
Club de Niort, vendredi 3 mai, 20h30
[Joueur 0 : Ana]
[Joueur 1 : Bo]
[Donneur : Bo]
Manche 1 : 8 R V (Bo) / R 7 9 (Ana)
Ana joue le roi et Bo le huit
Bo trute, Ana se couche
"""
MEANT = record.read(
    '[Player0 "Ana"]\n[Player1 "Bo"]\n[Dealer "1"]\n'
    "Round 1: KS 7S 9S / 8S KH JS\n0 KS, 1 8S, 1 truc, 0 gives up"
)


def refusal(text):
    with pytest.raises(FormatError) as caught:
        record.read(text)
    assert is_french(caught.value)
    return caught.value


def seated(*seats):
    return "".join(f"[Joueur {seat} : {name}]\n" for seat, name in zip(seats, "WXYZ", strict=False))


@pytest.mark.parametrize(
    ("headers", "line", "advice"),
    [
        (seated(1, 2), 2, "seats count from 0, so two are Player0 and Player1"),
        (seated(0, 1, 2, 3), 3, 'To seat four, add [Rules "players=4"]'),
        (seated(1, 2, 3, 4), 2, "seats count from 0"),
        (seated(1, 2, 3, 4) + "[Règles : players=4]\n", 4, "so four are Player0 to Player3"),
        ('[Player1 "Ana"]\n[Player2 "Bo"]\n', 2, "seats count from 0"),
        ('[Format "1"]\n' + seated(1, 2), 3, "seats count from 0"),
        ('[Player0 "Ana"]\n[Joueur0 "Bo"]\n', 1, "given twice"),
    ],
)
def test_the_players_must_fit_the_table(headers, line, advice):
    error = refusal(f"{headers}[Donneur : 1]\nManche 1")
    assert (error.line, advice in error.cause) == (line, True)


def test_a_name_for_no_seat_that_the_library_wrote_is_only_text():
    game = attrs.evolve(GAME, headers={"Player2": "Cy", "Player0": "Ana", "Joueur0": "Bo"})
    assert record.read(record.write(game)) == game


@pytest.mark.parametrize("name", ["Petit", "Long", "Small", "M. Petit", "Score", "Ana 2", "Lelong"])
@pytest.mark.parametrize("header", ["[Joueur 1 : {}]", '[Player1 "{}"]'])
def test_a_player_may_have_a_token_s_name(header, name):
    game = record.read(TYPED.replace("[Joueur 1 : Bo]", header.format(name)).replace("Bo", name))
    assert (game.names, game.rounds) == (("Ana", name), MEANT.rounds)


@pytest.mark.parametrize("end", ["\v", "\v\r\n", "\f", "\u2028"])
def test_a_word_processor_s_line_breaks(end):
    assert record.read(TYPED.replace("\n", end)) == MEANT
    assert record.read(CLEAN.replace("\n", end).encode()) == GAME


def test_a_soft_break_ends_a_comment_and_counts_as_a_line():
    assert record.read(TYPED.replace("huit\n", "huit # bien joué\v")) == MEANT
    assert refusal(TYPED.replace("trute", "truite").replace("\n", "\v")).line == 7


@pytest.mark.parametrize("bullet", ["\uf0b7\t", "\uf0a7 ", "\uf0d8", "o\t", "§\t", "➢ ", "✓ "])
def test_a_word_processor_s_bullets(bullet):
    assert record.read("".join(bullet + line for line in TYPED.splitlines(keepends=True))) == MEANT


def from_a_spreadsheet(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        from_a_spreadsheet([line] for line in CLEAN.splitlines()),
        from_a_spreadsheet(([line, "", ""] for line in CLEAN.splitlines()), delimiter=";"),
        from_a_spreadsheet([[CLEAN]]),
        from_a_spreadsheet(([line] for line in TYPED.splitlines()), quoting=csv.QUOTE_ALL),
        from_a_spreadsheet([line] for line in TYPED.replace(" / ", ", ").splitlines()),
    ],
    ids=["a line a row", "semicolons", "one cell", "all quoted", "a deal quoted"],
)
def test_a_spreadsheet_s_quotes_are_named(text):
    assert "spreadsheet" in refusal(text).cause


@pytest.mark.parametrize(
    ("line", "may_be_a_remark"),
    [
        ("Quelle soirée", True),
        ("A pause", True),
        ("Bo joue le valet, quel coup", True),
        ("Bo plys JH", False),
        ("Bo a laissé tomber", False),
        ("Bob joue le valet", False),
        ("1JH", False),
        ("Bo joue le valet (Ana trute)", False),
        ("Rond 2 : 7 8 9 / R R R", False),
        ('[Rules "top_rank=8"]', False),
        ("Ana gagne", False),
        ("Cy remplace Bo", False),
    ],
)
def test_only_what_may_be_a_remark_is_told_to_become_a_comment(line, may_be_a_remark):
    error = refusal(TYPED.replace("Bo trute, Ana se couche", line))
    assert (error.line, "#" in error.cause) == (7, may_be_a_remark)


def test_a_change_of_player_in_other_words_is_shown_its_form():
    for line in "Cy remplace Bo", "Bo remplace Ana", 'Place 1 : "Cy" remplace Bo':
        assert 'Seat 1: "Cy" replaces "Bo"' in refusal(TYPED + line).cause


def test_an_evening_s_e_mail():
    won = '[Rules "longs_to_win=1"]\n' + TYPED.partition("\n")[2].replace(
        "Ana se couche", "Ana va voir, Bo le valet, Ana le sept, Ana le neuf, Bo le roi"
    )
    mail = (
        f"Bonjour à tous,\n\nVoici nos 3 parties du 3 mai.\n\nTable 1\n{TYPED}\n"
        f"Table 2\n{TYPED}Bo a laissé tomber\n\nTable 7\n{won}Bo gagne\n\nÀ vendredi 10,\nAna\n"
    )
    first, error, last = contents(mail.encode("cp1252"))
    assert (first, error.line) == (MEANT, 22)
    assert last.rounds[0].actions[-2:] == actions("0 9S, 1 KH")


def test_too_many_headers_are_one_fault_and_cost_no_other_game():
    many = "".join(f'[A{number} "x"]\n' for number in range(5000))
    first, error, last = contents(f'{CLEAN}[Format "1"]\n{many}[Dealer "0"]\nRound 1\n\n{TYPED}')
    assert (first, "limited to 1000 headers" in error.cause, last) == (GAME, True, MEANT)
