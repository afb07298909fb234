"""A title or a header of one's own never hides a rule, and ordinary ones open."""

import pytest

from tests.record.games import DEALER, FINISHED, NAMES, ROUND, UNFINISHED, contents, is_french
from truc import FormatError, record

GAME = NAMES + DEALER + ROUND

RULES = """\
Partie en 5 points, le 8 est maître
Game to 5
Game to five
Game to 21
Best of 3
Partie en 5
Partie en cinq
En 5
Jusqu'à 5
5 gagnants
Le 8 est maître
Le huit l'emporte sur tout
Maître : 8
8 high
Eights high
Target: 5
Points 5
Partie en 5pts
Partie courte (5)
Reprise à 3-2 pour Ana
Reprise 3-2
Reprise 3/2
Reprise 3:2
Reprise, 3 à 2
Reprise à trois partout
Ana 3, Cy 2
Nous 3 - Eux 2
Ana leads by two
Partie 3-2
Partie 8 maître
Sudden death: one long
Cy part avec un long d'avance
Vendredi 3 mai, partie en 5
Vendredi 3-2
Table 3, on joue en 5
Finale à 20h en 5
Ｇａｍｅ ｔｏ ５
""".splitlines()
ORDINARY = """\
Table 3
Table 3 - Partie 2
Finale : table n°12
Poule 4, salle 2
Poule 1A
Partie 2 sur 3
Game 2 of 3, board 4
Journée 5 — Niort
Finale (2)
1/2 finale
3e tournoi d'été
2nd annual cup
Saison 2024-2025
Saison 2024/25
Championnat des Deux-Sèvres
Club de Niort (79)
Les 50 ans du club
Vendredi 3 mai 2025, 20h30
Soirée du vendredi 13
Les 3 et 4 mai
Le 1er sept. 2025 à 20 h 30
May 3, 2025 at 8 pm
Saturday the 3rd of May, 8.30pm
03.05.2025 20:15
03-May-25
Niort, le 3/5
Bonjour à tous,
Salut vous deux !
Hi Cy, here are the two games from last night.
Voici nos 3 parties d'hier, à bientôt
Le 3 mai 2025 à 20:15, Cy <cy.79@example.org> a écrit :
Date: Sat, 3 May 2025 20:15:03 +0200
Tél. 06 12 34 56 78
https://example.org/club/3/photos
Petit contre Long
Un long dimanche
Le point sur la saison
Coupe des maîtres
""".splitlines()


@pytest.mark.parametrize("title", RULES)
def test_a_title_that_may_be_a_rule_is_refused_with_the_way_to_write_it(title):
    with pytest.raises(FormatError, match=r'line 1: .*\[Rules "longs_to_win=5') as caught:
        record.read(f"{title}\n{GAME}")
    assert is_french(caught.value)


@pytest.mark.parametrize("title", RULES)
def test_it_is_refused_wherever_it_stands(title):
    for above, below in (
        (FINISHED, ""),
        (f"{FINISHED}\n", GAME),
        (f"{UNFINISHED}\n", GAME),
        (f"{UNFINISHED}0 sings\n\n", GAME),
        (NAMES + DEALER, ROUND),
    ):
        errors = [
            each for each in contents(f"{above}{title}\n{below}") if isinstance(each, FormatError)
        ]
        assert above.count("\n") + 1 in [error.line for error in errors], above


@pytest.mark.parametrize("value", RULES)
def test_a_header_of_one_s_own_follows_the_same_rule(value):
    for header in f'[Note "{value}"]', f"[Note : {value}]":
        with pytest.raises(FormatError, match=r"line 1: .* put its name in quotes"):
            record.read(f"{header}\n{GAME}")
    assert record.read(f'["Note" "{value}"]\n{GAME}').headers["Note"] == value
    assert record.read(f'[Format "1"]\n[Note "{value}"]\n{GAME}').headers["Note"] == value


@pytest.mark.parametrize("header", ["[Partie en : 5]", "[Game to 5]", "[Points : 5]", "[8 maître]"])
def test_a_rule_in_brackets(header):
    with pytest.raises(FormatError, match=r"line 1: .* ambiguous"):
        record.read(f"{header}\n{GAME}")


@pytest.mark.parametrize("title", ORDINARY)
def test_an_ordinary_title_opens(title):
    assert record.read(f"{title}\n{GAME}") == record.read(GAME)
    assert record.read(f"{FINISHED}{title}") == record.read(FINISHED)
    assert record.read(f'[Event "{title}"]\n{GAME}').headers["Event"] == title


@pytest.mark.parametrize(
    ("name", "value"),
    [("Store", "Niort"), ("Leader", "Ana"), ("Table", "3"), ("Round", "2.1"), ("Date", "3/5")],
)
def test_an_ordinary_header_opens(name, value):
    assert record.read(f'[{name} "{value}"]\n{GAME}').headers[name] == value


def test_what_the_arena_prints_above_a_failed_game_is_no_title():
    line = "truc: mine:Bot failed in seat 1: ZeroDivisionError: division by zero"
    assert record.read(f"{line}\n\n{GAME}") == record.read(GAME)


def test_a_setting_among_the_headers_with_no_brackets_is_named():
    with pytest.raises(FormatError, match="line 3: 'Donneur : Ana' looks like a setting"):
        record.read(f"{NAMES}Donneur : Ana\n{ROUND}")
