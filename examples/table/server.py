"""The web side: pages, setting a table, reviews, and one WebSocket for each open page.

A page sends, and is answered:

- ``{"version": N, "action": ...}``: ``{"done": N}``;
- ``{"version": N, "resign": true}``, with any version of the present game;
- ``{"takeback": true}``, to ask for one;
- ``{"version": N, "asker": SEAT, "agree": true}``, or false, to answer or withdraw that request;
- ``{"back": true}``, to keep its seat or take it back from a bot;
- ``{"again": true}``, for another game once this one is over;
- ``{"ping": true}``: ``{"pong": true}``.

Any of them may get ``{"refused": reason, "text": sentence}`` instead. Whenever the table changes,
the page gets what ``Room.update`` makes. With ``?lang=fr`` on an address, the words are French.
"""

import asyncio
import json
import mimetypes
import re
import sqlite3
import unicodedata
from contextlib import suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import truc
from examples import screen
from examples.screen import Json
from examples.table.reviews import Reviews
from examples.table.room import Guest, Room, Timing
from examples.table.store import Store
from truc import host, text

HERE = Path(__file__).parent
LONGEST_MESSAGE = 2000
LONGEST_NAME = 40
NO_SUCH_SEAT = 4404
PROGRESS_SECONDS = 0.25
NOT_STORED = {"refused": "not_stored", "text": "The server could not save that. Try again."}
#: They come along with a name pasted from a phone's contacts, and would turn a sentence around.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
#: What is drawn as nothing, besides the category Cf: fillers, selectors, and blank symbols.
BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\ufff0-\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)


class Refused(Exception):
    def __init__(self, reason: str, sentence: str) -> None:
        self.answer = {"refused": reason, "text": sentence}


def parsed(message: str | bytes) -> Json:
    if len(message) > LONGEST_MESSAGE:
        raise Refused("too_long", f"A message is limited to {LONGEST_MESSAGE} characters.")
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(message), dict):
            return data
    raise Refused("unreadable", "A message must be a JSON object.")


def as_seen(name: str) -> str:
    """A name less what the eye passes over: case, width, repeated spaces and blank characters."""
    letters = BLANKS.sub("", unicodedata.normalize("NFKC", name)).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())


def checked_name(typed: str) -> str:
    """Any one line with something to see. ``isprintable`` refuses no-break spaces and joiners."""
    name = DIRECTION_CONTROLS.sub("", typed).strip()
    kinds = [unicodedata.category(letter) for letter in unicodedata.normalize("NFC", name)]
    unseen = all(unicodedata.category(letter)[0] in "MZ" for letter in as_seen(name))
    if unseen or len(kinds) > LONGEST_NAME or {"Cc", "Cs", "Zl", "Zp"} & set(kinds):
        raise Refused("bad_name", f"A name is one visible line of 1 to {LONGEST_NAME} characters.")
    return name


def new_table(data: Json) -> host.Table:
    """From ``{"rules": {...}, "seats": [{"name": ..., "bot": ..., "skill": ...}, ...]}``."""
    try:
        seats = [host.Seat(**{**s, "name": checked_name(s["name"])}) for s in data["seats"]]
        rules = truc.Rules(**data.get("rules", {}), players=len(seats))
    except (TypeError, KeyError, truc.TrucError) as error:
        raise Refused("unreadable", f"That is not a table: {error}") from error
    if len({as_seen(seat.name) for seat in seats}) < len(seats):
        raise Refused("same_name", "Two seats cannot have the same name.")
    if all(seat.bot for seat in seats):
        raise Refused("nobody", "At least one seat is for a person.")
    return host.begin(truc.new_game(rules), seats)


def answer(room: Room, guest: Guest, message: str | bytes) -> Json | None:
    try:
        data = parsed(message)
        if data.get("ping"):
            return {"pong": True}
        if data.get("back"):
            return room.come_back(guest.seat)
        if data.get("again"):
            return room.again(guest.seat)
        if data.get("takeback"):
            return room.ask_takeback(guest.seat)
        if type(version := data.get("version")) is not int:
            raise Refused("unreadable", "A message comes with the version that it answers.")
        if data.get("resign"):
            return room.resign(guest.seat, version)
        if "agree" in data:
            agrees = data["agree"] is True
            return room.answer_takeback(guest.seat, data.get("asker"), version, agrees=agrees)
        room.act(guest.seat, truc.from_dict(data.get("action"), truc.Action), version)
        return {"done": version}
    except Refused as error:
        return error.answer
    except sqlite3.OperationalError:
        return NOT_STORED
    except truc.TrucError as error:
        kinds = {host.StaleError: "stale", truc.FormatError: "unreadable"}
        other = "not_your_seat" if "action" in data else "not_now"
        reason = getattr(error, "reason", kinds.get(type(error), other))
        return {"refused": reason, "text": text.describe(error, guest.lang)}


def language(connection: HTTPConnection) -> str:
    lang = connection.query_params.get("lang", "").partition("-")[0]
    return lang if lang in text.LANGUAGES else "en"


async def options(request: Request) -> Response:
    """The house rules that the lobby has no field of its own for."""
    return JSONResponse(
        [
            {
                "name": option.name,
                "title": option.title,
                "choices": [*option.choices.items()],
                "default": getattr(truc.Rules(), option.name),
            }
            for option in text.options(language(request))
            if option.name not in ("players", "longs_to_win")
        ]
    )


def make_app(store: Store, timing: Timing) -> Starlette:
    rooms: dict[int, Room] = {}
    reviews = Reviews()
    for extension, media_type in screen.MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)

    async def create(request: Request) -> Response:
        # Another site's page cannot send this type without asking first.
        media_type = request.headers.get("content-type", "").partition(";")[0]
        if media_type.strip().lower() != "application/json":
            return JSONResponse({"refused": "unreadable", "text": "Send application/json."}, 415)
        try:
            body = b""
            async for chunk in request.stream():
                if len(body := body + chunk) > LONGEST_MESSAGE:
                    break
            links = store.create(table := new_table(parsed(body)))
        except ClientDisconnect:
            return Response(status_code=400)
        except Refused as error:  # JSONResponse cannot write half of a surrogate pair.
            return Response(json.dumps(error.answer), 400, media_type="application/json")
        except sqlite3.OperationalError:
            return JSONResponse(NOT_STORED, 503)
        return JSONResponse([{"name": table.seats[n].name, "secret": links[n]} for n in links])

    async def house_rules(request: Request) -> Response:
        """For the lobby's list. Asking does not count as coming to the table."""
        if (found := store.find(request.path_params["secret"])) is None:
            return Response(status_code=404)
        return JSONResponse(screen.house_rules(store.load(found[0]).state.rules, language(request)))

    async def review(request: Request) -> Response:
        """A finished game, for the seat whose secret this is. Games count from 0.

        With ``Prefer: respond-async``, one that is not ready soon gives 202 and its progress.
        """
        found = store.find(request.path_params["secret"])
        if not (table := found and store.finished(found[0], request.path_params["number"])):
            return Response(status_code=404)
        patience = (
            PROGRESS_SECONDS if "respond-async" in request.headers.get("prefer", "") else None
        )
        answer = await reviews.get(table, found[1], language(request), patience)
        status = {"unrecorded": 410, "unreviewed": 503}.get(answer.get("refused"), 200)
        return JSONResponse(answer, 202 if "progress" in answer else status)

    async def sit(socket: WebSocket) -> None:
        await socket.accept()
        if (found := store.find(socket.path_params["secret"])) is None:
            await socket.close(NO_SUCH_SEAT)
            return
        game, guest = found[0], Guest(found[1], language(socket))
        room = rooms[game] = rooms.get(game) or Room(store, game, timing)

        async def send(message: Json | None) -> None:
            with suppress(WebSocketDisconnect, RuntimeError):  # It has just closed.
                if message is not None:
                    await socket.send_text(json.dumps(message))

        async def keep_up() -> None:
            while True:
                await send(await room.update(guest))

        updates = asyncio.create_task(keep_up())
        try:
            room.join(guest)
            while (message := await socket.receive())["type"] == "websocket.receive":
                await send(answer(room, guest, message.get("text") or message.get("bytes") or ""))
        finally:
            updates.cancel()
            room.leave(guest)
            if not room.guests:
                del rooms[game]

    return Starlette(
        routes=[
            Route("/options", options),
            Route("/tables", create, methods=["POST"]),
            WebSocketRoute("/seats/{secret}", sit),
            Route("/seats/{secret}/rules", house_rules),
            Route("/seats/{secret}/reviews/{number:int}", review),
            Mount("/screen", StaticFiles(directory=HERE.parent / "screen")),
            Mount("/", StaticFiles(directory=HERE / "static", html=True)),
        ]
    )
