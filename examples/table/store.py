"""Tables in SQLite. The file holds every hand and every seat's secret."""

import json
import secrets
import sqlite3
from pathlib import Path

from attrs import evolve

import truc
from truc import host

FORMAT = 2


def claim(path: Path) -> sqlite3.Connection:
    """Keep other servers off a database, until the result is closed or this process ends.

    A server holds its tables in memory, so two would write over each other's moves. The lock is
    SQLite's, which works on every system, and on a file of its own, so as to keep no reader out.
    """
    lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        cause = "another server is using it. Stop that one, or choose another --database"
        raise sqlite3.OperationalError(cause) from error
    return lock


class Store:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._db = sqlite3.connect(path)
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        names = [name for (name,) in self._db.execute("SELECT name FROM sqlite_master")]
        if names and "links" not in names:
            raise sqlite3.DatabaseError("it is another program's database")
        if found > FORMAT:
            raise sqlite3.DatabaseError(f"it has format {found}, and this release reads {FORMAT}")
        self._db.executescript("""
            PRAGMA journal_mode = WAL;      -- A program that reads holds up no move.
            PRAGMA wal_autocheckpoint = 1;  -- The main file keeps up, unless it is being read.
            PRAGMA busy_timeout = 100;      -- Every table waits while another program writes.
            PRAGMA synchronous = FULL;      -- A power cut undoes no commit,
            PRAGMA fullfsync = ON;          -- even on macOS.
        """)
        if found < FORMAT:
            self._db.executescript(f"""
                BEGIN;
                CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, seats TEXT, state TEXT);
                CREATE TABLE IF NOT EXISTS links (secret TEXT PRIMARY KEY, game INT, seat INT);
                CREATE TABLE IF NOT EXISTS arrivals (game INT, seat INT, UNIQUE (game, seat));
                CREATE TABLE IF NOT EXISTS earlier (game INT, state TEXT);
                PRAGMA user_version = {FORMAT};
                COMMIT;
            """)

    def close(self) -> None:
        self._db.close()

    def create(self, table: host.Table) -> dict[int, str]:
        """Store a new table, and give the secret of each person's seat."""
        links = {n: secrets.token_urlsafe(16) for n, seat in enumerate(table.seats) if not seat.bot}
        with self._db:
            game = self._db.execute(
                "INSERT INTO games (state) VALUES (?)", [_json(table)]
            ).lastrowid
            rows = [(secret, game, seat) for seat, secret in links.items()]
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)
        return links

    def find(self, secret: str) -> tuple[int, int] | None:
        """The game and the seat that a secret opens."""
        return self._db.execute(
            "SELECT game, seat FROM links WHERE secret = ?", [secret]
        ).fetchone()

    def people(self, game: int) -> dict[int, bool]:
        """By person's seat, whether its link has ever been opened."""
        query = "SELECT seat, (game, seat) IN arrivals FROM links WHERE game = ?"
        return {seat: bool(arrived) for seat, arrived in self._db.execute(query, [game])}

    def arrive(self, game: int, seat: int) -> None:
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO arrivals VALUES (?, ?)", [game, seat])

    def load(self, game: int) -> host.Table:
        query = "SELECT state, seats FROM games WHERE id = ?"
        state, seats = self._db.execute(query, [game]).fetchone()
        if seats is None:
            return self._with_people(game, truc.from_dict(json.loads(state), host.Table))
        # A row of format 1: a bare state, and for each seat a name, a bot and perhaps a skill.
        seats = [host.Seat(*[v for v in seat if v is not None]) for seat in json.loads(seats)]
        return host.begin(truc.from_dict(json.loads(state), truc.State), seats)

    def _with_people(self, game: int, table: host.Table) -> host.Table:
        """Release 0.3 did not keep when a bot took a seat over, so its person gets the seat back.

        Their return would otherwise give the bot every move that they had made.
        """
        people = self.people(game).keys() - {change.seat for change in table.record.changes}
        seats = [evolve(s, bot=None) if n in people else s for n, s in enumerate(table.seats)]
        return evolve(table, seats=tuple(seats))

    def endings(self, game: int) -> list[truc.State]:
        """The last state of each earlier game at this table, in order."""
        query = "SELECT json_extract(state, '$.state') FROM earlier WHERE game = ? ORDER BY rowid"
        return [truc.from_dict(json.loads(state)) for (state,) in self._db.execute(query, [game])]

    def finished(self, game: int, number: int) -> host.Table | None:
        """The table at the end of one of its games, counted from 0, if that one has ended."""
        query = "SELECT state FROM earlier WHERE game = ? ORDER BY rowid"
        earlier = self._db.execute(query, [game]).fetchall()
        if number < len(earlier):
            return truc.from_dict(json.loads(earlier[number][0]), host.Table)
        present = self.load(game)
        return present if number == len(earlier) and present.state.is_over else None

    def save(self, game: int, table: host.Table, finished: host.Table | None = None) -> None:
        """When this returns, the table is on disk, with the finished game that it follows."""
        with self._db:
            if finished is not None:
                self._db.execute("INSERT INTO earlier VALUES (?, ?)", [game, _json(finished)])
            query = "UPDATE games SET state = ?, seats = NULL WHERE id = ?"
            self._db.execute(query, [_json(table), game])


def _json(table: host.Table) -> str:
    return json.dumps(truc.to_dict(table))
