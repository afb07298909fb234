import re
from random import Random

import attrs
import pytest

import truc
from tests.record.games import CLEAN, FINISHED, GAME, UNFINISHED, contents, is_french
from tests.table import actions, random_game, recorded
from truc import FormatError, TrucError, record


def test_the_clean_text_is_what_is_written():
    assert record.write(GAME) == CLEAN
    assert dict(GAME.headers) == {"Event": "Soirée à Niort"}
    assert (GAME.dealer, GAME.forfeited, GAME.score) == (1, 1, truc.Score((1, 0), (0, 1)))
    assert GAME.rounds[1] == record.Round([["7C", "8D", "9H"], [None] * 3], actions("1 KD"))


def test_in_french():
    assert record.write(GAME, "fr").replace("\xa0", " ").splitlines()[2:] == [
        '[Règles "longs_to_win=2 truc_keeps_smalls=true"]',
        '[Tirage "R♥ R♠ / 10♣ 7♦"]',
        '[Donneur "1"]',
        '[Score "longs 1-0, petits 0-1"]',
        "",
        "Manche 1 : R♣ 10♥ 10♠ / D♦ V♥ A♠",
        "  0 annonce une paire, 0 joue 10♥, 1 joue D♦",
        "  1 trute, 0 se couche",
        "  # Le Truc est refusé : un petit pour l'équipe 1. Score : longs 1-0, petits 0-2.",
        "Manche 2 : 7♣ 8♦ 9♥ / ?? ?? ??",
        "  1 joue R♦",
        "Équipe 1 abandonne",
        "Résultat : l'équipe 0 gagne, longs 1-0, petits 0-2",
        "",
    ]
    with pytest.raises(TrucError, match="'en' or 'fr'"):
        record.write(GAME, "de")


def symbols(text):
    return re.sub(r"(?<=[0-9JQKA])[CDHS]\b", lambda m: "♣♦♥♠"["CDHS".index(m[0])], text)


def french(text, suits):
    ranks = {"K": "R", "Q": "D", "J": "V"}
    return re.sub(
        r"\b(10|[789JQKA])([CDHS])\b",
        lambda m: ranks.get(m[1], m[1]) + suits["CDHS".index(m[2])],
        text,
    )


VARIANTS = {
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "T for 10": CLEAN.replace("10", "T"),
    "symbols": symbols(CLEAN),
    "French ranks": french(CLEAN, "♣♦♥♠"),
    "French words": french(CLEAN, [" trèfle", " carreau", " de cœur", " Pique"]),
    "French verbs": CLEAN.replace("plays", "joue").replace("gives up", "se couche"),
    "no verbs": CLEAN.replace("plays ", "").replace("calls ", "").replace("declares a ", ""),
    "spaces": CLEAN.replace(" ", "  \t").replace("\n", " \n "),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace(":", "\xa0:"),
    "blank lines": CLEAN.replace("\n", "\n\n\n"),
    "no blank lines": CLEAN.replace("\n\n", "\n").strip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "direction marks": "\u200e" + CLEAN.replace("\n", "\u200f\n\u202a"),
    "bullets": re.sub("(?m)^(?=.)", "• ", CLEAN),
    "single quotes": re.sub(r'"(.*)"', r"‘\1’", CLEAN.replace('[Format "1"]', "")),
    "mixed quotes": re.sub(r'"(.*)"', r'“\1"', CLEAN),
    "remarks": re.sub(r"(?m)^(?!Round)([^#\n]+)$", r"\1 (so it goes)", CLEAN),
    "rules between rounds": CLEAN.replace("Round", "-----\nRound"),
    "other signs": CLEAN.replace("Round 1:", "Round №1 ―").replace("2:", "2 −"),
    "BOM": "\ufeff" + CLEAN,
    "title": "Round 3: our final, 12/05\n=====\n\n" + CLEAN,
    "title in brackets": "[Club de Niort] finale\n" + CLEAN,
    "comments": CLEAN.replace("\n", " # so it goes\n"),
    "curly quotes": re.sub(r'"(.*)"', r"“\1”", CLEAN),
    "no quotes": CLEAN.replace('"', ""),
    "one line a round": CLEAN.replace("AS\n ", "AS;").replace("QD\n ", "QD,"),
    "no format or dealer": CLEAN.replace('[Format "1"]', "").replace('[Dealer "1"]', ""),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("name", VARIANTS)
def test_text_as_people_type_and_save_it(name):
    game = record.read(VARIANTS[name])
    [(header, value)] = game.headers.items()
    assert f"{header} {value}".lower().split() == ["event", "soirée", "à", "niort"]
    assert attrs.evolve(game, headers=GAME.headers) == GAME


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"1"]\n[Event', '"2"]\n[Event', 1, "not format 2: upgrade"),
        ('Niort"]', "Niort", 2, "not a header"),
        ("[Event", '[top_rank "8"]\n[Event', 2, "ambiguous"),
        ("[Rules", "[Rule", 3, "ambiguous"),
        ("[Rules", '[Event "x"]\n[Rules', 3, "given twice"),
        ("longs_to_win", "longs", 3, "not a house rule"),
        ("=2", "=0", 3, "R12"),
        ("10C 7D", "7C 7D", 4, "not decided"),
        ('Dealer "1"', 'Dealer "0"', 5, "seat 1 won the draw"),
        ("smalls 0-1", "smalls 0-3", 6, "R11"),
        ("longs 1-0, smalls 0-1", "1-0", 6, "not a score"),
        ("KC 10H 10S", "RC 10H 10S", 8, "ambiguous: after a French rank"),
        ("KC 10H 10S", "KC 10H", 8, "3 cards, not 2"),
        ("KC 10H 10S", "AS 10H 10S", 8, "repeated"),
        ("10S / QD", "10S QD", 8, "3 cards, not 6"),
        ("0 plays 10H", "0 plays 7H", 9, "not in the player's hand .R5"),
        ("0 plays 10H", "0 plays ??", 9, "cannot be unknown"),
        ("a pair", "a brelan", 9, "R17"),
        ("0 gives up", "1 gives up", 10, "R9"),
        ("0 gives up", "0 sings", 10, "neither a card"),
        ("0 gives up", "0 gives up, 0 plays KC", 10, "round is over"),
        ("0 gives up", "0 accepts", 12, "round 1 is not finished"),
        ("Round 2", "Round 3", 12, "this is round 2"),
        ("1 plays KD", "1 plays 7C\nnonsense", 13, "R5"),
        ("1 plays KD", "1 brelan, 1 KD, 0 7C, 0 8D, 1 QS", 13, "R5"),
        ("1 plays KD", "0 truc\n" * 10_000, 14, "R9"),
        ("forfeits", "forfeits\n0 plays 7C", 15, "game is over"),
        ("forfeits", "forfeits\n" + CLEAN, 15, "second game"),
        ("Soirée", "x" * 10_001, 2, "limited to 10000"),
        ("Soirée", "x" * 10**6, 2, "line is limited"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_reported_with_its_line(old, new, line, cause):
    assert old in CLEAN
    with pytest.raises(FormatError, match=cause) as caught:
        record.read(CLEAN.replace(old, new, 1))
    assert caught.value.line == line
    assert is_french(caught.value)


def test_a_mutated_record_is_refused_or_is_a_sound_one():
    rng, outcomes = Random(0), set()
    texts = [CLEAN, record.write(record.redact(recorded(random_game(1, players=4)[:40]), 0))]
    for _ in range(800):
        pieces = re.findall(r"\w+|.|\n", rng.choice(texts))
        for _ in range(rng.randint(1, 3)):
            odd = ["", "??", "9" * 5000, "²", "\0", "\\", "\ud800", "[", "-1", "brelan"]
            pieces[rng.randrange(len(pieces))] = rng.choice(rng.choice([pieces, odd]))
        text = "".join(pieces)
        try:
            game = record.read(rng.choice([text, text.encode(errors="surrogatepass")]))
        except FormatError as error:
            outcomes.add((type(error.line), is_french(error)))
            continue
        outcomes.add("read")
        assert record.read(record.write(game)) == game
    assert outcomes == {(int, True), "read"}


@pytest.mark.parametrize(
    "result",
    [
        "Result: team 0 wins, longs 1-0, smalls 0-0",
        "result 1-0",
        "Résultat — Ana gagne 1 à 0 !",
        "Winner: Player 0 (again)",
        "Final score: longs 1–0",
        "Team 0 wins (1-0)",
        "Ana wins",
        "Victoire d'Ana",
        "Ana a gagné",
        "Team 0 wins the game.",
        "Ana remporte la partie",
    ],
)
def test_a_result_as_people_type_it(result):
    assert record.read(FINISHED + result) == record.read(FINISHED)
    with pytest.raises(FormatError, match=r"line 7: the result is wrong: .* team 1 wins"):
        record.read(
            FINISHED.replace("0 7S, 0 QH, 1 10H", "0 QH, 1 10H, 0 9D\n").rstrip() + "\n" + result
        )
    with pytest.raises(FormatError, match=r"line 6: .* not over"):
        record.read(UNFINISHED + result)


def test_the_winner_s_longs_may_come_first():
    text = FINISHED.replace("0 7S, 0 QH, 1 10H", "0 QH, 1 10H, 0 9D")
    assert record.read(text + "Team 1 wins 1-0") == record.read(text + "Team 1 wins 0-1")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_number_of_a_written_result_is_checked(lang):
    rounds, _, result = record.write(recorded(random_game(5)), lang).rstrip().rpartition("\n")
    digits = list(re.finditer("[0-9]", result))
    assert len(digits) == 5
    for digit in digits:
        wrong = f"{result[: digit.start()]}{int(digit[0]) ^ 1}{result[digit.end() :]}"
        with pytest.raises(FormatError, match="the result is wrong"):
            record.read(f"{rounds}\n{wrong}")


def test_a_result_that_cannot_be_read_is_not_passed_over():
    with pytest.raises(
        FormatError, match="line 7: 'Result: a draw' is not an action, a deal or a result"
    ):
        record.read(FINISHED + "Result: a draw")


@pytest.mark.parametrize(
    "line", ["Resutl: team 1 wins", "Results: 0-1", "0-1", "Victoire de Jean-Luc D."]
)
def test_a_mistyped_result_is_no_title(line):
    error, game = contents(f"{FINISHED}{line}\n\n{CLEAN}")
    assert (error.line, game) == (7, GAME)
