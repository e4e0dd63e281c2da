"""A connection whose every message goes through bytes, as it would between two machines."""

from collections import Counter, deque

from cardecs.host.pictures import read_picture
from cardecs.protocol.codec import Decoder, Encoder
from cardecs.protocol.messages import Message
from cardecs.protocol.requests import Request


class Wire:
    """Its reader has none of the game's classes, and keeps pictures in `folder` by their keys.

    With `lag`, requests wait until `deliver` has been called that many times, and so do messages.
    """

    def __init__(self, channel, folder, lag=0):
        self.channel, self.folder, self.lag = channel, folder, lag
        self.kinds, self.heard = Counter(), []
        self._encoder = Encoder(read_picture)
        self._requests = Decoder(Request)
        self._messages = Decoder(Message, picture=self._fetch)
        self._up, self._down, self._now = deque(), deque(), 0

    def __getattr__(self, name):
        """For the host and the Driver, which are on the match's side."""
        return getattr(self.channel, name)

    def send(self, request):
        self.kinds[type(request.ask).__name__] += 1
        self._up.append((self._now + self.lag, self._encoder.encode(request)))
        self._carry()

    def receive(self):
        self._carry()
        messages = []
        while self._down and self._down[0][0] <= self._now:
            messages.append(self._messages.decode(self._down.popleft()[1]))
        self.kinds.update(type(message).__name__ for message in messages)
        self.heard += messages
        return messages

    def deliver(self):
        self._now += 1
        self._carry()

    def _carry(self):
        while self._up and self._up[0][0] <= self._now:
            self.channel.send(self._requests.decode(self._up.popleft()[1]))
        for message in self.channel.receive():
            self._down.append((self._now + self.lag, self._encoder.encode(message)))

    def _fetch(self, key):
        path = self.folder / key
        if not path.exists():
            path.write_bytes(self._encoder.pictures[key].data)
        return str(path)
