"""A few seconds of the training example, on fewer games."""

import importlib

import pytest

import truc
from truc import arena

pytestmark = pytest.mark.train

BOT = "examples.train:trained"


@pytest.fixture
def train(tmp_path, monkeypatch):
    # Imported late, since runs without the group train collect this file too.
    module = importlib.import_module("examples.train")
    module.saved.cache_clear()
    monkeypatch.chdir(tmp_path)
    for name, value in {"GAMES": 1024, "MATCH": 500, "MEASURES": 1}.items():
        monkeypatch.setattr(module, name, value)
    return module


def test_a_few_lessons_make_a_bot_that_beats_random(train, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["train", "--lessons", "60"])
    train.main()
    _heading, untrained, trained, _files = map(str.split, capsys.readouterr().out.splitlines())
    assert (untrained[1], trained[1]) == ("0", "245,760")
    # It wins more games against the expert, and a best response gains less against it.
    assert float(untrained[2]) < 5 < 10 < float(trained[2])
    assert float(trained[3]) < float(untrained[3])
    assert train.PLOT.read_bytes().startswith(b"\x89PNG")
    assert arena.match(BOT, "random", games=60).interval[0] > 0.5
    with pytest.raises(arena.BotError, match="this network learnt"):
        arena.match(BOT, "random", games=2, rules=truc.Rules(players=4))


def test_a_bot_with_no_network_says_how_to_get_one(train):
    with pytest.raises(FileNotFoundError, match=r"run python -m examples\.train first"):
        train.trained()
