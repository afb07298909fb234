import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import truc
from examples.table.store import Store
from tests.examples.web.clients import Guest
from truc import host
from truc.host import Seat

expect.set_options(timeout=120_000)

ROOT = Path(__file__).parents[3]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
#: Every example runs as on a Windows whose registry has the wrong type for each file.
AS_PLAIN_TEXT = """
import mimetypes, runpy, sys
for extension in ".html", ".css", ".js", ".mjs", ".wasm":
    mimetypes.add_type("text/plain", extension)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""


class Example:
    """An example, started on a free port of this machine."""

    def __init__(self, name, *options, errors=None):
        self.name, self.options, self.errors, self.port = name, options, errors, 0
        self.start()

    def start(self):
        """On the same port, if it has had one."""
        command = [f"examples.{self.name}", f"--port={self.port}", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-c", AS_PLAIN_TEXT, *command],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            start_new_session=True,  # As at a terminal, where Ctrl-C goes to its children too.
        )
        for line in self.process.stdout:
            if found := re.match(rb"Open http://127.0.0.1:(\d+)/", line):
                self.port = int(found[1])
                self.address = f"127.0.0.1:{self.port}"
                return
        pytest.fail(f"{command} did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "tables.sqlite"


@pytest.fixture
def serve(database):
    """Starts tables. Unless a test gives a pace, nobody deals or plays for anybody."""
    started, log = [], database.with_suffix(".log")

    def run(*options):
        options = f"--database={database}", "--pace=1000", *options
        started.append(Example("table", *options, errors=errors))
        return started[-1]

    with log.open("a") as errors:
        yield run
        for example in started:
            example.kill()
    assert "Traceback" not in log.read_text()


@pytest.fixture
def set_table(database):
    """Stores a game as it stands, and gives the people's secrets by seat."""

    def create(state, seats=None, record=None):
        seats = (seats or [*map(Seat, ("Ana", "Bo", "Cy", "Di"))])[: state.rules.players]
        return Store(database).create(host.begin(state, seats, record=record))

    return create


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def site(site_folder):
    example = Example("browser", f"--site={site_folder}")
    yield f"http://{example.address}/"
    example.kill()


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, f"the browser tests need one of {BROWSERS} on PATH"
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def phone(chromium):
    """Opens pages on a small phone. A script error fails the test.

    A page's clock stands still until the test moves it, so a busy machine changes nothing.
    """
    errors = []

    def open_page(locale="en-GB", *, size=(360, 560), beside=None):
        """With ``beside``, another tab of that page's browser, which shares its clock."""
        if beside is None:
            viewport = dict(zip(("width", "height"), size, strict=True))
            context = chromium.new_context(viewport=viewport, has_touch=True, locale=locale)
            context.clock.install(time=0)
            context.clock.pause_at(3600)
        page = (beside.context if beside else context).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(120_000)
        return page

    yield open_page
    for context in chromium.contexts:
        context.close()
    assert not errors


@pytest.fixture
def sit(serve, set_table, phone):
    """Gives seat 0's page, the actions that it has sent, and the other people as programs."""

    def sit_at(state, seats=None, *, record=None, options=(), **browser):
        server = serve(*options)
        (mine, *theirs), page, sent = set_table(state, seats, record).values(), phone(**browser), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
        others = [Guest(server, secret) for secret in theirs]
        page.goto(f"http://{server.address}/seat.html#{mine}")
        expect(page.locator(".own")).to_be_visible()

        def moves():
            page.evaluate("fetch('.').then(() => null)")  # By then any frame has been reported.
            return tuple(
                truc.from_dict(m["action"]) for m in map(json.loads, sent) if "action" in m
            )

        return page, moves, *others

    return sit_at
