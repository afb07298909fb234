import json
from pathlib import Path

import pytest

import truc
from tests.cli.conftest import ALWAYS_FIRST, files, kept, saved, saved_state
from truc import host, record


def typed(tmp_path, *lines):
    (path := tmp_path / "typed.truc").write_text("\n".join(lines))
    return path


def both_refuse(truc_command, data, message):
    Path("bad.json").write_text(json.dumps(data))
    checked, resumed = truc_command("check bad.json"), truc_command("play --resume bad.json")
    assert (checked.code, resumed.code, resumed.out) == (1, 1, "")
    assert message in checked.out
    assert message in resumed.err
    assert json.loads(Path("bad.json").read_bytes()) == data


@pytest.fixture
def save(truc_command, tmp_path):
    typed(tmp_path, '[Dealer "1"]', '[Rules "timing=own_turn"]', "Round 1: 7S QH 9D / AC 10H 10S")
    truc_command("play --resume typed.truc --opponent random --save good.json")
    assert truc_command("check good.json").code == 0
    return json.loads(Path("good.json").read_bytes())


@pytest.mark.parametrize(("card", "seat"), [("QH", 0), ("AC", 1)])
def test_the_state_s_hands_must_be_the_record_s(truc_command, save, card, seat):
    save["record"] = save["record"].replace(card, "KD")
    both_refuse(truc_command, save, f"seat {seat} has other cards than in the record")


def test_a_save_s_record_may_have_unknown_cards(truc_command, save):
    save["record"] = save["record"].replace("AC 10H 10S", "AC ?? ??")
    Path("old.json").write_text(json.dumps(save))
    assert truc_command("play --resume old.json --watch").code == 0


def test_a_newer_format_asks_for_an_upgrade(truc_command, save):
    both_refuse(truc_command, save | {"format": 2}, "upgrade")


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("nowhere", "the strategy nowhere: No such file"),
        ("good.json", "the strategy good.json"),
        ("\0", "embedded null"),
        (str(Path(__file__).parent.parent / "samples/strategy-1.strategy"), "is for Rules("),
    ],
    ids=range(4),
)
def test_a_save_needs_its_strategy(truc_command, save, strategy, message):
    both_refuse(truc_command, save | {"strategy": strategy}, message)


def test_a_record_with_unknown_cards_goes_on(truc_command, tmp_path):
    typed(tmp_path, '[Dealer "1"]', '[Rules "timing=own_turn"]', "Round 1: 7S QH 9D / ?? ?? ??")
    for name in "abcd":
        truc_command(f"play --resume typed.truc --opponent random --save {name}")
    assert len({saved_state(name).hands[1] for name in "abcd"}) > 1
    dealt = saved_state("a").hands
    assert truc_command("play --resume a --record r", ALWAYS_FIRST).code == 0
    assert record.read(Path("r").read_bytes()).rounds[0].hands == dealt


@pytest.mark.parametrize("sample", ["save-1.json", "save-1-skill.json"])
def test_a_released_save_is_played_to_its_end(truc_command, sample):
    Path("game").write_bytes((Path(__file__).parent.parent / "samples" / sample).read_bytes())
    before = saved("game")
    assert truc_command("play --resume game", ALWAYS_FIRST).code == 0
    after = saved("game")
    assert (after.state.is_over, after.seats, files()) == (True, before.seats, ["game"])
    assert (after.record.headers, after.record.rounds[0]) == (
        before.record.headers,
        before.record.rounds[0],
    )


def test_the_record_names_the_bot_that_goes_on_with_a_released_save(truc_command):
    Path("game").write_bytes((Path(__file__).parent.parent / "samples/save-1.json").read_bytes())
    before = saved("game")
    truc_command("play --resume game --opponent search")
    after = saved("game").record
    [change] = after.changes
    assert (after.names, change.step, change.seat) == (before.record.names, before.state.step, 1)
    assert change.came.name.endswith(" (search)")


@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_a_plain_state_is_not_written_over(truc_command, mode):
    state = truc.apply(truc.new_game(seed=1, dealer=1), truc.Deal(1))
    (puzzle := Path("puzzle.json")).write_text(content := json.dumps(truc.to_dict(state)))
    puzzle.chmod(mode)
    run = truc_command("play --resume puzzle.json", "1\n")
    assert (run.code, puzzle.read_text(), saved_state().step > 1) == (0, content, True)
    assert "puzzle.json exists" in truc_command("play --resume puzzle.json --save puzzle.json").err
    assert truc_command("play --resume puzzle.json --record r", ALWAYS_FIRST).code == 0
    assert record.read(Path("r").read_bytes()).rounds[0].hands == state.hands
    assert (puzzle.read_text(), files()) == (content, ["puzzle.json", "r"])


def test_nor_is_a_read_only_save(truc_command):
    truc_command("play --seed 1 --save game")
    Path("game").chmod(0o444)
    before = Path("game").read_bytes()
    run = truc_command("play --resume game", "1\n")
    assert (Path("game").read_bytes(), "game is read-only" in run.out) == (before, True)
    assert saved_state().step > saved_state("game").step


def test_a_person_s_save_that_is_watched_stays_as_it_is_and_keeps_its_deals(truc_command):
    truc_command("play --seed 1 --longs-to-win 2 --save game")
    before = Path("game").read_bytes()
    for name, options in ("unseeded", ""), ("seeded", "--seed 1"), ("again", "--seed 1"):
        assert truc_command(f"play --resume game --watch --record {name} {options}").code == 0
    assert "game exists" in truc_command("play --resume game --watch --save game").err
    assert (Path("game").read_bytes(), kept()) == (before, [])
    truc_command("play --resume game --record played", ALWAYS_FIRST)
    played, *watched, again = (
        [each.hands for each in record.read(Path(name).read_bytes()).rounds]
        for name in ("played", "unseeded", "seeded", "again")
    )
    for deals in watched:
        assert deals[0] == played[0]
        assert deals[1] != played[1]
    assert again == watched[-1]


def test_a_game_among_computers_goes_on_in_its_own_save(truc_command):
    seats = [host.Seat("Ana", "random"), host.Seat("Bo", "random")]
    Path("game").write_text(json.dumps(truc.to_dict(host.begin(truc.new_game(seed=1), seats))))
    truc_command("play --resume game --watch")
    assert saved_state("game").is_over
