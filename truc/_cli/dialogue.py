"""A game in the terminal: telling it from views alone, and asking a person what they do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Literal

from truc import (
    Acted,
    Action,
    Card,
    Dealt,
    FormatError,
    GameEnded,
    Phase,
    Play,
    Suit,
    Token,
    TrickEnded,
    View,
    analysis,
    strategy,
    text,
    turns,
)
from truc._cli import players
from truc._cli.terminal import Progress, ask, can_show, complain, print_wrapped, printable, styled
from truc._languages import LANGUAGES, Phrases
from truc.record import Record
from truc.strategy import Strategy

#: The coach lets a mistake pass if it costs less of the chance of the game than this.
_WORTH_A_WARNING = 0.01

PHRASES = Phrases(
    en={
        "help": "Type a number, a card or a word. You can also type ? for a hint, "
        "undo to take a move back, score or rules to see them, or quit to stop.",
        "draw": "Draw for dealer: {cards}",
        "round": "Round {number}.",
        "hand": "Your hand: {cards}",
        "for a long": "for a long",
        "enter": "Enter",
        # What may be typed, in either language.
        "typed quit": "quit exit",
        "typed hint": "? hint",
        "typed rules": "rules help",
        "typed undo": "undo",
        "typed score": "score",
        "typed yes": "y yes",
        "typed no": "n no quit exit",
        "point": ".",
        "hint": "Best play chooses: {shares}",
        "rough hint": "The expert would choose (approximate at this table): {shares}",
        "chances": "Your chance of the game after: {chances}",
        "estimates": "Your estimated chance of the game after: {chances}",
        "share": "{choice} {percent}%",
        "quoted": "“{word}”",
        "warning": "Careful: {choice} would lower your chance of the game from {best}% "
        "to {chance}%.",
        "rough warning": "Careful: {choice} would lower your chance of the game from about "
        "{best}% to {chance}%.",
        "anyway": "Play it anyway",
        "again": "Think again",
        "why": "Why?",
        "rounds reviewed": "rounds reviewed",
        "left": "{time} left",
    },
    fr={
        "help": "Tapez un numéro, une carte ou un mot. Vous pouvez aussi taper «~?~» pour un "
        "conseil, «~annuler~» pour reprendre un coup, «~score~» ou «~règles~» pour les voir, "
        "ou «~quitter~» pour arrêter.",
        "draw": "Tirage du donneur~: {cards}",
        "round": "Manche {number}.",
        "hand": "Votre main~: {cards}",
        "for a long": "pour un long",
        "enter": "Entrée",
        "typed quit": "quitter",
        "typed hint": "conseil",
        "typed rules": "règles regles aide",
        "typed undo": "annuler annule",
        "typed score": "score marque",
        "typed yes": "o oui",
        "typed no": "n non quitter",
        "point": ",",
        "hint": "Un joueur parfait jouerait~: {shares}",
        "rough hint": "L'expert jouerait (conseil approximatif à cette table)~: {shares}",
        "chances": "Vos chances de gagner la partie~: {chances}",
        "estimates": "Vos chances estimées de gagner la partie~: {chances}",
        "share": "{choice} {percent}~%",
        "quoted": "«~{word}~»",
        "warning": "Attention~: avec {choice}, vos chances de gagner la partie tombent de "
        "{best}~% à {chance}~%.",
        "rough warning": "Attention~: avec {choice}, vos chances de gagner la partie tombent "
        "d'environ {best}~% à {chance}~%.",
        "anyway": "Jouer quand même",
        "again": "Réfléchir encore",
        "why": "Pourquoi~?",
        "rounds reviewed": "manches analysées",
        "left": "encore {time}",
    },
)


class Commentary:
    """What is printed of a game. The seat of the ``reader``, if any, is addressed as "you"."""

    def __init__(self, lang: str, names: Sequence[str], reader: int | None = None) -> None:
        self.lang, self.say, self.reader = lang, PHRASES[lang], reader
        self.names = [printable(name) for name in names]

    def describe(self, value: object) -> str:
        return text.describe(value, self.lang, self.names, reader=self.reader)

    def label(self, choice: Action | None) -> str:
        return self.card(choice.card) if isinstance(choice, Play) else text.label(choice, self.lang)

    def cards(self, cards: Iterable[Card | None]) -> str:
        return " ".join("??" if card is None else self.card(card) for card in cards)

    def card(self, card: Card) -> str:
        label = text.label(card, self.lang)
        label = label if can_show(label) else str(card)
        return styled(label, "red") if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else label

    def opening(self, view: View) -> None:
        """The draw for dealer in a new game; in a resumed one, where it stands."""
        if not view.step:
            for attempt in view.draw:
                drawn = zip(self.names, attempt, strict=True)
                cards = ", ".join(f"{name} {self.card(card)}" for name, card in drawn if card)
                print(self.say("draw", cards=cards))
        if view.step or any(view.score.longs + view.score.smalls):
            print(self.describe(view.score))
        if view.is_over:
            print(self.describe(view))
        elif view.is_dealt:
            self._heading(view)
            for action in view.history:
                print(f"  {self.describe(action)}")

    def step(self, view: View) -> None:
        for event in view.events:
            match event:
                case Dealt():
                    self._heading(view)
                case Acted(Play()):
                    print(f"  {self.describe(event)}")
                case Acted():
                    print(f"  {styled(self.describe(event), 'bold')}")
                case TrickEnded():
                    print(f"  {styled(self.describe(event), 'dim')}")
                case _ if not isinstance(event, GameEnded):
                    print_wrapped(self.describe(event))
        if not view.is_dealt:
            print(self.describe(view.score))
        if view.is_over:
            print(styled(self.describe(view), "bold"))

    def _heading(self, view: View) -> None:
        heading = self.say("round", number=view.round_number)
        print(f"\n{styled(heading, 'bold')} {self.describe(Dealt(view.dealer))}")


class Person:
    """A person at the keyboard. ``EOFError`` means that they quit, or that the input ended."""

    def __init__(self, commentary: Commentary, solution: Strategy | None, *, coached: bool) -> None:
        self._commentary, self._solution, self._coached = commentary, solution, coached

    def choose(self, view: View) -> Action | Literal["undo"] | None:
        """Ask until they choose one of the view's actions, wait (None), or take a move back."""
        commentary, say, may_wait = self._commentary, self._commentary.say, turns.may_wait(view)
        menu = _numbered(map(commentary.label, view.actions))
        if may_wait:
            menu += f"  [{say('enter')}] {commentary.label(None)}"
        if may_wait or view.phase is not Phase.PLAY:  # It says what is asked, and what is at stake.
            print_wrapped(commentary.describe(view))
        hand = say("hand", cards=commentary.cards(view.hand or ()) or "-")
        print(f"{hand}  ({say('for a long')})" if view.stake is Token.LONG else hand)
        while True:
            typed = _ask_or_quit(menu)
            if is_word_for("undo", typed):
                return "undo"
            if is_word_for("hint", typed):
                self._hint(view)
            elif is_word_for("score", typed):
                print(commentary.describe(view.score))
            elif is_word_for("rules", typed):
                print_wrapped(f"{text.summary(view.rules, commentary.lang)}\n{say('help')}")
            elif typed or may_wait:
                try:
                    choice = self._meant(typed, view) if typed else None
                except FormatError as error:
                    print_wrapped(printable(commentary.describe(error)))
                else:
                    if not self._coached or self._stands_by(choice, view):
                        return choice

    def _meant(self, typed: str, view: View) -> Action | None:
        """A number of the menu, the start of just one of its words, or anything else said."""
        for number, action in enumerate(view.actions, 1):
            if typed == str(number):
                return action
        started = [
            choice
            for choice in (*view.actions, *[None] * turns.may_wait(view))
            if _starts(text.label(choice, self._commentary.lang), typed)
        ]
        if len(started) == 1 and not isinstance(started[0], Play):
            return started[0]
        return text.parse(typed, view)

    def _stands_by(self, action: Action | None, view: View) -> bool:
        """Whether a choice is to be played, after a warning if it is costly."""
        commentary, say, lang = self._commentary, self._commentary.say, self._commentary.lang
        choice = analysis.judge(view, action, solution=self._solution)
        if not choice.is_mistake or choice.cost < _WORTH_A_WARNING:
            return True
        label = commentary.label(action)
        warning = say(
            "warning" if choice.exact else "rough warning",
            choice=label if isinstance(action, Play) else say("quoted", word=label),
            best=percent(choice.best_chance, lang),
            chance=percent(choice.chance, lang),
        )
        print_wrapped(warning)
        answers = ["anyway", "again", "why"]
        while True:
            typed = _ask_or_quit(_numbered(map(say, answers)))
            meant = [
                answer
                for number, answer in enumerate(answers, 1)
                if typed == str(number) or _starts(say(answer), typed)
            ]
            if meant == ["why"] or is_word_for("hint", typed):
                print_wrapped(choice.describe(lang, commentary.names))
            elif is_word_for("score", typed):
                print(commentary.describe(view.score))
            elif meant == ["anyway"]:
                return True
            elif meant == ["again"] or is_word_for("undo", typed):
                return False

    def _hint(self, view: View) -> None:
        say, lang = self._commentary.say, self._commentary.lang
        hint = strategy.hint(view, self._solution)
        made = {choice: share for choice, share in hint.advice.items() if share >= 0.005}
        print(
            say(
                "hint" if hint.exact else "rough hint",
                shares=self._ranked(made, partial(points, decimals=0)),
            )
        )
        try:
            found = analysis.explain(view, solution=self._solution)
        except ModuleNotFoundError as error:  # The game can go on without the chances.
            complain(error)
            return
        print(
            say(
                "chances" if found.exact else "estimates",
                chances=self._ranked(found.chances, percent),
            )
        )
        print_wrapped(found.describe(lang, self._commentary.names))

    def _ranked(
        self, shares: Mapping[Action | None, float], shown: Callable[[float, str], str]
    ) -> str:
        say, lang, label = self._commentary.say, self._commentary.lang, self._commentary.label
        return "  ".join(
            say("share", choice=label(choice), percent=shown(share, lang))
            for choice, share in sorted(shares.items(), key=lambda pair: -pair[1])
        )


def print_review(report: analysis.Report, game: Record, lang: str) -> None:
    """Any change of player, then the report, with each mistake as a paragraph of its own."""
    for change in game.changes:
        print(printable(players.told(change, lang)))
    lines = report.describe(lang, [*map(printable, players.names_at(game, players.START, lang))])
    for number, line in enumerate(lines):
        if number >= len(lines) - len(report.costliest):
            print()
        print_wrapped(line)


def is_word_for(key: str, typed: str) -> bool:
    """Whether this was typed, in either language."""
    return any(typed.casefold() in PHRASES[lang](f"typed {key}").split() for lang in LANGUAGES)


def points(chance: float, lang: str, decimals: int = 1) -> str:
    """A chance in hundredths, with the language's decimal mark."""
    return f"{100 * chance:.{decimals}f}".replace(".", PHRASES[lang]("point"))


def percent(chance: float, lang: str) -> str:
    """As :func:`points`, but never rounded to a certainty."""
    if 0 < chance < 0.001:
        return f"<{points(0.001, lang)}"
    return f">{points(0.999, lang)}" if 0.999 < chance < 1 else points(chance, lang)


def review_progress(lang: str) -> Progress:
    say = PHRASES[lang]
    return Progress(say("rounds reviewed"), left=say("left", time="{}"))


def _numbered(labels: Iterable[str]) -> str:
    return "  ".join(f"[{number}] {label}" for number, label in enumerate(labels, 1))


def _starts(label: str, typed: str) -> bool:
    return label.casefold().startswith(typed.casefold())


def _ask_or_quit(prompt: str) -> str:
    if is_word_for("quit", typed := ask(prompt)):
        raise EOFError
    return typed
