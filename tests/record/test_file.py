import io

import pytest

import truc
from tests.record.games import CLEAN, DEALER, FINISHED, GAME, ROUND, UNFINISHED, contents
from truc import FormatError, record

TYPED = f'[Dealer "1"]\n{ROUND}0 plays 7S\n'


@pytest.mark.parametrize("text", ["", "hello", "Round 1: 7H 8C 9S / ?? ?? ??", '[Event "x"]'])
def test_text_that_is_no_game(text):
    with pytest.raises(FormatError, match=r"line 1: .*(no game|Dealer)"):
        record.read(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("0 gives up", "0 sings"), ("[Event", "[Ev ent"), ('"1"]', '"9"]'), ("KC", "x" * 10**6)],
    ids=["action", "header", "format", "long line"],
)
@pytest.mark.parametrize("opener", [io.StringIO, lambda text: io.BytesIO(text.encode("utf-16"))])
def test_a_bad_second_game_does_not_cost_the_third(old, new, opener):
    text, errors = CLEAN + CLEAN.replace(old, new, 1) + CLEAN, []
    assert list(record.read_all(opener(text), errors.append)) == [GAME, GAME]
    assert [16 < error.line <= 32 for error in errors] == [True]
    games = record.read_all(opener(text))
    assert next(games) == GAME
    with pytest.raises(FormatError):
        next(games)
    assert list(games) == [GAME]


def test_files_joined_end_to_end():
    empty = record.begin(truc.new_game(seed=1))
    texts = [
        f"\ufeffA title\n{CLEAN}",
        "Another\n",
        record.write(empty),
        record.write(empty),
        CLEAN,
    ]
    assert list(record.read_all(io.StringIO("".join(texts)))) == [GAME, empty, empty, GAME]


PLAIN_TITLES = ["Friday at the club", "2 mai 2025", "1 May", "3/5/24", "=====", "2025-05-03"]
PLAIN_TITLES += ["2ème partie", "Partie n°2\n----------", "[Niort] The final", "Un long dimanche"]
TITLES_WITH_GAME_WORDS = ["Soirée Truc", "Round 2 of the cup", "Le petit tournoi, 8h", "Trut !"]
TITLES_WITH_GAME_WORDS += ["Table 7", "Le 10 mai", "Match joué le 3 mai"]
TITLES_WITH_A_PLAYER_OR_A_CARD = ["Ana against Cy", "Ana - Jean-Luc D.", "Club As de Pique"]
TITLES_WITH_A_PLAYER_OR_A_CARD += ["AS Niort vs AC Parthenay", "Ana prend sa revanche"]


@pytest.mark.parametrize("title", [*PLAIN_TITLES, *TITLES_WITH_GAME_WORDS, "Résultats du tournoi"])
@pytest.mark.parametrize("first", [UNFINISHED, FINISHED, DEALER], ids=["open", "over", "headers"])
def test_a_title_costs_no_game(first, title):
    for gap in ("", "\n") if title in PLAIN_TITLES or first == FINISHED else ("\n",):
        games = contents(f"{title}\n{first}{gap}{title}\n{gap}{TYPED}")
        assert games == [record.read(first), record.read(TYPED)]


@pytest.mark.parametrize("title", TITLES_WITH_A_PLAYER_OR_A_CARD)
def test_a_player_or_a_card_is_a_title_except_below_an_unfinished_game(title):
    games = contents(f"{title}\n{FINISHED}{title}\n{TYPED}")
    assert games == [record.read(FINISHED), record.read(TYPED)]
    error, game = contents(f"{UNFINISHED}\n{title}\n\n{TYPED}")
    assert (error.line, game) == (7, record.read(TYPED))


@pytest.mark.parametrize("title", TITLES_WITH_GAME_WORDS)
def test_a_word_of_the_game_straight_below_an_unfinished_one_is_play(title):
    error, game = contents(f"{UNFINISHED}{title}\n{TYPED}")
    assert (error.line, game) == (6, record.read(TYPED))


@pytest.mark.parametrize(
    "line",
    [
        "Ils se couchent",
        "Anna plays sevn of spades",
        "Ana acepte",
        "Ana se couhce",
        "plays the jack",
        "0 sings",
        "Forfait",
        "Ana plys JH",
        "Ana a laissé tomber",
        "Là-dessus, ana jette l'éponge",
        "Le joueur 0 n'insiste pas",
        "L'équipe 0 s'en va",
        "Anna plys jh",
        "Anna 7",
        "[Ana se couche]",
        "Elle sort le valet",
        "Anna plays sevn",
        "Pli suivant, 0 sngs",
    ],
)
@pytest.mark.parametrize("below", ["", TYPED, f"\n{TYPED}"])
@pytest.mark.parametrize("above", ["", "\n"])
def test_a_mistyped_last_move_never_vanishes(above, line, below):
    error, *others = contents(f"{UNFINISHED}{above}{line}\n{below}")
    assert (error.line, others) == (6 + len(above), contents(below))


@pytest.mark.parametrize(
    "above", ["", FINISHED, UNFINISHED, f"{UNFINISHED}0 sings\n", '[Format "1"]\n']
)
@pytest.mark.parametrize(
    "title", ["Sans fortial", "Partie en cinq longs", "House rules: eight high"]
)
def test_a_title_that_names_a_setting_is_refused_with_the_game_below(above, title):
    *_, error = contents(f"{above}\n{title}\n{TYPED}")
    assert (error.line, "looks like a setting" in error.cause) == (above.count("\n") + 2, True)


def test_a_setting_in_words_is_the_fault_of_the_game_below():
    game, error = contents(f"{FINISHED}\nStarting at longs 3-2\n{TYPED}")
    assert (game, error.line) == (record.read(FINISHED), 8)


@pytest.mark.parametrize("end", ["Ana trute (longs 3-2)", "\nAna wins, longs 7-3"])
def test_a_score_at_the_end_of_a_bad_game_is_no_setting_of_the_next(end):
    error, game = contents(f"{UNFINISHED}0 sings\n{end}\n{TYPED}")
    assert (error.line, game) == (6, record.read(TYPED))


def test_an_action_with_no_space_after_its_seat_is_no_title():
    with pytest.raises(FormatError, match="line 6: '0truc' is not an action"):
        record.read(UNFINISHED + "0truc")


def test_a_line_too_long_between_games_costs_neither():
    first, error, second = contents(f"{CLEAN}{'x' * 10**6}\n{CLEAN}")
    assert (first, error.line, second) == (GAME, 17, GAME)


@pytest.mark.parametrize("word", ["a ", "1 "])
def test_a_long_line_of_one_small_word_is_refused(word):
    with pytest.raises(FormatError, match="line 6"):
        record.read(UNFINISHED + word * 100_000)


def test_free_text_may_end_a_finished_game_but_not_an_unfinished_one():
    assert record.read(FINISHED + "What a game") == record.read(FINISHED)
    assert record.read(UNFINISHED + "# To be continued") == record.read(UNFINISHED)
    for text in "To be continued", "A pause\n0 plays 7S":
        with pytest.raises(FormatError, match=r"line 6: '.*' is not an action.* put # before it"):
            record.read(UNFINISHED + text)


@pytest.mark.parametrize(
    "alone", [DEALER, f'[Event "Off"]\n{DEALER}', f'{DEALER}[Rules "top_rank=8"]\n']
)
def test_a_game_of_headers_alone_does_not_swallow_the_next(alone):
    for second in (f"\n{TYPED}", f'\n[Site "Niort"]\n{TYPED}', CLEAN):
        assert contents(alone + second) == [record.read(alone), record.read(second)]


def test_a_header_given_twice_is_one_game_s_error():
    error, game = contents(DEALER + TYPED + CLEAN)
    assert (error.line, game) == (2, GAME)


@pytest.mark.parametrize("below", ["", "1 plays AC\n", "\n"])
def test_a_setting_below_its_round_is_the_fault_of_that_game(below):
    text = f'{DEALER}{ROUND}[Rules "longs_to_win=1"]\n{below}'
    error, *others = contents(text + (TYPED if below else ""))
    assert (error.line, "below a round" in error.cause) == (3, True)
    assert others == ([record.read(TYPED)] if below else [])


@pytest.mark.parametrize("hands", ["7S QH 9D/AC 10H 10S", "7S QH / AC 10H", "?? / ??"])
def test_a_round_above_its_headers_is_no_title(hands):
    with pytest.raises(FormatError, match="line 1: a game starts with its headers"):
        record.read(f"Round 1: {hands}\n{DEALER}")


@pytest.mark.parametrize(
    "line",
    [
        "Ruond 2: 7S QH 9D / AC 10H 10S",
        "R2 7s qh 9d ac 10h 10s",
        "R2: 7S QH 9X / AC 10H",
        "Manch 2 : sept de pique, dame de cœur, neuf de carreau",
        "Ana plays 9D",
    ],
)
def test_a_mistyped_line_after_a_finished_game_does_not_vanish(line):
    error, game = contents(f"{FINISHED}\n{line}\n\n{TYPED}")
    assert (error.line, game) == (8, record.read(TYPED))


def test_a_game_with_no_headers_does_not_cost_the_one_before():
    game, error = contents(FINISHED + ROUND)
    assert (game, error.line) == (record.read(FINISHED), 7)


@pytest.mark.parametrize(("lang", "joint"), [("fr", b""), ("en", b"\n")])
def test_a_record_cut_at_any_byte_costs_neither_neighbour(lang, joint):
    whole = record.write(GAME, lang).encode()
    other = record.begin(truc.new_game(seed=1), {"Scores": "none"})
    before, after = TYPED.encode(), joint + record.write(other).encode()
    neighbours = record.read(TYPED), other
    for cut in range(len(whole)):
        first, *between, last = contents(before + whole[:cut] + after)
        assert (first, last) == neighbours, whole[:cut]
        assert len(between) == (cut > 0)


def test_a_typed_record_after_one_cut_in_its_rounds():
    typed = '[Rules "top_rank=8"]\n' + TYPED
    for cut in range(CLEAN.index("Round") + len("Round 1"), len(CLEAN)):
        # After a # even a header is a comment.
        if "#" not in CLEAN[:cut].rpartition("\n")[2]:
            assert contents(CLEAN[:cut] + typed)[1:] == [record.read(typed)], CLEAN[:cut]


def test_a_header_in_a_comment_is_a_comment():
    text = f'{UNFINISHED}# [Rules "top_rank=8"]\n{TYPED}1 AC # not [Format "1"]\n0 QH'
    assert [game.rules for game in contents(text)] == [truc.Rules()] * 2
