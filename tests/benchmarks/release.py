"""The released library, loaded from git's history beside today's, for comparisons in one run."""

import importlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

RELEASE = "4e54425"
ROOT = Path(__file__).parents[2]


def extract_release(folder):
    """Put the release's package in a folder."""
    archive = Path(folder, "release.zip")
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "truc"], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def load_release(*submodules):
    """The release's ``truc``, with these of its modules imported."""
    ours = _unload()
    with tempfile.TemporaryDirectory() as folder:
        extract_release(folder)
        sys.path.insert(0, folder)
        release = importlib.import_module("truc")
        for name in submodules:
            importlib.import_module(f"truc.{name}")
        sys.path.remove(folder)
    _unload()
    sys.modules.update(ours)
    return release


def _unload():
    names = [name for name in sys.modules if name.partition(".")[0] == "truc"]
    return {name: sys.modules.pop(name) for name in names}
