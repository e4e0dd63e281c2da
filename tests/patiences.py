"""Patiences of several families, each written in the ways that an author might."""

from dataclasses import dataclass
from itertools import combinations

import cardecs as cx

NEIGHBOUR = cx.one_up | cx.one_down


def patience(name, deal, is_won, *, packs=1, suits=cx.SUITS):
    """`deal` finds the cards in a pile called stock. Uncovered cards in columns are turned up."""
    game = cx.Game(name)

    @game.setup
    def lay_out(table):
        table.pile("stock", cards=table.shuffled(cx.standard_deck(packs=packs, suits=suits)))
        deal(table)

    @game.system(on=cx.Acted)
    def tidy(table, acted):
        for column in table.piles("column"):
            if column:
                table.flip(column.top, face_up=True)
        if is_won(table):
            table.finish([0])

    return game


def action(game, offers, effect):
    """Add the game's one action of its own. `offers` gives tuples of the names of piles."""

    @game.action
    @dataclass(frozen=True)
    class Own(cx.Action):
        piles: tuple[str, ...]

        @classmethod
        def offer(cls, table, seat):
            return [cls(piles) for piles in offers(table)]

        def apply(self, table, seat):
            for pile in self.piles:
                effect(table, pile)

    return game


def columns(table, sizes, *components, face_up=True):
    for n, size in enumerate(sizes):
        table.deal("stock", table.pile(f"column-{n}", *components), size, face_up=face_up)


def foundations(table):
    for n in range(4):
        builds = cx.Accepts(first=cx.ace, then=cx.one_up & cx.same_suit, at_once=1)
        table.pile(f"foundation-{n}", builds, cx.Home())


def are_clear(table):
    return not any(table.piles("column"))


def are_home(table):
    return all(len(pile) == 13 for pile in table.piles("foundation"))


def golf(*home):
    def deal(table):
        table.pile("waste", cx.Accepts(then=NEIGHBOUR), *home)
        table["stock"].set(cx.Draws("waste", passes=1))
        columns(table, [5] * 7, cx.Gives.top())
        table.deal("stock", "waste", face_up=True)

    return patience("golf", deal, are_clear)


def golf_with_its_own_draw():
    def deal(table):
        table.pile("waste", cx.Accepts(then=NEIGHBOUR), cx.Face(), cx.Home())
        columns(table, [5] * 7, cx.Gives.top())
        table.deal("stock", "waste")

    game = patience("golf", deal, are_clear)
    return action(game, lambda t: [("stock",)] * bool(t["stock"]), lambda t, p: t.deal(p, "waste"))


def _uncovered(table, covers):
    piles = table.piles("column")
    return [p for n, p in enumerate(piles) if p and not any(piles[c] for c in covers.get(n, ()))]


def tri_peaks(*home):
    covers = {n: (3 + 2 * n, 4 + 2 * n) for n in range(3)}
    covers |= {3 + n: (9 + n + n // 2, 10 + n + n // 2) for n in range(6)}
    covers |= {9 + n: (18 + n, 19 + n) for n in range(9)}

    def deal(table):
        table.pile("waste", cx.Face(), *home)
        table["stock"].set(cx.Draws("waste", passes=1))
        columns(table, [1] * 28)
        table.deal("stock", "waste")

    def takes(table):
        rank = table["waste"].top.rank
        return [(p.name,) for p in _uncovered(table, covers) if (p.top.rank - rank) % 13 in (1, 12)]

    return action(patience("peaks", deal, are_clear), takes, lambda t, p: t.deal(p, "waste"))


def pyramid(*home):
    rows = [row for row in range(6) for _ in range(row + 1)]
    covers = {n: (n + row + 1, n + row + 2) for n, row in enumerate(rows)}

    def deal(table):
        table.pile("waste")
        table.pile("pairs", *home)
        table["stock"].set(cx.Draws("waste", passes=3))
        columns(table, [1] * 28)

    def thirteens(table):
        free = [pile for pile in (*_uncovered(table, covers), table["waste"]) if pile]
        sets = [*combinations(free, 1), *combinations(free, 2)]
        return [tuple(p.name for p in s) for s in sets if sum(p.top.rank for p in s) == 13]

    return action(patience("pyramid", deal, are_clear), thirteens, lambda t, p: t.deal(p, "pairs"))


def aces_up():
    def deal(table):
        table.pile("out", cx.Home())
        table["stock"].set(cx.Draws("column"))
        columns(table, [1] * 4, cx.Accepts(then=None), cx.Gives.top())

    def beaten(table):
        tops = [pile.top for pile in table.piles("column") if pile]
        high = {card: (card.rank - 2) % 13 for card in tops}
        lower = [a for a in tops if any(a.suit == b.suit and high[a] < high[b] for b in tops)]
        return [(card.pile.name,) for card in lower]

    game = patience("aces-up", deal, lambda table: len(table["out"]) == 48)
    return action(game, beaten, lambda t, p: t.deal(p, "out"))


def spider_with_its_own_deal():
    def deal(table):
        table.pile("done", cx.Home())
        builds = cx.Accepts(then=cx.one_down), cx.Gives.face_up_run(cx.one_down)
        columns(table, [6] * 4 + [5] * 6, *builds, face_up=1)

    def rows(table):
        piles = table.piles("column")
        return [tuple(pile.name for pile in piles)] * bool(table["stock"] and all(piles))

    game = patience("spider", deal, lambda t: len(t["done"]) == 104, packs=8, suits=[cx.SPADES])

    @game.system(on=cx.Moved)
    def take_a_whole_run(table, moved):
        run = moved.target.cards[-13:]
        ranks = [card.rank for card in run if card.face_up]
        if moved.target.group == "column" and ranks == [*range(13, 0, -1)]:
            table.move(run, "done")

    return action(game, rows, lambda t, p: t.deal("stock", p, face_up=True))


def accordion():
    def deal(table):
        table.remove_cards([card for card in table["stock"] if 1 < card.rank < 9])
        columns(table, [1] * 24)

    def jumps(table):
        piles = [pile for pile in table.piles("column") if pile]
        pairs = [*zip(piles[1:], piles, strict=False), *zip(piles[3:], piles, strict=False)]
        alike = [(a, b) for a, b in pairs if a.top.rank == b.top.rank or a.top.suit == b.top.suit]
        return [(f"{a.name} {b.name}",) for a, b in alike]

    def jump(table, names):
        source, target = names.split()
        table.move(table[source], target)

    game = patience("accordion", deal, lambda table: sum(map(bool, table.piles("column"))) == 1)
    return action(game, jumps, jump)


def yukon():
    def deal(table):
        foundations(table)
        builds = cx.Accepts(first=cx.king, then=cx.one_down & cx.other_color, lead_only=True)
        columns(table, [1], builds, cx.Gives())
        for n in range(1, 7):
            table.deal("stock", table.pile(f"column-{n}", builds, cx.Gives()), n + 5, face_up=5)

    return patience("yukon", deal, are_home)


def bakers_dozen():
    def deal(table):
        foundations(table)
        columns(table, [4] * 13, cx.Accepts(first=None, then=cx.one_down), cx.Gives.top())

    return patience("bakers-dozen", deal, are_home)


def canfield():
    def deal(table):
        foundations(table)
        table.pile("waste", cx.Gives.top())
        table["stock"].set(cx.Draws("waste", count=3))
        table.deal("stock", table.pile("reserve", cx.Face(), cx.Gives.top()), 13)
        columns(table, [1] * 4, cx.Accepts(then=cx.one_down & cx.other_color), cx.Gives())

    return patience("canfield", deal, are_home)


PATIENCES = {
    "golf": golf(cx.Home()),
    "golf with no Home": golf(),
    "golf with its own draw": golf_with_its_own_draw(),
    "tri-peaks": tri_peaks(cx.Home()),
    "tri-peaks with no Home": tri_peaks(),
    "pyramid": pyramid(cx.Home()),
    "pyramid with no Home": pyramid(),
    "aces up": aces_up(),
    "spider with its own deal": spider_with_its_own_deal(),
    "accordion": accordion(),
    "yukon": yukon(),
    "baker's dozen": bakers_dozen(),
    "canfield": canfield(),
}
