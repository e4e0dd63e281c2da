"""A small game that uses every aimed gesture, for the tests of them."""

from dataclasses import dataclass

import cardecs as cx
from cardecs.printing import Stat, Template

TEXTS = {
    "Squire": "Joins your row wherever you choose.",
    "Archer": "On play: deal 1 damage to an enemy of your choice, with no return blow.",
    "Bolt": "Deal 1 damage to an enemy.",
    "Book": "Pick a card in your discard, and deal its strength to an enemy, who is told of it.",
    "Purse": "Gain 2 coins.",
    "Giant": "Too dear to play.",
    "Rat": "",
    "Wolf": "Howls.",
    "Thief": "Stealth.",
}


@dataclass(frozen=True)
class Strength:
    points: int


@dataclass(frozen=True)
class Told(cx.Event):
    text: str
    secret: cx.TableCard | None = None

    def wording(self, seat):
        is_seen = self.secret is not None and self.secret.is_seen_by(seat)
        return f"{self.text} {self.secret.card.title}." if is_seen else f"{self.text}."


def card(title):
    stats = (Stat("{Strength}", usual=2),)
    template = Template(cost="2", kind="Character", text=TEXTS[title], stats=stats)
    return cx.Card(title=title, components=(template, Strength(2)))


game = cx.Game("skirmish", seats=2, undo=cx.Undo.FREELY)


@game.setup
def lay_out(table):
    up, row = cx.Face(up=True), cx.Fan.right(step=1.0, limit=4, centred=True)
    held = "Squire", "Archer", "Bolt", "Book", "Purse", "Giant"
    table.pile(
        "hand",
        cx.Position(0, -1.7),
        cx.Hand(),
        cx.Owner(0),
        cx.Private(),
        up,
        cards=map(card, held),
    )
    table.pile("row", cx.Position(0, 0), row, cx.Owner(0), up)
    table.pile(
        "foes", cx.Position(0, 1.5), row, cx.Owner(1), up, cards=map(card, ("Rat", "Wolf", "Thief"))
    )
    table.pile(
        "discard", cx.Position(3, -1.7), cx.Browsable(), up, cards=map(card, ("Rat", "Wolf"))
    )
    table.pile("deck", cx.Position(-3, 1.5), cx.Browsable(), cards=[card("Giant")])
    table.pile("coins", cx.Position(-3, -1.7), cx.Chips(200))
    table.pile("pot", cx.Position(3, 1.5), cx.Chips(10))
    table["foes"].top.set(cx.Private())
    table["foes"].top.set(cx.Badge("", icon="eye"))
    table.set(cx.Log())


def titled(table, pile, *titles):
    return [card for card in table[pile] if card.card.title in titles]


def hurt(table, victim):
    victim.set(Strength(victim.get(Strength).points - 1))
    table.emit(cx.Flash(victim, "shake", "−1"))
    table.emit(Told("Hurt", victim))


def untargetable(table, ref):
    return None if not ref or table.card(ref).is_seen_by(0) else "A hidden card cannot be hit."


@game.action
@dataclass(frozen=True)
class Muster(cx.Action):
    card: str
    slot: int
    target: str = ""

    @classmethod
    def offer(cls, table, seat):
        for slot in range(len(table["row"]) + 1):
            for card in titled(table, "hand", "Squire", "Giant"):
                yield cls(card.ref, slot)
            for card in titled(table, "hand", "Archer"):
                yield from (cls(card.ref, slot, foe.ref) for foe in table["foes"])

    def refusal(self, table, seat):
        is_dear = table.card(self.card).card.title == "Giant"
        return "The Giant costs too much." if is_dear else untargetable(table, self.target)

    def apply(self, table, seat):
        card = table.card(self.card)
        table.pay("coins", "pot", 2)
        table.move(card, "row", at=self.slot)
        table.emit(Told("Mustered", card))
        if self.target:
            hurt(table, table.card(self.target))

    def gesture(self, table, seat):
        targets = [table.card(self.target)] if self.target else []
        return cx.Aim(table.card(self.card), cx.Slot(table["row"], self.slot), *targets)


@game.action
@dataclass(frozen=True)
class Cast(cx.Action):
    card: str
    steps: tuple[str, ...] = ()

    @classmethod
    def offer(cls, table, seat):
        yield from (cls(card.ref) for card in titled(table, "hand", "Purse"))
        for foe in table["foes"]:
            yield from (cls(card.ref, (foe.ref,)) for card in titled(table, "hand", "Bolt"))
            for book in titled(table, "hand", "Book"):
                yield from (cls(book.ref, (dead.ref, foe.ref)) for dead in table["discard"])

    def refusal(self, table, seat):
        if self.steps[1:] and table.card(self.steps[0]).card.title == "Rat":
            return "A Rat is not worth raising."
        return untargetable(table, self.steps[-1]) if self.steps else None

    def apply(self, table, seat):
        if self.steps:
            hurt(table, table.card(self.steps[-1]))
        else:
            table.emit(cx.Flash(table["coins"], "glow", "+2"))
        table.move(table.card(self.card), "discard")

    def gesture(self, table, seat):
        return cx.Aim(table.card(self.card), *map(table.card, self.steps))


@game.action
@dataclass(frozen=True)
class Attack(cx.Action):
    card: str
    target: str
    is_a_feint: bool = False

    @classmethod
    def offer(cls, table, seat):
        for card in table["row"]:
            yield cls(card.ref, "pot")
            for foe in titled(table, "foes", "Rat", "Wolf"):
                yield cls(card.ref, foe.ref)
            yield from (cls(card.ref, foe.ref, True) for foe in titled(table, "foes", "Wolf"))

    def apply(self, table, seat):
        target = self.gesture(table, seat).steps[0]
        table.emit(cx.Lunge(table.card(self.card), target))
        if self.target == "pot":
            table.emit(cx.Flash(target, "shake", "−2"))
            table.pay("pot", "coins", 2)
        elif not self.is_a_feint:
            hurt(table, target)

    def wording(self, table, seat):
        return "Feint" if self.is_a_feint else "Attack"

    def gesture(self, table, seat):
        target = table["pot"] if self.target == "pot" else table.card(self.target)
        return cx.Aim(table.card(self.card), target)


@game.action
@dataclass(frozen=True)
class Bet(cx.Action):
    chips: int

    @classmethod
    def offer(cls, table, seat):
        return [cls(10)] if table["coins"].chips > 10 else []

    def apply(self, table, seat):
        table.pay("coins", "pot", self.chips)
        table.emit(Told(f"Bet {self.chips}"))

    def warning(self, table, seat):
        return "That is all your coins." if self.chips == table["coins"].chips else None

    def gesture(self, table, seat):
        most = table["coins"].chips
        presets = ("Min", 0), ("Third", most // 3), ("All in", most)
        return cx.Amount(cx.Button("Bet", "b"), "chips", 10, most, step=4, presets=presets)
