"""What a program and a finger do at the pages."""

import json
from http.client import HTTPConnection

from websockets.sync.client import connect

import truc
from tests.table import action, random_game, recorded
from truc import host


def get(server, path, **headers):
    connection = HTTPConnection(server.address)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read() or "null")


def finished_game(seats, **rules):
    """The table at the end of a game played at random."""
    states = random_game(1, players=len(seats), **rules)
    return host.begin(states[-1], seats, record=recorded(states))


def post(server, body, content_type="application/json"):
    connection = HTTPConnection(server.address)
    connection.request("POST", "/tables", json.dumps(body), {"content-type": content_type})
    response = connection.getresponse()
    return response.status, json.load(response)


class Guest:
    def __init__(self, server, secret):
        self.socket = connect(
            f"ws://{server.address}/seats/{secret}", open_timeout=120, proxy=None, max_queue=None
        ).__enter__()
        self.receive()

    def receive(self):
        self.message = json.loads(self.socket.recv(120))
        if "view" in self.message:
            self.update, self.version = self.message, self.message["version"]
            self.view = truc.from_dict(self.message["view"], truc.View)
        return self.message

    def send(self, text):
        """The server's answer."""
        self.socket.send(text)
        while "view" in self.receive():
            pass
        return self.message

    def act(self, action, version=None):
        """The server's answer. If the action was made, the guest has seen it."""
        version = self.version if version is None else version
        answer = self.send(json.dumps({"version": version, "action": truc.to_dict(action)}))
        self.catch_up(answer.get("done", -1) + 1)
        return answer

    def wait_for(self, key):
        while not self.receive().get(key):
            pass

    def catch_up(self, version):
        while self.version < version:
            self.receive()


def move(guest, what, version):
    """A guest acts as soon as the table is at this version."""
    guest.catch_up(version)
    assert guest.act(action(what)) == {"done": version}


def look(page):
    """The moment that a player takes before a tap."""
    page.clock.run_for(600)


def pass_time(page, until):
    """Let the page's clock run, a second at a time, until a locator finds something."""
    for _ in range(1000):
        if page.locator(until).first.is_visible():
            return
        page.clock.run_for(1000)
    raise AssertionError(f"{until} never came")


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, selector):
    look(page)
    page.touchscreen.tap(*middle(page, selector))


def play_out(pages, between=lambda turn: None):
    """Make any move on offer until the game is over on every page."""
    for turn in range(5000):
        if all(page.locator(".again").is_visible() for page in pages):
            return
        for page in pages:
            page.clock.run_for(1000)
            moves = ".card, .Accept, .Deal, .Pass" + ", .Truc" * (turn % 3 == 0)
            # In one go, since the other side may move at any time.
            page.locator(f":is({moves})[aria-disabled=false]").evaluate_all(
                "buttons => buttons.at(-1)?.click()"
            )
        between(turn)
    raise AssertionError("the game did not end")
