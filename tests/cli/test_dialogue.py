"""What a person may type at the table, and what they are told."""

import json
from pathlib import Path

import pytest

import truc
from tests.cases import TWO
from tests.cli.conftest import LAST_ANSWER, advised, kept, saved, saved_state, words
from tests.table import actions, table
from truc import analysis, text
from truc._cli.dialogue import percent


@pytest.fixture
def position(truc_command):
    Path("start.json").write_text(json.dumps(truc.to_dict(table(TWO, timing="own_turn"))))


@pytest.mark.usefixtures("position")
@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *[(typed, "KC") for typed in ("1", "k", "roi de trèfle", "I play the king")],
        *[(typed, "7H") for typed in (" 7h ", "7", "le sept", "7♥")],
        *[(typed, None) for typed in ("4", "T", "tru", "I call", "Je trute !")],
    ],
)
def test_ways_to_choose(truc_command, typed, first):
    run = truc_command("play --resume start.json", f"\n0\n8C\n\x1b[2J\n{typed}\nquit\n")
    state = saved_state()
    expected = truc.Play(0, first) if first else truc.Truc(0)
    assert (state.last_round or state).history[0] == expected
    assert run.out.count("is not understood") == 2
    assert run.out.count("is not one of the choices") == 1
    assert "\x1b" not in run.out


@pytest.mark.parametrize(
    ("lang", "typed", "action"),
    [("en", "t", "0 truc"), ("en", "d", "0 pair"), ("fr", "d", "0 QS"), ("fr", "an", "0 pair")],
)
def test_a_letter_means_what_the_menu_shows(truc_command, lang, typed, action):
    Path("typed").write_text(
        '[Dealer "1"]\n[Rules "timing=own_turn"]\nRound 1: 10H QD QS / 7C 8C AC'
    )
    truc_command(f"play --resume typed --save game --lang {lang}", f"{typed}\n")
    assert saved("game").record.rounds[0].actions[:1] == actions(action)


@pytest.mark.parametrize(("lang", "typed"), [("en", "Rules"), ("fr", "règles"), ("fr", "help")])
def test_the_rules_are_those_of_the_table(truc_command, lang, typed):
    out = truc_command(f"play --top-rank 8 --lang {lang}", f"{typed}\n").out
    assert " ".join(text.summary(truc.Rules(top_rank="8"), lang).split()) in " ".join(out.split())


@pytest.mark.parametrize(("lang", "names"), [("en", ["South", "North"]), ("fr", ["Sud", "Nord"])])
def test_the_score_is_told_when_asked(truc_command, lang, names):
    Path("typed").write_text(LAST_ANSWER)
    score = text.describe(truc.Score((6, 6), (0, 2)), lang, names, reader=0)
    run = truc_command(f"play --resume typed --coach --lang {lang}", "Score\n2\nscore\n")
    assert run.out.count(f"> {score}\n") == 2, "at the coach's warning too"


@pytest.mark.parametrize(
    ("options", "is_mentioned"),
    [
        ("--players 4", True),
        ("--players 4 --lang fr", True),
        ("--players 4 --quick", False),
        ("--players 4 --timing own_turn", False),
    ],
)
def test_the_welcome_for_four_says_how_to_be_asked_less(truc_command, options, is_mentioned):
    welcome = truc_command(f"play --seed 1 {options}").out.partition(".json")[0]
    assert ("--quick" in welcome) is is_mentioned


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", ["You may call Truc", "is a negation", "You call Truc"]),
        ("fr", ["Vous pouvez d'abord truter", "est une négation", "Vous trutez"]),
    ],
)
def test_the_player_is_addressed(truc_command, lang, said):
    Path("typed").write_text('[Dealer "0"]\nRound 1: 10H QD KS / 9C JC AC')
    options = f"--opponent heuristic --seed 1 --lang {lang}"
    out = truc_command(f"play --resume typed {options}", "not truc\ntruc\n").out
    assert [words for words in said if words not in out] == []


@pytest.mark.usefixtures("position")
def test_the_opponent_s_cards_are_not_shown(truc_command):
    out = truc_command("play --resume start.json", "?\n").out
    assert "K♣ 7♥ 9♠" in out
    for card in map(truc.Card.parse, ("8C", "KD", "JH")):
        assert not any(form in out for form in (str(card), text.label(card), text.describe(card)))


@pytest.mark.parametrize(
    ("lang", "shares", "chances"),
    [
        ("en", "Best play chooses: Accept 100%", "Accept 100.0%  Give up 0.0%"),
        ("fr", "Accepter 100\xa0%", "Accepter 100,0\xa0%  Se coucher 0,0\xa0%"),
    ],
)
def test_a_hint_gives_the_chances_of_a_solved_game(truc_command, lang, shares, chances):
    Path("typed").write_text(
        '[Dealer "0"]\n[Score "longs 6-6, smalls 0-2"]\nRound 1: 7C 7H 7S / 9C JD QH\n1 truc'
    )
    out = truc_command(f"play --resume typed --lang {lang}", "?\n").out
    assert (f"{shares}\n" in out, f"{chances}\n" in out, "approx" in out) == (True, True, False)


def test_a_chance_is_never_rounded_to_a_certainty():
    shown = [percent(chance, "fr") for chance in (0, 1e-9, 0.001, 0.5, 0.9996, 1)]
    assert shown == ["0,0", "<0,1", "0,1", "50,0", ">99,9", "100,0"]


@pytest.mark.parametrize("rules", ["--players 4", "--rotten-goes-to next", "--timing own_turn"])
def test_elsewhere_it_gives_estimates(truc_command, rules):
    out = truc_command(f"play --seed 1 {rules}", "?\n").out
    assert ("approximate" in out, "Your estimated chance of the game after" in out) == (True, True)


@pytest.mark.parametrize(
    ("lang", "typed", "stands"),
    [
        ("en", "1", "0 give_up"),
        ("en", "play", "0 give_up"),
        ("en", "\nwhat\n2\naccept", "0 accept"),
        ("en", "think\ngive up\n1", "0 give_up"),
        ("fr", "jouer", "0 give_up"),
        ("fr", "réfléchir\n1", "0 accept"),
    ],
)
def test_the_coach_warns_before_a_costly_move_stands(truc_command, lang, typed, stands):
    Path("typed").write_text(LAST_ANSWER)
    out = truc_command(f"play --resume typed --coach --save s --lang {lang}", f"2\n{typed}\n").out
    assert {"en": "from 100.0% to 0.0%", "fr": "de 100,0 % à 0,0 %"}[lang] in words(out).replace(
        "about ", ""
    ).replace("d'environ", "de")
    assert saved("s").record.rounds[0].actions[1:2] == actions(stands)


def test_the_coach_says_why_and_the_move_is_not_yet_played(truc_command):
    Path("typed").write_text(LAST_ANSWER)
    out = truc_command("play --resume typed --coach", "give up\nwhy\nquit\n").out
    view = truc.view(saved_state(), 0)
    assert view.history == actions("1 truc")
    assert words(analysis.judge(view, truc.GiveUp(0)).describe("en", ["South", "North"])) in words(
        out
    )
    assert advised(out) == ["play", "--resume", str(*kept()), "--coach"]


@pytest.mark.parametrize(("options", "typed"), [("--coach", "accept"), ("", "give up")])
def test_no_warning_for_a_good_move_or_without_a_coach(truc_command, options, typed):
    Path("typed").write_text(LAST_ANSWER)
    assert "Careful" not in truc_command(f"play --resume typed {options}", f"{typed}\n").out
