"""Draw the README's picture: ``python -m tests.picture`` rewrites docs/table.svg."""

from pathlib import Path

import truc
from tests.cases import TWO
from tests.table import table
from truc import svg

PATH = Path(__file__).parent.parent / "docs" / "table.svg"


def text():
    state = table(TWO, "0 KC, 1 8C, 1 JH, 1 truc", longs=(4, 5), smalls=(2, 1))
    return svg.view(truc.view(state, 0), names=["Ana", "Bo"]) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")
