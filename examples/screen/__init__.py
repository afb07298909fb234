"""What both web examples show. This makes it as JSON, and ``screen.js`` draws it."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

import truc
from truc import Play, View, analysis, host, record, strategy, svg, text

Json = dict[str, Any]

#: What the pages' files must be served as. Python would ask the system, and on Windows any program
#: may have told it that a script is plain text, which a browser then refuses to run.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}


def _isolated(names: Sequence[str]) -> list[str]:
    """Between Unicode's isolates, by which the page finds a name in a sentence, to shorten it."""
    return [f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" for name in names]


def _isolated_player(player: record.Player) -> record.Player:
    return evolve(player, name=_isolated([player.name or ""])[0])


def screen(
    view: View, names: Sequence[str], marks: Sequence[Sequence[str]], lang: str, *, hints: bool
) -> Json:
    """JSON-ready. Only ``picture`` fields are markup; the page sets all the rest as text.

    Each seat has a name and marks, such as ``"bot"``, which are keys of ``words.js``. A reader
    who has given no name has an empty one.
    """
    me, rules = view.seat, view.rules
    assert me is not None
    us = truc.team_of(me)
    # A round stays on the table until the next is dealt, and a trick until the next is led.
    round_ = view if view.is_dealt or view.last_round is None else view.last_round
    plays = [action for action in round_.history if isinstance(action, Play)]
    under_way = plays[len(round_.tricks) * rules.players :]
    lying = under_way or plays[-rules.players :]
    taker = round_.tricks[-1].winning_seat if plays and not under_way else None

    def outcome(team: int | None) -> str:
        return "rotten" if team is None else "won" if team == us else "lost"

    def seat(number: int) -> Json:
        partner = number != me and truc.team_of(number) == us
        spoken = [a for a in round_.history if a.seat == number and not isinstance(a, Play)]
        return {
            "name": names[number],
            "marks": ["partner"] * partner + [*marks[number]],
            "deals": number == view.dealer,
            "awaited": number == view.to_act,
            "said": [
                getattr(action, "combination", None) or text.label(action, lang, spoken=True)
                for action in spoken
            ],
            "cards": view.hand_sizes[number],
        }

    def team(number: int) -> Json:
        return {
            "name": text.team_name(number, lang, _isolated(names)),
            "longs": [view.score.longs[number], rules.longs_to_win],
            "smalls": [view.score.smalls[number], rules.smalls_per_long],
            "fortial": truc.in_fortial(view.score, number, rules),
        }

    one_suit = [card for card in truc.DECK if card.suit is truc.Suit.SPADES]
    return {
        "order": [text.label(card.rank, lang) for card in _strongest_first(one_suit, rules)],
        "summary": text.summary(rules, lang).splitlines(),
        "house_rules": house_rules(rules, lang),
        "teams": [team(us), team(1 - us)],
        "seats": [seat((me + turn) % rules.players) for turn in range(rules.players)],
        "trick": [
            {"name": names[p.seat], "picture": svg.card(p.card, lang=lang), "won": p.seat == taker}
            for p in lying
        ],
        "tricks": [
            {
                "outcome": outcome(trick.winning_team),
                "cards": [_index(play.card, lang) for play in trick.plays if play not in lying],
            }
            for trick in round_.tricks
        ],
        "stake": view.stake,
        "status": text.describe(view, lang, _isolated(names), reader=me),
        "outcome": outcome(view.winner) if view.is_over else None,
        "hand": _hand(view, lang),
        "words": [
            {"label": text.label(action, lang), "action": truc.to_dict(action)}
            for action in view.actions
            if not isinstance(action, Play)
        ],
        "hints": hints,
        "hint": _hint(view, lang) if hints and view.actions and round_ is view else None,
        "knock": view.phase is truc.Phase.ANSWER and view.history[-1].seat == view.caller,
    }


def house_rules(rules: truc.Rules, lang: str) -> Sequence[str]:
    """How a table departs from the usual rules. That four play needs no telling."""
    return text.house_rules(evolve(rules, players=truc.Rules().players), lang)


def log(table: host.Table, seat: int, shown: host.Table | None, lang: str) -> Json:
    """What has happened since the table that a page last got, or with None in the whole game."""
    lines = []
    for news, players in host.log(table, seat, shown):
        if isinstance(news, record.Change):
            change = evolve(
                news, left=_isolated_player(news.left), came=_isolated_player(news.came)
            )
            lines.append({"text": change.describe(lang), "type": "Change", "mine": False})
            continue
        names = [_isolated_player(player).describe(lang) for player in players]
        reader = None if players[seat].bot else seat  # A bot that stands in is not "you".
        lines += [
            {
                "text": text.describe(event, lang, names, reader=reader),
                "type": type(event).__name__,
                "mine": isinstance(event, truc.Acted) and event.action.seat == reader,
            }
            for event in news.events
        ]
    return {"whole": shown is None, "lines": lines}


def ending(state: truc.State, seat: int, names: Sequence[str], lang: str) -> str:
    """Who won a game, with the reader's longs first; or its score, if it was left unfinished."""
    if not state.is_over:
        return text.describe(state.score, lang, _isolated(names), reader=seat)
    us, longs = truc.team_of(seat), state.score.longs
    who = text.describe(truc.view(state, seat), lang, _isolated(names), reader=seat)
    return f"{who} ({longs[us]}–{longs[1 - us]})"


def review(
    game: record.Record,
    seat: int,
    names: Sequence[str],
    lang: str,
    progress: Callable[[int, int], object] | None = None,
) -> Json:
    """The review of whoever sat first in a seat, from the cards that they saw. It takes seconds."""
    report = analysis.report(record.redact(game, seat), seat, progress=progress)
    lines = report.describe(lang, _isolated(names))
    first = len(lines) - len(report.costliest)

    def mistake(line: str, choice: analysis.Choice) -> Json:
        *verdict, reason = line.split(". ", 3)  # The grade, what was done, and what was better.
        view = report.view(choice)
        picture = svg.view(view, lang=lang, names=names, played=choice.action, better=choice.best)
        return {"verdict": ". ".join(verdict) + ".", "picture": picture, "reason": reason}

    return {
        "picture": report.svg(lang),
        # The page has its own headings for the mistakes.
        "totals": [line for line in lines[:first] if not line.endswith(":")],
        "costliest": [*map(mistake, lines[first:], report.costliest)],
    }


def _index(card: truc.Card, lang: str) -> Json:
    """What the corner of a card shows."""
    return {
        "rank": text.label(card.rank, lang),
        "suit": text.label(card.suit, lang),
        "red": card.suit in (truc.Suit.HEARTS, truc.Suit.DIAMONDS),
    }


def _strongest_first(cards: Sequence[truc.Card], rules: truc.Rules) -> list[truc.Card]:
    return sorted(cards, key=lambda card: (-truc.strength(card, rules), card.suit))


def _hand(view: View, lang: str) -> list[Json | None]:
    """A played card leaves a gap, so that no other slides under the finger."""
    assert view.seat is not None
    if view.hand is None:
        return [{"picture": svg.card(None, lang=lang)}] * view.hand_sizes[view.seat]
    played = [a.card for a in view.history if isinstance(a, Play) and a.seat == view.seat]
    offered = {a.card: truc.to_dict(a) for a in view.actions if isinstance(a, Play)}
    return [
        None
        if card in played
        else {"picture": svg.card(card, lang=lang), "action": offered.get(card)}
        for card in _strongest_first([*view.hand, *played], view.rules)
    ]


def _hint(view: View, lang: str) -> Json:
    hint = strategy.hint(view)
    advice = sorted(hint.advice.items(), key=lambda pair: -pair[1])
    mix = [(text.label(choice, lang), share) for choice, share in advice if share >= 0.005]
    return {"exact": hint.exact, "mix": mix}
