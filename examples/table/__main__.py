import argparse
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from examples.table.room import Timing
from examples.table.server import make_app
from examples.table.store import Store, claim


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve Truc tables on this machine.")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", type=Path, default=Path("tables.sqlite"))
    parser.add_argument("--pace", type=float, default=1, help="multiplies the bots' pauses")
    parser.add_argument("--idle", type=float, default=90, help="seconds before a bot takes a seat")
    args = parser.parse_args()

    try:
        listener = socket.create_server(("127.0.0.1", args.port))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot use port {args.port} ({error}). Choose another with --port.")
    try:
        store, lock = Store(args.database), claim(args.database)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot open {args.database}: {error}.")

    config = uvicorn.Config(
        make_app(store, Timing(args.pace, args.idle)),
        ws_max_size=2**16,  # Beyond this the connection is closed, with code 1009.
        lifespan="off",
        log_level="warning",  # Requests are not logged: their paths hold the seats' secrets.
    )
    print(f"Open http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with closing(lock), closing(store), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
