"""A program written against a release keeps working: names, attributes, arguments and flags."""

import inspect
from pathlib import Path

import pytest

import truc
from tests import surface
from truc._cli import COMMANDS

RELEASED = {
    fact
    for listing in Path(__file__).with_name("samples").glob("surface-*.txt")
    for fact in listing.read_text(encoding="utf-8").splitlines()
}

#: Broken on purpose since the release. Each has its upgrade step in the changelog.
UPGRADES = {
    "truc.solver.solve defaults tolerance to 5e-06",
    "truc.RoundResult defaults rules to None",
    "truc.RoundResult takes rules by name",
    "truc.RoundResult takes rules in place 7",
}


def breaks():
    return surface.breaks(RELEASED - UPGRADES, surface.facts())


def test_all_that_was_released_is_still_there():
    assert breaks() == []


def test_a_removed_name_is_caught(monkeypatch):
    monkeypatch.setattr(truc, "__all__", [name for name in truc.__all__ if name != "reseed"])
    assert "truc.reseed" in breaks()


def test_a_removed_attribute_is_caught(monkeypatch):
    monkeypatch.delattr(truc.State, "hands")
    assert breaks() == ["truc.State.hands"]


@pytest.mark.parametrize(
    ("planted", "caught"),
    [
        (lambda state, loser: None, "truc.forfeit takes team by name"),
        (lambda team, state: None, "truc.forfeit takes team in place 1"),
        (lambda state, team, why: None, "truc.forfeit requires why"),
    ],
)
def test_a_changed_argument_is_caught(monkeypatch, planted, caught):
    monkeypatch.setattr(truc, "forfeit", planted)
    assert caught in breaks()


def test_a_new_optional_argument_is_no_break(monkeypatch):
    monkeypatch.setattr(truc, "forfeit", lambda state, team, why=None: None)
    assert breaks() == []


def test_a_removed_command_and_a_renamed_flag_are_caught(monkeypatch):
    monkeypatch.delitem(COMMANDS, "replay")
    renamed = COMMANDS["check"]._replace(add_arguments=lambda p: p.add_argument("--silent"))
    monkeypatch.setitem(COMMANDS, "check", renamed)
    assert {"truc replay", "truc check takes --quiet alone"} <= set(breaks())


def test_the_source_of_every_public_function_and_class_can_be_read():
    for name, value in surface.public_names():
        if inspect.isclass(value) or inspect.isroutine(value):
            source = inspect.getsource(value)
            assert f"def {value.__name__}" in source or f"class {value.__name__}" in source, name
