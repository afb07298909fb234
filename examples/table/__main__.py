import argparse
from pathlib import Path

import uvicorn

from examples.table.server import make_app
from examples.table.store import Store
from examples.table.table import Timing

parser = argparse.ArgumentParser(description="Serve Truc tables on this machine.")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--database", type=Path, default=Path("tables.sqlite"))
parser.add_argument("--pace", type=float, default=0.9, help="seconds that a bot waits")
parser.add_argument("--idle", type=float, default=90, help="seconds before a bot takes a seat")
args = parser.parse_args()

print(f"Open http://127.0.0.1:{args.port}/", flush=True)
uvicorn.run(
    make_app(Store(args.database), Timing(args.pace, args.idle)),
    host="127.0.0.1",
    port=args.port,
    ws_max_size=2**16,  # Beyond this the connection is closed, with code 1009.
    log_level="warning",  # Requests are not logged: their paths hold the seats' secrets.
)
