"""The web side: pages, making a table, and one WebSocket a browser.

A browser sends ``{"step": N, "action": ...}``, or ``{"back": true}`` to take its seat back. It
gets ``{"view": ..., "screen": ..., "away": ...}`` after every step, and for each action either
``{"done": N}`` or ``{"refused": reason, "text": sentence}``.
"""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import truc
from examples.table.store import Seat, Store
from examples.table.table import Refused, Send, Table, Timing, best_bot
from truc import bots

HERE = Path(__file__).parent
LONGEST_MESSAGE = 2000
LONGEST_NAME = 40
NO_SUCH_SEAT = 4404


def parsed(message: str | bytes) -> dict[str, Any]:
    if len(message) > LONGEST_MESSAGE:
        raise Refused("too_long", f"A message is limited to {LONGEST_MESSAGE} characters.")
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(message), dict):
            return data
    raise Refused("unreadable", "A message must be a JSON object.")


def seating(data: dict[str, Any]) -> tuple[truc.Rules, list[Seat]]:
    """From ``{"rules": {...}, "seats": [{"name": ..., "bot": ...}, ...]}``."""
    try:
        seats = [Seat(seat["name"].strip(), seat.get("bot")) for seat in data["seats"]]
        rules = truc.Rules(**data.get("rules", {}), players=len(seats))
    except (TypeError, KeyError, AttributeError, truc.TrucError) as error:
        raise Refused("unreadable", f"That is not a table: {error}") from error
    if not all(0 < len(seat.name) <= LONGEST_NAME and seat.name.isprintable() for seat in seats):
        raise Refused("bad_name", f"A name has 1 to {LONGEST_NAME} printable characters.")
    levels = bots.NAMES[: bots.NAMES.index(best_bot(rules)) + 1]
    if any(seat.bot not in (None, *levels) for seat in seats):
        raise Refused("bad_bot", f"The bots for these rules are {', '.join(levels)}.")
    if all(seat.bot for seat in seats):
        raise Refused("nobody", "At least one seat is for a person.")
    return rules, seats


def handle(table: Table, send: Send, seat: int, message: str | bytes) -> None:
    try:
        data = parsed(message)
        if data.get("back"):
            table.join(send, seat)
            return
        table.act(seat, data.get("step"), truc.from_dict(data.get("action"), truc.Action))
    except truc.FormatError as error:
        send({"refused": "unreadable", "text": str(error)})
    except Refused as error:
        send({"refused": error.args[0], "text": error.args[1]})
    else:
        send({"done": data["step"]})


def make_app(store: Store, timing: Timing) -> Starlette:
    tables: dict[int, Table] = {}

    async def create(request: Request) -> JSONResponse:
        # Another site's page cannot send this type without asking first.
        if request.headers.get("content-type") != "application/json":
            return JSONResponse({"refused": "unreadable", "text": "Send application/json."}, 415)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LONGEST_MESSAGE:
                break
        try:
            rules, seats = seating(parsed(body))
        except Refused as error:
            return JSONResponse({"refused": error.args[0], "text": ascii(error.args[1])[1:-1]}, 400)
        links = store.create(truc.new_game(rules), seats)
        return JSONResponse([{"name": seats[n].name, "secret": links[n]} for n in links])

    async def sit(socket: WebSocket) -> None:
        await socket.accept()
        if (found := store.find(socket.path_params["secret"])) is None:
            await socket.close(NO_SUCH_SEAT)
            return
        game, seat = found
        table = tables[game] = tables.get(game) or Table(store, game, timing)
        outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue(100)

        def send(message: dict[str, Any]) -> None:
            if outbox.full():  # A stuck browser holds nobody up, and the latest view is whole.
                outbox.get_nowait()
            outbox.put_nowait(message)

        async def deliver() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    await socket.send_text(json.dumps(await outbox.get()))

        delivery = asyncio.create_task(deliver())
        try:
            table.join(send, seat)
            while (message := await socket.receive())["type"] == "websocket.receive":
                handle(table, send, seat, message.get("text") or message.get("bytes") or "")
        finally:
            delivery.cancel()
            table.leave(send)
            if not table.guests:
                del tables[game]

    return Starlette(
        routes=[
            Route("/tables", create, methods=["POST"]),
            WebSocketRoute("/seats/{secret}", sit),
            Mount("/screen", StaticFiles(directory=HERE.parent / "screen")),
            Mount("/", StaticFiles(directory=HERE / "static", html=True)),
        ]
    )
