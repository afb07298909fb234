"""``truc review``: what a player's choices cost, over one game or many."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import truc
from truc import Action, TrucError, analysis
from truc._cli import files, options, players, saves
from truc._cli.dialogue import points, print_review, review_progress
from truc._cli.terminal import complain, explained, print_wrapped, printable, styled
from truc._files import write_file
from truc._languages import Phrases
from truc.analysis import Choice, Report
from truc.host import Table
from truc.record import Record

PHRASES = Phrases(
    en={
        "game": "Game {number}",
        "game of": "{file}, game {number}",
        "by game": "Points of winning chance lost a decision, game by game",
        "totals": "Totals",
        "games": "Games: {games}. Decisions: {decisions}. Mistakes: {mistakes}.",
        "lost": "Points of winning chance lost: {each} a decision.",
        "estimated": "These figures are estimates.",
        "by kind": "What cost most: {kind} ({cost} of {lost} points).",
        "calling": "calling",
        "answering": "answering",
        "cards": "cards",
    },
    fr={
        "game": "Partie {number}",
        "game of": "{file}, partie {number}",
        "by game": "Coût moyen par décision, en points de chances de gagner, partie par partie",
        "totals": "Bilan",
        "games": "Parties~: {games}. Décisions~: {decisions}. Erreurs~: {mistakes}.",
        "lost": "Coût moyen, en points de chances de gagner~: {each} par décision.",
        "estimated": "Ces chiffres sont des estimations.",
        "by kind": "Ce qui a coûté le plus~: {kind} ({cost} sur {lost}).",
        "calling": "les appels au Truc",
        "answering": "les réponses",
        "cards": "le jeu de la carte",
    },
)


class _Subject(NamedTuple):
    """A game to review, and whose play."""

    file: str
    number: int
    game: Record
    #: The save that the game is from, which may name a strategy.
    table: Table | None
    seat: int
    #: None for whoever sat there first.
    player: str | None


def _arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="*",
        default=[],
        metavar="FILE",
        help="records, saves or folders of them; - is standard input "
        "(default: your latest finished game)",
    )
    options.add_game(parser)
    add("--seat", help="the player: a seat's number, from 0, or a name (default: you)")
    add("--json", action="store_true", help="print every choice as JSON, a game a line")
    add("--svg", type=Path, metavar="FILE", help="draw the winning chance in this new file")
    add("--strategy", type=Path, metavar="FILE", help="a solution of the game's house rules")


def _review(args: argparse.Namespace) -> int:
    names = [*files.listed(args.file)] or [str(saves.latest(args.lang, is_over=True))]
    chosen, others, failed = _sorted_out(names, args)
    if others and not chosen:
        if args.seat is not None:
            raise TrucError(players.nobody(args.seat, others))
        complain("say whose play to review, with --seat: a seat's number, from 0, or a name")
        return options.WRONG_OPTION
    if args.svg:
        files.require_new(args.svg, "the picture")
        if len(chosen) > 1:
            raise TrucError(f"--svg draws one game of the {len(chosen)}: choose it with --game")
    given = files.load_strategy(args.strategy) if args.strategy else None
    is_titled = names != args.file or len(chosen) + len(others) + failed > 1
    reports, earlier, total = [], 0, sum(len(each.game.rounds) for each in chosen)
    with review_progress(args.lang) as bar:

        def progress(done: int, _: int) -> None:
            bar(earlier + done, total)

        for each in chosen:
            try:
                solution = given or (files.solution_of(each.table) if each.table else None)
                report = analysis.report(
                    each.game, each.seat, player=each.player, solution=solution, progress=progress
                )
            except TrucError as error:
                bar.wipe()
                files.complain_of(each.file, each.number, error, args.lang)
                failed += 1
            else:
                bar.wipe()
                reports.append((title := _title(each, args), report))
                _show(report, each, title if is_titled else None, args)
            earlier += len(each.game.rounds)
    if reports and not args.json:
        _print_totals(reports, args.lang)
    return int(failed > 0)


def _sorted_out(
    names: Sequence[str], args: argparse.Namespace
) -> tuple[list[_Subject], list[Record], int]:
    """The player's games, the games without them, and how many games or files were bad."""
    chosen, others, failed = [], [], 0
    for name in names:
        try:
            values = [*files.numbered(name, args.game)]
        except (OSError, TrucError) as error:
            complain(explained(error))
            values, failed = [], failed + 1
        for number, value in values:
            try:
                game, table = files.record_of(value), value if isinstance(value, Table) else None
                if found := _whose(game, table, args.seat):
                    chosen.append(_Subject(name, number, game, table, *found))
                else:
                    others.append(game)
            except TrucError as error:
                files.complain_of(name, number, error, args.lang)
                failed += 1
    return chosen, others, failed


def _whose(game: Record, table: Table | None, who: str | None) -> tuple[int, str | None] | None:
    """The seat and the name of the player asked for; by default, of the game's one person."""
    if who is not None:
        return players.called(game, who)
    if table and len(people := players.people_at(table)) == 1:
        return people[0], game.players_at(players.END)[people[0]].name
    return players.person_in(game)


def _title(each: _Subject, args: argparse.Namespace) -> str:
    if args.file == [each.file]:
        return PHRASES[args.lang]("game", number=each.number)
    if each.table:
        return each.file
    return PHRASES[args.lang]("game of", file=each.file, number=each.number)


def _show(report: Report, each: _Subject, title: str | None, args: argparse.Namespace) -> None:
    if args.json:
        print(json.dumps(_data(report, each)), flush=True)
    else:
        if title:
            print(styled(f"\n{printable(title)}", "bold"))
        print_review(report, each.game, args.lang)
    if args.svg:
        write_file(args.svg, report.svg(args.lang).encode())


def _data(report: Report, each: _Subject) -> dict[str, Any]:
    def action(choice: Action | None) -> object:
        return choice and truc.to_dict(choice)

    choices = [
        {
            "step": choice.step,
            "action": action(choice.action),
            "chance": choice.chance,
            "best": action(choice.best),
            "best_chance": choice.best_chance,
            "cost": choice.cost,
            "margin": choice.margin,
            "kind": choice.kind,
            "grade": choice.grade,
        }
        for choice in report.choices
    ]
    return {
        "game": each.number,
        "seat": report.seat,
        "exact": report.exact,
        "start": report.start,
        "luck": report.luck,
        "lost": report.lost,
        "end": report.end,
        "file": each.file,
        "player": each.player or each.game.names[report.seat],
        "skipped": report.skipped,
        "choices": choices,
    }


def _print_totals(reports: Sequence[tuple[str, Report]], lang: str) -> None:
    say = PHRASES[lang]
    if len(reports) > 1:
        print(styled(f"\n{say('by game')}", "bold"))
        for title, report in reports:
            print(f"{_mean_cost(report.choices, lang):>6}  {printable(title)}")
    choices = [choice for _, report in reports for choice in report.choices]
    by_kind: dict[str, float] = dict.fromkeys(("calling", "answering", "cards"), 0.0)
    for choice in choices:
        by_kind[choice.kind] += choice.cost
    lost, mistakes = sum(by_kind.values()), sum(choice.is_mistake for choice in choices)
    lines = [
        say("games", games=len(reports), decisions=len(choices), mistakes=mistakes),
        say("lost", each=_mean_cost(choices, lang)),
    ]
    if mistakes:
        kind, cost = max(by_kind.items(), key=lambda pair: pair[1])
        lines.append(
            say("by kind", kind=say(kind), cost=points(cost, lang), lost=points(lost, lang))
        )
    if not all(report.exact for _, report in reports):
        lines.append(say("estimated"))
    print(styled(f"\n{say('totals')}", "bold"))
    print_wrapped("\n".join(lines))


def _mean_cost(choices: Sequence[Choice], lang: str) -> str:
    """In points a decision. A game with no decision has not been played perfectly."""
    if not choices:
        return "-"
    return points(sum(choice.cost for choice in choices) / len(choices), lang, decimals=2)


REVIEW = options.Command("tell what a player's choices cost, and why", _arguments, _review)
