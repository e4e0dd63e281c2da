"""What viewers cost: hold'em moves as they are sent and laid out, beside the same moves alone.

python benchmarks/feeds.py
"""

import random
import statistics
import time

from cardecs.games.holdem import game
from cardecs.host.pictures import read_picture
from cardecs.match.match import Match
from cardecs.protocol.abridging import Abridger
from cardecs.protocol.codec import Encoder, enveloped
from cardecs.protocol.update import Update
from cardecs.stage.stage import Stage
from cardecs.storage.preferences import Preferences
from cardecs.systems.schedule.layout import LAYOUT_SYSTEMS

MOVES = 300


def sending(channel, encoder):
    abridger = Abridger(encoder.raw)
    return lambda: sum(
        len(enveloped(abridger.abridge(each)) if type(each) is Update else encoder.encode(each))
        for each in channel.receive()
    )


def laying_out(channel, encoder):
    stage = Stage(channel, Preferences(), LAYOUT_SYSTEMS, (1280, 720))

    def show():
        stage.fast_forward()
        stage.frame(0.0)
        return 0

    return show


def play(viewers, show=sending):
    """Milliseconds a move, and each viewer's bytes a move."""
    table, chance, encoder = game.start(seed=1), random.Random(1), Encoder(read_picture)
    match = Match(table, people=range(6))
    shows = [show(match.join([seat]), encoder) for seat in range(viewers)]
    for each in shows:
        each()
    size, began = 0, time.process_time()
    for _ in range(MOVES):
        seat = table.turn or 0
        legal = table.legal_actions(seat)
        # Mostly calls, so that hands reach the later streets.
        match.do(chance.choice(legal[:2] + legal[1:2] * 2), seat)
        size += sum(each() for each in shows)
    return (time.process_time() - began) * 1000 / MOVES, size / MOVES / max(viewers, 1)


if __name__ == "__main__":
    for viewers, show in ((1, sending), (6, sending), (6, laying_out)):
        runs = [(play(0)[0], *play(viewers, show)) for _ in range(5)]
        alone, cost, size = map(statistics.median, zip(*runs, strict=True))
        ratio = statistics.median(run[1] / run[0] for run in runs)
        sent = f", {size / 1000:.1f} KB each" * bool(size)
        print(f"{viewers}, {show.__name__}: {cost:.2f} ms, {ratio:.1f} times {alone:.2f} ms{sent}")
