"""``truc play``: a front-end on :mod:`truc.host`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

import truc
from truc import Phase, TrucError, analysis, bots, host, record
from truc._cli import files, options, players, saves, seating
from truc._cli.dialogue import Commentary, Person, is_word_for, print_review, review_progress
from truc._cli.terminal import (
    ask,
    command_line,
    complain,
    explained,
    is_closed_pipe,
    notify,
    print_wrapped,
    printable,
)
from truc._files import remove_file, write_file
from truc._languages import Phrases
from truc.host import Table

PHRASES = Phrases(
    en={
        "welcome": "You are {name}.",
        "partner": "Your partner is {name}.",
        "quick": "Before each of the others' cards you are asked whether you speak. With --quick, "
        "you are asked only in your turn.",
        "undone": "Your last move is taken back.",
        "last undo": "You can still type undo, to take back your last move.",
        "review now": "Review your play? [Y/n]",
        "review later": "To review your play: {command}",
        "saving": "The game is saved as you play, in {path}.",
        "kept": "The game is kept in {path}.",
        "saved": "The game is saved. To go on: {command}",
        "not saved": "The game cannot be saved for now ({cause}). "
        "If you stop, the moves from here on are lost.",
        "partly saved": "The latest moves are not saved ({cause}). {path} has the game only as "
        "far as round {round}. To go on from there: {command}",
        "lost": "The game is not saved anywhere ({cause}).",
        "only recorded": "The game is not saved ({cause}), but its record is in {path}.",
        "taken": "{old} is read-only, or something else has written it, so it is left as it is. "
        "This game is now saved in {new}.",
        "unwritable": "{old} cannot be written ({cause}). This game is now saved in {new}.",
    },
    fr={
        "welcome": "Vous êtes {name}.",
        "partner": "Vous faites équipe avec {name}.",
        "quick": "Avant chaque carte des autres, on vous demande si vous parlez. Avec --quick, on "
        "ne vous le demande qu'à votre tour.",
        "undone": "Votre dernier coup est annulé.",
        "last undo": "Vous pouvez encore taper «~annuler~» pour reprendre votre dernier coup.",
        "review now": "Analyser votre partie~? [O/n]",
        "review later": "Pour analyser votre partie~: {command}",
        "saving": "La partie est enregistrée au fur et à mesure, dans {path}.",
        "kept": "La partie est conservée dans {path}.",
        "saved": "La partie est enregistrée. Pour la reprendre~: {command}",
        "not saved": "Impossible d'enregistrer la partie pour l'instant ({cause}). "
        "Si vous arrêtez, les coups à partir d'ici seront perdus.",
        "partly saved": "Les derniers coups ne sont pas enregistrés ({cause}). {path} ne contient "
        "la partie que jusqu'à la manche {round}. Pour la reprendre de là~: {command}",
        "lost": "La partie n'est enregistrée nulle part ({cause}).",
        "only recorded": "La partie n'est pas enregistrée ({cause}), mais elle est notée dans "
        "{path}.",
        "taken": "{old} est en lecture seule, ou un autre programme l'a modifié~: il reste donc "
        "tel quel. La partie est désormais enregistrée dans {new}.",
        "unwritable": "Impossible d'écrire {old} ({cause}). "
        "La partie est désormais enregistrée dans {new}.",
    },
)


def _arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--opponent",
        choices=options.BotNames([*bots.NAMES, "module:name"]),
        help="the opponents' bot, which may be your own (default: expert)",
    )
    add("--skill", type=options.fraction, help="how well they play, from 0 to 1 (default: 1)")
    add("--partner-skill", type=options.fraction, help="how well your partner plays (default: 1)")
    add("--coach", action="store_true", help="be warned before a costly move stands")
    add("--quick", action="store_true", help="do not ask whether you speak out of turn")
    add("--watch", action="store_true", help="let computers play every seat")
    add("--seed", help="fix the deals and the computers' luck")
    add("--save", type=Path, metavar="FILE", help="save the game in this new file, not in ~/.truc")
    add(
        "--resume",
        nargs="?",
        const=seating.LATEST,
        type=Path,
        metavar="FILE",
        help="go on with a saved game or a record (default: your latest unfinished game)",
    )
    add("--record", type=Path, metavar="FILE", help="write the finished game to this new file")
    add("--strategy", type=Path, metavar="FILE", help="a solution for the expert and for hints")
    options.add_rules(parser)


def _play(args: argparse.Namespace) -> int:
    table, file = seating.opened(args)
    if args.record:
        files.require_new(args.record, "the record", file.path)
    return _Sitting(table, file, args).run()


class _Sitting:
    """One run of the command at a table, until the game ends or the person leaves."""

    def __init__(self, table: Table, file: saves.SaveFile, args: argparse.Namespace) -> None:
        self.table, self.file, self.args = table, file, args
        self.solution, self.own_bots = files.solution_of(table), seating.own_bots(table, args)
        self.seat = next(iter(players.people_at(table)), None)
        names = seating.compass(table.state.rules, args.lang)
        self.commentary, self.say = Commentary(args.lang, names, self.seat), PHRASES[args.lang]
        self.person = Person(self.commentary, self.solution, coached=args.coach)
        self.could_not_save = self.is_reviewed = False
        #: The record's file and content, once it is written.
        self.recorded: tuple[Path, bytes] | None = None
        if args.coach:  # If the coach needs an extra that is missing, say so before the game.
            state = truc.new_game(table.state.rules, dealer=0)
            dealt = truc.view(truc.apply(state, truc.Deal(0)), 1)
            analysis.win_chances(dealt, solution=self.solution)

    def run(self) -> int:
        try:
            with suppress(EOFError):  # The person has left.
                self.save_step()
                self.welcome()
                while not self.table.state.is_over or self.ends_in_an_undo():
                    self.step()
        except BaseException as stop:
            # Computers alone, whose output was cut by `head`, have no game that anybody misses.
            if self.seat is not None or self.args.record or not is_closed_pipe(stop):
                self.leave()
            raise
        if (self.has_a_save() or self.owes_a_record()) and not self.leave():
            return 1
        recorded_in = self.recorded[0] if self.recorded else None
        return int(self.table.state.is_over and recorded_in != self.args.record)

    def welcome(self) -> None:
        say, names, rules = self.say, self.commentary.names, self.table.state.rules
        if self.seat is not None:
            words = [say("welcome", name=names[self.seat]), self.commentary.say("help")]
            if rules.players == 4:
                words.insert(1, say("partner", name=names[self.seat - 2]))
                if rules.timing == "any_time" and not self.args.quick:
                    words.append(say("quick"))
            print_wrapped(" ".join(words))
            if self.file.path and not self.could_not_save:
                print(printable(say("saving", path=self.file.path)))
        self.commentary.opening(truc.view(self.table.state, self.seat))

    def step(self) -> None:
        """Let the person or the host go on. A step is saved before it is told."""
        table, turn = self.table, self.table.turn
        view = truc.view(table.state, self.seat)
        is_skipped = view.phase is Phase.DEAL or (turn.may_wait and self.args.quick)
        if self.seat is None or turn.seat != self.seat or is_skipped or not view.actions:
            self.table = self.advanced()
        else:
            self.save_step()  # With the waits, so that a closing terminal leaves nothing to write.
            if (choice := self.person.choose(view)) == "undo":
                self.undo(self.seat)
                return
            self.table = host.act(table, self.seat, choice, table.version)
        for view in host.since(self.table, self.seat, table.version):
            self.save_step()
            self.commentary.step(view)

    def advanced(self) -> Table:
        seat = self.table.turn.seat
        if seat not in self.own_bots:
            return host.advance(self.table, solution=self.solution)
        label = self.args.opponent
        try:
            return host.advance(self.table, bots={label: self.own_bots[seat]})
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise TrucError(f"{label} failed in seat {seat}: {cause}") from error

    def undo(self, seat: int) -> bool:
        """Whether a move was taken back."""
        try:
            undone = host.undo(self.table, seat, agreed=True)
            # People who have left, as in a resumed record, have a say only in their own part.
            is_since_they_left = undone.record.changes == self.table.record.changes
            self.table = undone if is_since_they_left else host.undo(self.table, seat)
        except TrucError as error:
            print(self.commentary.describe(error))
            return False
        self.save_step()
        if self.recorded:  # Its ending no longer stands, and the new one needs the name.
            remove_file(*self.recorded)
            self.recorded = None
        print(self.say("undone"))
        self.commentary.opening(truc.view(self.table.state, seat))
        return True

    def ends_in_an_undo(self) -> bool:
        """Write the record and offer the review. True if the person takes a move back instead."""
        if self.args.record:
            self.write_record()
        if self.seat is None:
            return False
        if not self.could_not_save:
            notify(self.say("kept", path=self.file.path))
        if not sys.stdin.isatty():  # A program that feeds the input is not asked.
            return False
        print(self.say("last undo"))
        while not is_word_for("no", typed := ask(self.say("review now"))):
            if not typed or is_word_for("yes", typed):
                self.review(self.seat)
                break
            if is_word_for("undo", typed) and self.undo(self.seat):
                return True
            if is_word_for("score", typed):
                print(self.commentary.describe(self.table.state.score))
        return False

    def review(self, seat: int) -> None:
        game = self.table.record
        name = game.players_at(players.END)[seat].name
        with review_progress(self.args.lang) as bar:
            report = analysis.report(game, seat, player=name, solution=self.solution, progress=bar)
            bar.wipe()
        print_review(report, game, self.args.lang)
        self.is_reviewed = True

    def write_record(self) -> None:
        """Write the record where it was asked for, or else in the folder."""
        path, content = self.args.record, record.write(self.table.record, self.args.lang).encode()
        try:
            write_file(path, content)
        except OSError as error:
            try:
                path = saves.keep(content, ".truc")
            except OSError:
                complain(f"{explained(error)}. The record is not written")
                return
            complain(f"{explained(error)}. The record is in {path}")
        self.recorded = path, content

    def owes_a_record(self) -> bool:
        return bool(self.args.record and not self.recorded)

    def has_a_save(self) -> bool:
        """Computers alone are saved as they play only if a file is named."""
        return self.seat is not None or self.file.path is not None

    def save_step(self) -> None:
        """Save the game. If no disk will take it, say so and play on."""
        if not self.has_a_save():
            return
        try:
            self.save()
        except OSError as error:
            if not self.could_not_save:
                notify(self.say("not saved", cause=explained(error)))
            self.could_not_save = True
        else:
            self.could_not_save = False

    def save(self) -> None:
        old = self.file.path
        if error := self.file.save(self.table):
            why = "taken" if isinstance(error, FileExistsError) else "unwritable"
            notify(self.say(why, old=old, new=self.file.path, cause=error.strerror))

    def leave(self) -> bool:
        """Say what is saved where, and what to type next. False if anything is not saved."""
        try:
            self.save()  # Once more, since something may have happened to the file.
        except OSError as error:
            held = self.file.held()
            if held is None or held.state != self.table.state:
                notify("")
                complain(self.what_is_left(held, explained(error)))
                return False
        if not self.table.state.is_over or self.owes_a_record():
            notify(self.say("saved", command=self.resuming()))
        elif self.seat is not None and not self.is_reviewed:
            notify(self.say("review later", command=self.command("review", self.file.path)))
        return True

    def what_is_left(self, held: Table | None, cause: str) -> str:
        if self.recorded:
            return self.say("only recorded", cause=cause, path=self.recorded[0])
        if held is None:
            return self.say("lost", cause=cause)
        path, number, command = self.file.path, held.state.round_number, self.resuming()
        return self.say("partly saved", cause=cause, path=path, round=number, command=command)

    def resuming(self) -> str:
        args, words = self.args, ["play", "--resume", self.file.path]
        if args.record and not args.record.exists():
            words += ["--record", args.record]
        words += ["--opponent", args.opponent] * bool(self.own_bots)
        return self.command(*words, *["--coach"] * args.coach, *["--quick"] * args.quick)

    def command(self, *words: object) -> str:
        return command_line(*words, *["--lang", self.args.lang] * (self.args.lang != "en"))


PLAY = options.Command(
    "play a game against the computer, or watch computers play", _arguments, _play
)
