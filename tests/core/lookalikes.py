"""Pairs of states that one seat must not be able to tell apart, where a leak is likeliest."""

import truc
from tests.table import table

#: Every seat has something to declare in the first deal, and none has in the second.
PAIRED = ["KH KC 9S", "8C 8D 8H", "AS AC JD", "JH 10D 10C"]
PLAIN = ["7H KS 9D", "QC 8S 9H", "7C AD JC", "QH 10S 7D"]
FORTIAL = {"longs": (6, 0), "smalls": (2, 0)}
#: The number of seats, the history, the score, and the seats that may not look at their cards.
POSITIONS = [
    (2, "", {}, ()),
    (2, "0 truc", {}, ()),
    (2, "0 truc, 1 accept", {}, ()),
    (2, "0 truc, 1 give_up", {}, ()),
    (2, "", FORTIAL, (1,)),
    (4, "", {}, ()),
    (4, "1 truc, 0 accept", {}, ()),
    (4, "", FORTIAL, (1, 3)),
    (4, "0 pass", FORTIAL, (1, 3)),
]


def lookalikes():
    """A seat or None, and two states that differ in the key and in every card hidden from it."""
    for players, history, score, blind in POSITIONS:
        for seat in (*range(players), None):
            swapped = [
                PAIRED[each] if each == seat and seat not in blind else PLAIN[each]
                for each in range(players)
            ]
            first, second = (
                table("/".join(hands), history, **score) for hands in (PAIRED[:players], swapped)
            )
            yield seat, first, truc.reseed(second, "another")
