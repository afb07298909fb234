"""A game as text that people read and type, as PGN is for chess.

>>> from truc import record
>>> game = record.read('''
... [Dealer "1"]
... Round 1: 7H 8C 9S / ?? ?? ??
...   0 plays 7H, 1 calls Truc, 0 gives up
... ''')
>>> *_, last = record.replay(game)
>>> last.score
Score(longs=(0, 0), smalls=(0, 1))

A record lists the cards dealt, so it is as secret as a state: give a player :func:`redact`'s.
"""

from truc.record._file import read, read_all
from truc.record._players import Change, Player
from truc.record._record import Record, Round, begin, extend, redact, replay
from truc.record._writing import write

__all__ = [
    "Change",
    "Player",
    "Record",
    "Round",
    "begin",
    "extend",
    "read",
    "read_all",
    "redact",
    "replay",
    "write",
]
