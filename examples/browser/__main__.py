import argparse
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from examples.screen import MEDIA_TYPES

HERE = Path(__file__).parent
PYODIDE = "pyodide@314"


def build(site: Path) -> None:
    """Gather the page, Pyodide, and the wheels of truc-rules and attrs, for any static host.

    Some hosts drop ``node_modules`` and any name that starts with ``_`` or a dot, so there is none.
    """
    npm = shutil.which("npm") or sys.exit("This example needs npm, which comes with Node.js.")
    copy = partial(shutil.copytree, ignore=shutil.ignore_patterns("[_.]*"), dirs_exist_ok=True)
    copy(HERE / "static", site)
    copy(HERE.parent / "screen", site / "screen")
    shutil.copy(HERE.parent / "screen/__init__.py", site / "screen.py")
    with TemporaryDirectory() as scratch:
        quiet = ["--loglevel=error", "--no-audit", "--no-fund"]
        subprocess.run([npm, "install", *quiet, "--prefix", scratch, PYODIDE], check=True)
        copy(Path(scratch, "node_modules/pyodide"), site / "pyodide")
    for old in site.glob("wheels/*.whl"):
        old.unlink()
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", site / "wheels"]
    subprocess.run([*pip, HERE.parent.parent], check=True)
    (site / "wheels.json").write_text(json.dumps([w.name for w in site.glob("wheels/*.whl")]))


parser = argparse.ArgumentParser(description="Build the static page, and serve it on this machine.")
parser.add_argument("--port", type=int, default=8001)
parser.add_argument("--site", type=Path, default=Path("build/browser"))
args = parser.parse_args()

SimpleHTTPRequestHandler.extensions_map |= MEDIA_TYPES
handler = partial(SimpleHTTPRequestHandler, directory=args.site)
server = ThreadingHTTPServer(("127.0.0.1", args.port), handler, bind_and_activate=False)
server.allow_reuse_address = sys.platform != "win32"  # There it would take a port that is in use.
try:
    server.server_bind()  # Before the build, which takes a while.
except (OSError, OverflowError) as error:
    sys.exit(f"Cannot use port {args.port} ({error}). Choose another with --port.")
try:
    build(args.site.resolve())
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"Cannot build the page: {error}")
server.server_activate()
print(f"Open http://127.0.0.1:{server.server_port}/", flush=True)
with server, suppress(KeyboardInterrupt):
    server.serve_forever()
