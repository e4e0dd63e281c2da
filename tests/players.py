"""A match and the one screen at it, for tests that play by actions and need no stage."""

from cardecs.host import opening
from cardecs.match.match import Match
from cardecs.protocol.messages import Notice
from cardecs.protocol.update import Update


class Player:
    """What it lacks itself is its channel's, or else its match's."""

    def __init__(self, table, save=None, **settings):
        if isinstance(table, Match):
            self.match = table
        elif save is None:
            self.match = Match(table, **settings)
        else:
            self.match = opening.saved_match(table, save, **settings)
        self.channel = self.match.join()

    def __getattr__(self, name):
        is_the_channels = name in dir(self.channel)
        return getattr(self.channel if is_the_channels else self.match, name)

    @property
    def advisor(self):
        return self.channel.hints.advisor

    @property
    def can_undo(self):
        return "undo" in self.channel.catch_up().commands

    @property
    def can_redo(self):
        return "redo" in self.channel.catch_up().commands

    def do(self, action):
        self.match.do(action, self.channel.require_seat())

    def undo(self):
        self.match.undo(self.channel.seats, self.channel.require_seat())

    def redo(self):
        self.match.redo(self.channel.seats)

    def new_deal(self, options=None):
        self.match.new_deal(options)
        while self.match.seek():
            pass

    def earlier_games(self):
        return self.match.store.save.earlier_games()

    def go_back_to(self, game):
        self.match.change_table(self.match.store.save.load_earlier(game))

    def moved_to(self, game):
        return Player(opening.moved_to(self.match, game))

    def take_updates(self):
        return [message for message in self.channel.receive() if isinstance(message, Update)]

    def take_notices(self):
        return [message.text for message in self.channel.receive() if isinstance(message, Notice)]


def resumed(*arguments, **settings):
    return Player(opening.resumed(*arguments, **settings))
