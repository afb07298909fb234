"""Every benchmark that the manual names still runs. Each is tried at a tiny size, and not timed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TINY = [
    "adapters --slices 1",
    "analysis speed --games 1",
    "analysis agreement --games 1",
    "analysis calibration --games 2",
    "analysis levels --games 2",
    "analysis unsolved --games 1",
    "batch --slices 1",
    "engine --slices 1",
    "four --steps 1 --games 2",
    "host --games 1",
    "records --games 1",
    "saves --games 1",
    "solver --steps 2",
    "strength bots --most-games 2 --players 2",
    "strength ladder --most-games 2",
    "strength rules --most-games 2 --players 2",
    "strength times --players 2",
]


def test_each_benchmark_of_the_manual_is_tried():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    named = set(re.findall(r"tests\.benchmarks\.(\w+(?: [a-z]+)?)", manual))
    assert named == {line.partition(" --")[0] for line in TINY}


@pytest.mark.slow
@pytest.mark.parametrize("line", TINY)
def test_a_benchmark_runs_and_prints_figures(line):
    command = [sys.executable, "-X", "utf8", "-m", *f"tests.benchmarks.{line}".split()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert re.search(r"\d", result.stdout)
