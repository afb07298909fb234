"""Tables driven at random, against a plain list of every state that they went through."""

from random import Random

import pytest
from attrs import evolve
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import truc
from tests.json.values import through_text
from tests.table import every_action
from truc import TrucError, host, record, testing, text
from truc.record import Change
from truc.turns import Turn, may_wait

SEATS = st.builds(
    host.Seat,
    st.sampled_from(["Ana", "Bo", "1", "Truc", "", 'a "b"\n]']),
    st.sampled_from([None, None, None, "random", "heuristic", "expert", "mine:last"]),
    st.sampled_from([1, 0.25]),
)
NUMBERS = st.integers(0, 59)
ALL_ACTIONS = {players: [None, *every_action(players)] for players in (2, 4)}


def pick(options, number):
    return options[number % len(options)]


def last_choice(view):
    """A front-end's own bot, which speaks out of turn in every other round."""
    if may_wait(view) and (view.round_number % 2 or not view.actions):
        return None
    return view.actions[-1]


def advance(table):
    return host.advance(table, bots={"mine:last": last_choice})


def who(seat):
    return seat.name, seat.bot is not None


def known(player):
    return player.name or "", player.bot


def plain(change):
    return change.seat, known(change.left), known(change.came)


def own_action(state):
    """The action that led to a state, unless that was a deal or a forfeit."""
    return getattr(state.events[0], "action", None) if state.events else None


def answer(table, seat, action, version):
    """All that a seat gets for trying an action."""
    try:
        after = host.act(table, seat, action, version)
    except TrucError as error:
        return type(error), error.args, [text.describe(error, lang) for lang in text.LANGUAGES]
    # A deal, and a call in fortial, show a seat its own cards, and it may know those.
    reader = seat if truc.view(table.state, seat).hand else None
    return after.version, after.turn.seat, host.pause(after), host.since(after, reader, version)


class Evening(RuleBasedStateMachine):
    @initialize(data=st.data(), state=testing.states())
    def sit_down(self, data, state):
        players = state.rules.players
        seats = [data.draw(SEATS) for _ in range(players)]
        kept = None if state.step else record.begin(state, {"Event": "Niort"})
        self.table, self.seats = host.begin(state, seats, record=kept), range(players)
        self.own_headers = dict(kept.headers) if kept else {}
        #: Every version, with its state; and the first that no undo or new game has cut off.
        self.seen, self.unbroken = {self.table.version: state}, self.table.version
        #: The last version of each earlier game.
        self.ends = []
        self.start_game()
        #: The states that an undo can go back to. The round's earlier ones come from its history.
        self.line = [state]
        self.taken_up = state.history
        #: What a reader who looks in now and then has been shown, and has still to be told.
        self.shown, self.untold = self.table, []

    def start_game(self):
        self.first_seats = self.table.seats
        #: This game's changes of player, and by step of the state, who sat when it was made.
        self.changes, self.authors = [], {}
        self.people = {(n, seat.name) for n, seat in enumerate(self.first_seats) if not seat.bot}

    def go_on(self, table, *, cut=False):
        if cut or table.state != self.table.state:
            assert table.version > max(self.seen)
            self.seen[table.version] = table.state
            self.line.append(table.state)
        else:
            assert table.version == self.table.version
        if cut:
            self.unbroken = table.version
        elif table.version > self.table.version:
            self.authors[table.state.step] = self.table.seats
            self.untold.append(truc.view(table.state, 0))
        self.table = table

    @precondition(lambda self: not self.table.state.is_over)
    @rule(choices=st.lists(NUMBERS, min_size=1, max_size=12))
    def time_passes(self, choices):
        for choice in choices:
            table, seat = self.table, self.table.turn.seat
            if host.pause(table) is not None:
                self.go_on(advance(table))
                assert advance(table) == self.table
                made = own_action(self.table.state) if self.table.version > table.version else None
                assert made is None or (made.seat == seat and table.seats[seat].bot)
            elif seat is not None:
                assert table.seats[seat].bot is None
                assert seat == table.state.to_act
                action = pick(truc.view(table.state, seat).actions, choice)
                self.go_on(host.act(table, seat, action, table.version))

    @precondition(lambda self: not self.table.state.is_over)
    @rule(choice=NUMBERS)
    def somebody_acts_in_turn_or_not(self, choice):
        table = self.table
        action = pick(truc.legal_actions(table.state), choice)
        self.go_on(host.act(table, action.seat, action, table.version))
        assert self.table.state == truc.apply(table.state, action)

    @rule(seat=NUMBERS)
    def somebody_waits(self, seat):
        table, seat = self.table, pick(self.seats, seat)
        if seat != table.turn.seat:
            assert host.act(table, seat, None, table.version) == table
        elif table.turn.may_wait:
            self.go_on(host.act(table, seat, None, table.version))
            assert self.table.turn == table.turn.after(None)
        else:
            with pytest.raises(TrucError, match="cannot wait"):
                host.act(table, seat, None, table.version)

    @rule(version=NUMBERS)
    def stale_and_foreign_actions_arrive(self, version):
        table, version = self.table, pick([*self.seen], version)
        for action in truc.legal_actions(table.state):
            with pytest.raises(TrucError, match="cannot act for"):
                host.act(table, pick(self.seats, action.seat + 1), action, table.version)
            if version != table.version:
                with pytest.raises(host.StaleError):
                    host.act(table, action.seat, action, version)

    @rule(seat=NUMBERS, agreed=st.booleans())
    def somebody_takes_back(self, seat, agreed):
        self.the_reader_looks_in()
        table, seat = self.table, pick(self.seats, seat)
        if not agreed and (len(self.people) > 1 or any(n != seat for n, _ in self.people)):
            with pytest.raises(TrucError, match="must be agreed"):
                host.undo(table, seat)
            return
        made = [own_action(state) for state in self.line[1:]]
        places = [place for place, action in enumerate(made) if action and action.seat == seat]
        if is_resigned := table.state.forfeited is not None:
            places = [len(made) - 1] if made else []
        before_sitting = [n for n, action in enumerate(self.taken_up) if action.seat == seat]
        if not (places or before_sitting):
            with pytest.raises(TrucError, match="no action to take back"):
                host.undo(table, seat, agreed=agreed)
            return
        undone = host.undo(table, seat, agreed=agreed)
        if places:
            assert truc.reseed(undone.state, 0) == truc.reseed(self.line[places[-1]], 0)
            del self.line[places[-1] :]
        else:
            self.taken_up = self.taken_up[: before_sitting[-1]]
            assert undone.state.history == self.taken_up
            assert undone.state.round_number == self.line[0].round_number
            assert undone.state.last_round == self.line[0].last_round
            self.line = []
        assert undone.turn.seat == (Turn.first(undone.state).seat if is_resigned else seat)
        assert undone.seats == table.seats
        assert truc.to_dict(undone.state)["key"] != truc.to_dict(table.state)["key"]
        self.go_on(undone, cut=True)

    @rule(seat=NUMBERS, new=SEATS, same_name=st.booleans())
    def a_seat_changes_hands(self, seat, new, same_name):
        table, seat = self.table, pick(self.seats, seat)
        old = table.seats[seat]
        new = evolve(new, name=old.name) if same_name else new
        self.go_on(host.reseat(table, seat, new))
        assert self.table.seats == (*table.seats[:seat], new, *table.seats[seat + 1 :])
        assert self.table.turn == table.turn
        if who(new) != who(old):
            self.changes.append((seat, who(old), who(new)))
            self.untold.append(self.changes[-1])
        if not new.bot:
            self.people.add((seat, new.name))

    @precondition(lambda self: not self.table.state.is_over and self.table.version % 5 == 0)
    @rule(seat=NUMBERS, version=NUMBERS)
    def somebody_resigns(self, seat, version):
        seat, version = pick(self.seats, seat), pick([*self.seen], version)
        if self.ends and version <= self.ends[-1]:
            with pytest.raises(host.StaleError):
                host.resign(self.table, seat, version)
        else:
            self.go_on(host.resign(self.table, seat, version))
            assert self.table.state.winner == 1 - seat % 2

    @precondition(lambda self: self.table.state.is_over)
    @rule()
    def another_game(self):
        table, self.line, self.taken_up = self.table, [], ()
        self.ends.append(table.version)
        self.untold = [truc.view(table.state, 0)] if self.shown.version < table.version else []
        self.go_on(host.again(table), cut=True)
        self.start_game()
        assert (self.table.seats, self.table.state.rules) == (table.seats, table.state.rules)
        assert self.table.state.step == 0

    @rule()
    def the_reader_looks_in(self):
        told = [news for news, _ in host.log(self.table, 0, self.shown)]
        assert [plain(news) if isinstance(news, Change) else news for news in told] == self.untold
        self.shown, self.untold = self.table, []

    @rule()
    def the_server_restarts(self):
        restored = truc.from_dict(through_text(self.table), host.Table)
        assert restored == self.table
        if host.pause(restored):
            assert advance(restored) == advance(self.table)
        self.table = restored

    @rule(seat=NUMBERS, seed=NUMBERS)
    def the_hidden_cards_could_be_others(self, seat, seed):
        table, seat, rng = self.table, pick(self.seats, seat), Random(seed)
        other = truc.sample_state(seen := truc.view(table.state, seat), rng)
        twin = evolve(host.begin(Turn(other, table.turn.seat), table.seats), version=table.version)
        assert (host.pause(twin), repr(twin)) == (host.pause(table), repr(table))
        tried = rng.sample(ALL_ACTIONS[len(self.seats)], 10)
        for action in None, *tried, *truc.legal_actions(table.state), *truc.legal_actions(other):
            for version in table.version, table.version - 1:
                assert answer(twin, seat, action, version) == answer(table, seat, action, version)
        dealt = max(self.unbroken, table.version - len(seen.history))
        assert host.since(twin, seat, dealt) == host.since(table, seat, dealt)

    @invariant()
    def the_record_replays_to_the_state(self):
        state, kept = self.table.state, self.table.record
        *_, last = record.replay(kept)
        for name in "rules", "score", "dealer", "phase", "history", "hands", "winner", "forfeited":
            assert getattr(last, name) == getattr(state, name)
        names = {f"Player{number}": seat.name for number, seat in enumerate(self.first_seats)}
        assert kept.headers == self.own_headers | names
        assert [*map(plain, kept.changes)] == self.changes

    @invariant()
    def each_step_is_credited_to_those_who_sat(self):
        changed = {seat for seat, _, _ in self.changes}
        for news, players in host.log(self.table, None):
            if not isinstance(news, Change):
                sat = enumerate(self.authors.get(news.step, self.first_seats))
                # A record tells a bot from a person only where a seat has changed hands.
                expected = [who(seat) if n in changed else (seat.name, False) for n, seat in sat]
                assert [*map(known, players)] == expected

    @invariant()
    def the_wins_are_those_of_the_finished_games(self):
        winners = [*(self.seen[version].winner for version in self.ends), self.table.state.winner]
        assert self.table.wins == (winners.count(0), winners.count(1))

    @invariant()
    def since_gives_exactly_what_was_missed(self):
        versions = [*self.seen]
        reader = pick([None, *self.seats], len(versions))
        views = {version: truc.view(state, reader) for version, state in self.seen.items()}
        for version in {versions[0], self.unbroken, *self.ends, *versions[-3:]}:
            missed = tuple(view for later, view in views.items() if later > version)
            expected = missed if version >= self.unbroken else missed[-1:]
            ends = [views[end] for end in self.ends[-1:] if version < end]
            assert host.since(self.table, reader, version) == (*ends, *expected)


TestEvening = Evening.TestCase
TestEvening.settings = settings(stateful_step_count=30)
