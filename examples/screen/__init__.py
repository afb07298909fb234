"""What both web examples show. This makes it from a view, and ``screen.js`` draws it."""

from collections.abc import Sequence
from typing import Any

import truc
from truc import Play, View, strategy, svg, text


def screen(view: View, names: Sequence[str], *, hints: bool) -> dict[str, Any]:
    """JSON-ready. Only ``picture`` fields are markup; the page sets all the rest as text."""
    assert view.seat is not None
    round_ = view if view.leader is not None or view.last_round is None else view.last_round
    last_trick = (view.tricks or (view.last_round or view).tricks)[-1:]
    words = [action for action in round_.history if not isinstance(action, Play)]
    plays = {action.card: action for action in view.actions if isinstance(action, Play)}
    stake = ["Playing for a long."] * (view.stake is truc.Token.LONG)
    ending = [text.describe(round_, names=names)] if round_ is not view else []

    def seat(number: int) -> dict[str, Any]:
        return {
            "name": names[number],
            "roles": ["deals"] * (number == view.dealer) + ["leads"] * (number == view.leader),
            "awaited": number == view.to_act,
            "said": [text.label(word) for word in words if word.seat == number][-1:],
            "picture": svg.hand([None] * view.hand_sizes[number])
            if view.hand_sizes[number]
            else "",
        }

    def cards(played: Sequence[Play], winner: int | None = None) -> list[dict[str, Any]]:
        return [
            {"name": names[play.seat], "picture": svg.card(play.card), "won": play.seat == winner}
            for play in played
        ]

    return {
        "step": view.step,
        "score": {"picture": svg.score(view.score, view.rules, names=names)},
        "seats": [seat((view.seat + turn) % len(names)) for turn in range(len(names))],
        "trick": cards(view.current_trick),
        "last_trick": [card for t in last_trick for card in cards(t.plays, t.winning_seat)],
        "tricks": [
            "rotten" if t is None else "won" if t == truc.team_of(view.seat) else "lost"
            for t in (trick.winning_team for trick in round_.tricks)
        ],
        "status": " ".join([*ending, *stake, text.describe(view, names=names)]),
        "hand": [
            {"picture": svg.card(card), "action": card in plays and truc.to_dict(plays[card])}
            for card in ([None] * view.hand_sizes[view.seat] if view.hand is None else view.hand)
        ],
        "words": [
            {"label": text.label(action), "action": truc.to_dict(action)}
            for action in view.actions
            if not isinstance(action, Play)
        ],
        "hint": _hint(view) if hints and view.actions else "",
        "events": [text.describe(event, names=names) for event in view.events],
        "knock": bool(view.history) and isinstance(view.history[-1], truc.Truc),
    }


def _hint(view: View) -> str:
    advice = sorted(strategy.load().advice(view).items(), key=lambda pair: -pair[1])
    return ", ".join(f"{text.label(choice)} {p:.0%}" for choice, p in advice if p >= 0.005)
