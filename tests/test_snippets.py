"""Every Python block of the manual and the README, and every docstring example, runs."""

import doctest
import importlib
from pathlib import Path

import pytest
from sybil import Sybil
from sybil.parsers.myst import PythonCodeBlockParser

import truc

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = sorted((ROOT / "truc").rglob("*.py"))
MARKDOWN = Sybil([PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS)])


def containing(paths, marker):
    found = [path.relative_to(ROOT) for path in paths if marker in path.read_text("utf-8")]
    return [path.as_posix() for path in found if "_build" not in path.parts]


@pytest.mark.parametrize("page", containing(PAGES, "```python"))
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = list(MARKDOWN.parse(ROOT / page).examples())
    assert examples
    for example in examples:
        example.evaluate()


@pytest.mark.parametrize("source", containing(SOURCES, ">>> "))
def test_docstrings(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = source.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    public = {name: getattr(truc, name) for name in truc.__all__}
    module = importlib.import_module(name)
    names = {"truc": truc, **public, **vars(module)}
    result = doctest.testmod(module, globs=names, optionflags=doctest.ELLIPSIS)
    assert result.attempted
    assert not result.failed
