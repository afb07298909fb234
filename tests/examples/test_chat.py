import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import truc
from examples import chat
from examples.chat import Line
from tests.cases import FOUR, PAIRS, TWO
from tests.platforms import needs_links, needs_modes
from tests.table import table
from truc import host, text
from truc.turns import Turn

ROOT = Path(__file__).parents[2]
HANDS = "AH QS 7D / KC JD 10S"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "chat.json"


def sit(save, state, *names):
    chat.store(save, host.begin(Turn(state, state.to_act), chat.seated(names or chat.ALONE)))


def run(save, typed, *options):
    command = [sys.executable, "-X", "utf8", "-m", "examples.chat", save, "--lang", "fr", *options]
    return subprocess.run(command, cwd=ROOT, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("lang", "names"),
    [
        ("en", "Ana expert"),
        ("fr-CA", "Ana Bo"),
        ("fr", "random Ana expert random"),
        ("en", "A B C D"),
    ],
)
def test_a_game_is_played_to_its_end_from_the_file_alone(save, lang, names):
    names = names.split()
    sit(save, truc.new_game(truc.Rules(players=len(names), longs_to_win=1), seed=1), *names)
    lines = chat.reply(save, None, lang)
    while not (game := chat.load(save)).state.is_over:
        view = truc.view(game.state, seat := game.turn.seat)
        if view.hand:
            cards = " ".join(text.label(card, lang) for card in view.hand)
            assert Line(f"[{cards}]", chat.private(game, seat)) in lines
        choice = None if game.turn.may_wait else view.actions[0]
        lines = chat.reply(save, text.label(choice, lang), lang, sender := names[seat])
    assert lines[-1] == chat.say("over", lang)
    assert chat.reply(save, "well played", lang, sender) == []
    assert chat.load(save) == game
    assert chat.reply(save, "Encore !", lang, sender)
    assert chat.load(save).version > game.version


def test_another_game_is_told_from_its_first_deal(save):
    sit(save, truc.forfeit(table(FOUR), 0), "Ana", "random", "Cy", "random")
    version = chat.load(save).version + 1
    lines = chat.reply(save, "again", "en", "Ana")
    game, names = chat.load(save), ["Ana", "Bot 1", "Cy", "Bot 3"]
    views = host.since(game, None, version)
    assert len(views) > 1
    events = [event for view in views for event in view.events]
    told = [Line(text.describe(event, names=names)) for event in events]
    assert lines[: len(told)] == told


@pytest.mark.parametrize(
    ("sender", "message"),
    [("Ana", "nice hand"), ("Ana", "Ah, merci !"), ("Cy", "Truc"), (None, "Truc")],
)
def test_chatter_and_onlookers_get_no_answer(save, sender, message):
    sit(save, table(HANDS), "Ana", "Bo")
    before = save.read_bytes()
    assert chat.reply(save, message, "en", sender) == []
    assert save.read_bytes() == before


def test_hands_and_refusals_are_private_and_anybody_may_speak(save):
    sit(save, table(HANDS), "Ana", "Bo")
    assert chat.reply(save, None, "en")[:2] == [
        Line("[7♦ A♥ Q♠]", "Ana"),
        Line("[K♣ J♦ 10♠]", "Bo"),
    ]
    [refusal] = chat.reply(save, "the king", "en", "Bo")
    assert (refusal.to, "Ana" in refusal.text) == ("Bo", True)
    assert chat.reply(save, "Truc", "en", "bo")[0] == Line("Bo calls Truc!")


def said(save, sender, message, lang="en"):
    """What the whole conversation is told."""
    return [line.text for line in chat.reply(save, message, lang, sender) if line.to is None]


@pytest.mark.parametrize(("lang", "message"), [("en", "ok"), ("fr", "D'accord !")])
def test_a_word_that_could_be_either_answer_gets_a_question(save, lang, message):
    sit(save, state := table(HANDS, "0 truc"), "Ana", "Bo")
    [question] = chat.reply(save, message, lang, "Bo")
    assert (question.to, chat.load(save).state) == ("Bo", state)
    assert ("I give up" if lang == "en" else "me couche") in question.text
    assert chat.reply(save, message, lang, "Ana") == []


def test_a_stand_in_s_moves_are_its_own(save):
    sit(save, table(HANDS, "0 QS"), "Ana", "Bo")
    takeover, move, *_ = said(save, "Bo", "/away")
    assert (takeover, move.startswith("Bo (bot) ")) == ("A bot takes over from Bo.", True)
    assert all(line.to != "Bo" for line in chat.reply(save, None, "en"))
    assert said(save, "Bo", "@truc back!")[0] == "Bo is back."


def test_a_move_brings_its_player_back_and_nothing_is_played_with_nobody_there(save):
    sit(save, state := table(HANDS))
    said(save, None, "away")
    assert chat.load(save).state == state
    assert said(save, None, "the queen")[:2] == [
        "Player 0 is back.",
        "You play the queen of spades.",
    ]


def test_a_takeback_waits_for_every_person(save):
    sit(save, table(FOUR, "0 truc"), "Ana", "Bo", "Cy", "random")
    assert said(save, "Ana", "undo")[0].endswith(": Bo, Cy.")
    assert said(save, "Ana", "undo")[0].endswith(": Bo, Cy.")
    assert said(save, "Cy", "undo")[0].endswith(": Bo.")
    assert chat.load(save).state.caller == 0
    assert said(save, "Bo", "annuler")[0] == "The game goes back."
    assert (chat.load(save).state.caller != 0, [*save.parent.iterdir()]) == (True, [save])


def test_a_move_ends_a_request_for_a_takeback(save):
    sit(save, table(HANDS, "0 truc"), "Ana", "Bo")
    said(save, "Ana", "undo")
    said(save, "Bo", "accept")
    assert said(save, "Bo", "undo")[0].startswith("Bo would like")


def test_a_person_alone_takes_back_at_once_if_there_is_a_move(save):
    sit(save, table(HANDS))
    assert said(save, None, "undo") == ["There is no move to take back."]
    said(save, None, "the queen")
    said(save, None, "undo")
    assert chat.load(save).state.history == ()


def test_a_forfeit_is_told_and_counted_and_who_is_away_keeps_their_seat(save):
    sit(save, table(HANDS), "Ana", "Bo")
    said(save, "Bo", "away")
    ending, wins, _ = said(save, "Ana", "resign")
    assert ("forfeit" in ending, wins) == (True, "Games won: Ana 0, Bo 1.")
    assert said(save, "Ana", "again")[0] == "A bot takes over from Bo."
    assert said(save, "Bo", "resign")[-2] == "Games won: Ana 1, Bo 1."


def test_the_conversation_does_not_tell_who_has_a_pair(save):
    def overheard(hands):
        sit(save, table(hands, "0 truc"), "Ana", "Bo")
        return [line for line in chat.reply(save, "accept", "en", "Bo") if line.to is None]

    assert overheard(PAIRS) == overheard(TWO)


def test_a_restart_goes_on_where_it_stopped(save):
    sit(save, table(HANDS), "Ana", "Bo")
    before = run(save, "Bo : bonjour\nAna : la dame\n").stdout.splitlines()
    assert "Ana joue la dame de pique." in before
    assert run(save, "").stdout.splitlines() == before[-3:]


def test_a_file_that_holds_a_turn_still_opens(save):
    shutil.copy(ROOT / "tests/samples/chat-1.json", save)
    turn = truc.from_dict(json.loads(save.read_bytes()), Turn)
    chat.reply(save, None, "en")
    game = chat.load(save)
    assert (game.turn, [seat.bot for seat in game.seats]) == (turn, [None, "expert"])


@pytest.mark.parametrize(
    ("names", "cause"),
    [("Ana Bo Cy", "2 or 4"), ("Ana ana", "name of its own"), ("expert random", "a person")],
)
def test_wrong_seats_are_refused(save, names, cause):
    with pytest.raises(ValueError, match=cause):
        chat.start(save, names.split(), "en")
    assert not save.exists()


def test_a_new_game_never_replaces_a_file(save):
    chat.start(save, ["Ana", "Bo"], "en")
    game = chat.load(save)
    with pytest.raises(ValueError, match="name a new file"):
        chat.start(save, ["Cy", "Di"], "en")
    assert chat.load(save) == game


@pytest.mark.parametrize(
    "content", ["{", "[" * 100_000, json.dumps(truc.to_dict(table(HANDS)))], ids=range(3)
)
def test_another_file_is_named_and_left_alone(save, content):
    save.write_text(content)
    done = run(save, "truc\n")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot go on with {save}: ")
    assert save.read_text() == content


@needs_links
def test_a_looping_link_is_named(save):
    save.symlink_to(save)
    with pytest.raises(OSError, match="symbolic links"):
        chat.reply(save, None, "en")


def test_a_kill_in_mid_save_leaves_nothing_after_the_next_message(save):
    sit(save, table(HANDS))
    killed = "import os, sys, pathlib, examples.chat as c; os.fsync = lambda _: os._exit(0)\n"
    killed += "c.reply(pathlib.Path(sys.argv[1]), 'the queen', 'en')"
    subprocess.run([sys.executable, "-c", killed, save], cwd=ROOT, check=True)
    assert (len(list(save.parent.iterdir())), chat.load(save).state.history) == (2, ())
    chat.reply(save, "the queen", "en")
    assert list(save.parent.iterdir()) == [save]


def test_a_read_only_file_is_not_replaced(save):
    sit(save, table(HANDS))
    save.chmod(0o400)
    with pytest.raises(PermissionError, match="read-only"):
        chat.reply(save, "the queen", "en")


def test_a_full_disk_keeps_the_game_and_leaves_nothing_behind(save, monkeypatch):
    def full(handle):
        raise OSError("No space left on device")

    sit(save, table(HANDS))
    before = save.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        chat.reply(save, "the queen", "en")
    assert (save.read_bytes(), list(save.parent.iterdir())) == (before, [save])


@needs_links
@needs_modes
def test_only_its_owner_can_read_the_file_and_a_link_to_it_stays_one(save):
    sit(save, table(HANDS))
    save.chmod(0o644)
    (link := save.with_name("link")).symlink_to(save)
    chat.reply(link, None, "en")
    assert (link.is_symlink(), save.stat().st_mode & 0o777) == (True, 0o600)
