import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve

import truc
from tests.cli.conftest import BLUNDER, files, words
from tests.record.games import CLEAN
from truc import analysis, host, record
from truc.record import Change, Player

UNSEEN = BLUNDER.replace("7C 7H 7S", "?? ?? ??")
FOUR = """
[Dealer "0"]
[Rules "players=4"]
[Score "longs 6-6, smalls 0-0"]
Round 1: 7C 7H 7S / ?? ?? ?? / ?? ?? ?? / ?? ?? ??
  1 calls Truc, 2 gives up, 0 gives up
"""
#: Ana blunders in seat 0, is away for a game, then rightly accepts in seat 1.
CLUB = f"""
[Player0 "Ana"]
[Player1 "Bo"]{BLUNDER}
[Player0 "Cy"]
[Player1 "Bo"]{BLUNDER}
[Player0 "Bo"]
[Player1 "Ana (at home)"]
[Dealer "1"]
[Score "longs 6-6, smalls 2-0"]
Round 1: ?? ?? ?? / 7C 7H 7S
  0 calls Truc, 1 accepts
"""


def told(text, lang):
    names = [truc.text.seat_name(seat, lang) for seat in range(2)]
    return words(" ".join(analysis.report(record.read(text), 0).describe(lang, names)))


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_record_typed_at_the_table(truc_command, lang):
    run = truc_command(f"review - --seat 0 --svg chance.svg --lang {lang}", BLUNDER)
    assert (run.code, words(run.out).startswith(told(BLUNDER, lang)), run.err) == (0, True, "")
    assert ElementTree.parse("chance.svg").getroot().get("lang") == lang


def test_json(truc_command):
    data = json.loads(truc_command("review - --seat 0 --json", BLUNDER).out)
    last = data["choices"][-1]
    assert [truc.from_dict(last[key]) for key in ("action", "best")] == [
        truc.GiveUp(0),
        truc.Accept(0),
    ]
    assert (last["chance"], last["best_chance"]) == pytest.approx((0, 1), abs=1e-3)
    assert data["start"] + data["luck"] - data["lost"] == pytest.approx(data["end"])
    assert (data["end"], data["lost"]) == pytest.approx((0, 1), abs=1e-3)


def test_a_bad_game_costs_no_other(truc_command):
    run = truc_command(
        "review - --seat 0 --json", UNSEEN + BLUNDER.replace("0 gives", "1 gives") + BLUNDER
    )
    assert (run.code, json.loads(run.out)["game"]) == (1, 3)
    assert sorted(line[:16] for line in run.err.splitlines()) == [
        "truc: -: game 1:",
        "truc: -: line 10",
    ]


def test_progress_runs_through_the_whole_file(truc_command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = truc_command("review - --seat 0", BLUNDER * 3)
    assert "3/3 rounds reviewed" in run.err
    assert run.err.endswith(" \r"), "the bar leaves the line to the review"
    assert [line for line in run.out.splitlines() if line.startswith("Game ")] == [
        f"Game {number}" for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("", 2, "--seat"),
        ("--seat 2", 1, "seat"),
        ("--seat Ana", 1, "nobody is called Ana: give a seat's number"),
        ("--seat 0 --game 3", 1, "no game 3"),
        ("--seat 0 --svg new.svg", 1, "choose it with --game"),
        ("--seat 0 --game 1 --svg games", 1, "games is taken"),
        ("--seat 0 --strategy games", 1, "the strategy games"),
    ],
)
def test_refusals(truc_command, options, code, message):
    Path("games").write_text(BLUNDER * 2)
    run = truc_command(f"review games {options}")
    assert (run.code, run.out, message in run.err) == (code, "", True)
    assert (files(), Path("games").read_text()) == (["games"], BLUNDER * 2)


@pytest.mark.parametrize("name", ["Ana", "ana"])
def test_a_name_is_followed_from_seat_to_seat(truc_command, name):
    run = truc_command(f"review - --seat {name} --json", CLUB)
    games = [json.loads(line) for line in run.out.splitlines()]
    assert (run.code, [(game["game"], game["seat"]) for game in games]) == (0, [(1, 0), (3, 1)])
    assert [game["lost"] for game in games] == pytest.approx([1, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("lang", "totals"),
    [
        (
            "en",
            "Totals Games: 2. Decisions: 2. Mistakes: 1. "
            "Points of winning chance lost: 50.00 a decision. "
            "What cost most: answering (100.0 of 100.0 points).",
        ),
        ("fr", "50,00 par décision. Ce qui a coûté le plus : les réponses"),
    ],
)
def test_the_review_ends_with_totals(truc_command, lang, totals):
    assert totals in words(truc_command(f"review - --seat Ana --lang {lang}", CLUB).out)


@pytest.mark.parametrize(
    ("names", "typed", "seat"),
    [
        (("Bo", "Hélène"), "helene", 1),
        (("Bo", "Helene (away)"), "HÉLÈNE", 1),
        (("Helene", "Hélène"), "hélène", 1),
        (("Helene", "Hélène"), "helene", 0),
    ],
)
def test_accents_matter_only_between_two_players(truc_command, names, typed, seat):
    game = '[Player0 "{}"]\n[Player1 "{}"]'.format(*names) + BLUNDER.replace("?? ?? ??", "9C JD QH")
    assert json.loads(truc_command(f"review - --json --seat {typed}", game).out)["seat"] == seat


def test_several_files_are_reviewed_in_order_and_compared(truc_command):
    Path("may").write_text(CLUB)
    Path("june").write_text(f'[Player0 "Ana"]{BLUNDER}')
    run = truc_command("review may nowhere june --seat Ana")
    assert (run.code, run.err) == (1, "truc: nowhere: No such file or directory\n")
    assert "100.00 may, game 1 0.00 may, game 3 100.00 june, game 1 Totals Games: 3." in words(
        run.out
    )
    games = map(json.loads, truc_command("review may june --seat Ana --json").out.splitlines())
    assert [(game["file"], game["game"], game["player"]) for game in games] == [
        ("may", 1, "Ana"),
        ("may", 3, "Ana (at home)"),
        ("june", 1, "Ana"),
    ]


@pytest.fixture
def relay(truc_command):
    """Ana throws a round away, and so does her bot. She is back, then Cy plays and resigns."""
    game = record.read(
        '[Player0 "Ana"]\n[Player1 "Bo"]\n[Dealer "1"]\n[Rules "timing=own_turn"]\n'
        "Round 1: 7C 7H 7S / 9C JD QH\n0 7C, 1 truc, 0 gives up\n"
        "Round 2: 7C 7H 7S / 9C JD QH\n1 truc, 0 gives up\n"
        "Round 3: 7C 7H 7S / 9C JD QH\n0 truc, 1 gives up\n"
    )
    ana, bot, cy = Player("Ana"), Player("Ana", bot=True), Player("Cy")
    changes = [Change(4, 0, ana, bot), Change(7, 0, bot, ana), Change(8, 0, ana, cy)]
    Path("relay").write_text(record.write(evolve(game, changes=changes, forfeited=0)))


@pytest.mark.usefixtures("relay")
@pytest.mark.parametrize(("who", "steps"), [("Ana", [1, 3]), ("0", [1, 3]), ("cy", [8])])
def test_each_player_answers_for_their_own_moves(truc_command, who, steps):
    data = json.loads(truc_command(f"review relay --json --seat {who}").out)
    assert [choice["step"] for choice in data["choices"]] == steps


@pytest.mark.usefixtures("relay")
def test_changes_of_player_and_a_forfeit_are_told(truc_command):
    changes = ["A bot takes over from Ana.", "Ana is back.", "Cy takes over from Ana."]
    reviewed = truc_command("review relay --seat Ana").out.splitlines()
    assert (reviewed[:3], "forfeit" in " ".join(reviewed)) == (changes, True)
    told = [line.strip() for line in truc_command("replay relay").out.strip().splitlines()]
    story = ["Ana gives up.", changes[0], "Ana (bot) gives up.", *changes[1:], "Cy calls Truc!"]
    assert ([line for line in told if line in story], "by forfeit" in told[-1]) == (story, True)
    assert truc_command("review relay --seat Di").err.endswith("are Ana, Bo, Cy\n")


def test_a_mistake_does_not_name_an_opponent_who_had_left(truc_command):
    game = record.read(f'[Player1 "Bo"]{FOUR}')
    game = evolve(game, changes=[Change(1, 1, Player("Bo"), Player("Di"))])
    mistake = truc_command("review - --seat 0", record.write(game)).out.split("\n\n")[1]
    assert ("Truc" in mistake, "Bo" in mistake) == (True, False)


def test_rounds_without_the_player_s_cards_are_named(truc_command):
    game = '[Dealer "0"]\nRound 1: ?? ?? ?? / ?? ?? ??\n1 truc, 0 gives up\n'
    game += "Round 2: 7C 7H 7S / ?? ?? ??\n0 truc, 1 gives up"
    assert json.loads(truc_command("review - --seat 0 --json", game).out)["skipped"] == [1]
    assert words(truc_command("review - --seat 0", game).out).startswith(told(game, "en"))


def test_a_name_that_is_nobody_s_or_two_players(truc_command):
    run = truc_command("review - --seat Anna", CLUB)
    assert (run.code, run.out) == (1, "")
    assert run.err.endswith("nobody is called Anna: the players are Ana, Ana (at home), Bo, Cy\n")
    run = truc_command("review - --seat Ana", f'[Player0 "Ana (L)"]\n[Player1 "Ana (M)"]{BLUNDER}')
    assert (run.code, "seats 0 and 1 are both Ana" in run.err) == (1, True)


def test_a_review_for_four_is_an_estimate(truc_command):
    assert "These figures are estimates." in truc_command("review - --seat 0", FOUR).out
    data = json.loads(truc_command("review - --seat 0 --json", FOUR).out)
    last = data["choices"][-1]
    assert (data["exact"], last["kind"], last["best"]["type"]) == (False, "answering", "Accept")
    assert last["best_chance"] == pytest.approx(1)
    assert last["cost"] > 0.4 > last["margin"]


def test_a_name_stays_text_in_a_review(truc_command):
    run = truc_command("review - --seat 0", f'[Player1 "B\\u001b[2J"]{BLUNDER}')
    assert (run.code, "\x1b" in run.out) == (0, False)


def test_check_goes_on_past_bad_games_and_files(truc_command):
    Path("three").write_text(CLEAN + CLEAN.replace("0 gives", "1 gives") + CLEAN, "utf-16")
    run = truc_command("check nowhere three")
    assert run.code == 1
    assert [line[:20] for line in run.out.splitlines()] == [
        "nowhere: No such fil",
        "three: game 1 is val",
        "three: line 26: '1 g",
        "three: game 3 is val",
    ]
    assert truc_command("check -q -", CLEAN) == (0, "", "")


def test_check_catches_a_wrong_result(truc_command):
    truc_command("play --watch --opponent random --seed 1 --longs-to-win 2 --record game")
    rounds, _, result = Path("game").read_text().rpartition("Result: ")
    assert truc_command("check game").code == 0
    run = truc_command("check -", f"{rounds}Result: {result.replace('smalls 0', 'smalls 1')}")
    assert (run.code, run.out.startswith(f"-: line {len(rounds.splitlines()) + 1}: ")) == (1, True)


def test_records_are_written_in_the_language_asked_for(truc_command):
    truc_command("play --watch --opponent random --longs-to-win 1 --record game --lang fr")
    french = Path("game").read_text("utf-8")
    assert "Manche 1" in french
    assert truc_command("replay game --as-record --lang fr").out == french
    assert "Round 1" in truc_command("replay game --as-record").out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no game"),
        ('{"type": "Truc",\n', "line 2: this is not JSON"),
        ('{"a":' * 100_000, "nested"),
        ('{"type": "Truc", "seat": 0, "seat": 1}', "twice"),
        ('{"type": "Truc", "seat": %s}' % ("9" * 5000), "not JSON"),
        ('{"type": "Truc", "\\u001b": 0}', "no such field"),
        ('{"type": "SavedGame", "format": 2}', "upgrade"),
        ("{" + " " * 2**24 + "}", "limited to 16 MB"),
    ],
    ids=range(8),
)
def test_check_refuses(truc_command, content, message):
    run = truc_command("check -", content)
    assert (run.code, message in run.out, run.out.strip().isprintable()) == (1, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_check_reads_json_as_editors_save_it(truc_command, encoding):
    Path("state").write_text("\r\n" + json.dumps(truc.to_dict(truc.new_game())), encoding)
    assert truc_command("check state").out.startswith("state: State is valid.")


def test_replay_tells_the_game_and_names_stay_text(truc_command):
    run = truc_command("replay -", CLEAN.replace("[Event", '[Player0 "A\\u001b[2J"]\n[Event'))
    assert "A\\x1b[2J plays the ten of hearts." in run.out
    assert "Player 1: ?? ?? ??" in run.out
    assert run.out.rstrip().endswith("by forfeit.")
    assert "\x1b" not in run.out


def test_replay_for_one_seat(truc_command):
    run = truc_command("replay - --seat 0 --as-record --game 2", CLEAN * 2)
    assert run.out.count("Round 1: KC 10H 10S / QD ?? ??") == 1
    assert truc_command("replay - --game 2", CLEAN).code == 1


def test_replaying_an_unfinished_save_does_not_spoil_it(truc_command):
    truc_command("play --seed 1 --save game.json")
    assert "??" in truc_command("replay game.json").out


def test_nor_while_a_bot_minds_the_person_s_seat(truc_command):
    table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Bo", "random")])
    table = host.reseat(host.advance(table), 0, host.Seat("Ana", "random"))
    assert truc_command("replay -", json.dumps(truc.to_dict(table))).out.count("??") == 6


def test_replay_follows_a_name(truc_command):
    out = truc_command("replay - --seat Bo --game 1", CLUB).out
    assert ("Bo calls Truc" in out, "Ana: ?? ?? ??" in out) == (True, True)


@pytest.mark.parametrize(
    ("header", "lang", "said"),
    [
        ("", "en", "House rules: none."),
        ("", "fr", "Variantes\xa0: aucune."),
        ('[Rules "fortial=false top_rank=8"]', "en", "House rules: top_rank=8, fortial=false."),
        ('[Rules "rotten_goes_to=next"]', "en", "House rules: rotten_goes_to=next."),
    ],
)
def test_check_says_under_which_house_rules_it_read_a_game(truc_command, header, lang, said):
    run = truc_command(f"check - --lang {lang}", f'{header}\n[Dealer "0"]')
    assert (run.code, run.out.endswith(f" {said}\n")) == (0, True)


@pytest.mark.parametrize("command", ["check", "replay", "review --seat 0", "play --resume"])
@pytest.mark.parametrize(
    ("around", "encoding", "message"),
    [
        ("// My puzzle\n{}", "utf-8", "line 2: JSON starts here"),
        ("# My puzzle\r\n\r\n  {}", "utf-16", "line 3: JSON starts here"),
        ("Here it is:\n```json\n{}\n```\n", "utf-8-sig", "line 3: JSON starts here"),
        ("/* My puzzle */ {}", "utf-8", "line 1: JSON starts here"),
        ("```{}```", "utf-8", "line 1: JSON starts here"),
        ("[My puzzle](puzzle.md)\n{}", "utf-8", "line 2: JSON starts here"),
        ("{}\n# My puzzle", "utf-8", "there is text after the JSON"),
        ("[{}]", "utf-8", "$: "),
    ],
    ids=["comment", "hash", "fence", "same line", "inline fence", "link", "after", "list"],
)
def test_json_among_other_text_is_named(truc_command, command, around, encoding, message):
    state = json.dumps(truc.to_dict(truc.new_game()), indent=1)
    Path("puzzle").write_bytes(around.format(state).encode(encoding))
    run = truc_command(f"{command} puzzle")
    assert (run.code, message in run.out + run.err) == (1, True)


@pytest.mark.parametrize("top", ["{Friday}", '# {"from": "an export"}', '["{" ": x"]'])
def test_braces_do_not_make_a_record_json(truc_command, top):
    assert truc_command("check -", top + BLUNDER).code == 0


def test_a_record_s_fault_is_told_in_french(truc_command):
    run = truc_command("check - --lang fr", BLUNDER.replace("0 gives", "1 gives"))
    assert (run.code, "(ligne 5)" in words(run.out), "n'est pas possible" in run.out) == (
        1,
        True,
        True,
    )
