"""The menu of the three modes, and How to Play. Every figure comes from the code that plays."""

import importlib

from cardecs.games.blackjack.charts import LEGEND, chart_of, joined, value_name
from cardecs.games.blackjack.common import KEYS, LOSE, PUSH, WIN, accuracy, dollars, signed
from cardecs.games.blackjack.kept import Bank, Counting, Rules, Training
from cardecs.games.blackjack.round import Dealer
from cardecs.games.blackjack.strategy import UP_CARDS
from cardecs.games.blackjack.totals import (
    CHIPS,
    GAPS,
    HEAVIEST,
    MINIMUM_BET,
    MOST_HANDS,
    RECHARGE,
    SECONDS_A_CARD,
    SHIFTS,
    TIP,
    half_decks,
    hi_lo,
    natural_wins,
    true_count,
)
from cardecs.pages import Chart, MenuItem, Page, Recall, Square


def menu(recall: Recall) -> list[MenuItem]:
    # Each of the three games imports this module.
    training, counting, standard = (
        importlib.import_module(f"cardecs.games.blackjack{mode}").game
        for mode in ("_training", "_counting", "")
    )
    drill, count = recall(Training), recall(Counting)
    return [
        MenuItem(
            training,
            "Training",
            "Learn Basic Strategy, one hand at a time\n"
            f"Best streak {drill.best_streak} · accuracy {accuracy(drill.correct, drill.seen)}",
        ),
        MenuItem(
            counting,
            "Counting",
            "Keep the Hi-Lo count through a shoe\n"
            f"Best streak {count.best_streak} · accuracy {accuracy(count.correct, count.answers)}",
        ),
        MenuItem(
            standard,
            "Standard",
            f"Play the dealer with your {dollars(recall(Bank).balance)}\n{recall(Rules).summary}",
        ),
    ]


def how_to_play(rules: Rules) -> list[Page]:
    caption = f"For {rules.summary}. The dealer's card is along the top.\n{LEGEND}"
    return [
        Page(
            "Training and Standard",
            "Get nearer to 21 than the dealer without going over. Court cards count 10. An Ace "
            "counts 1 or 11, and a hand in which it counts 11 is soft.\n"
            "Hit takes a card and Stand stops. Double adds a second bet for exactly one more card. "
            "Split plays two cards of one value as two hands. Surrender gives up half the bet.\n"
            "Training asks only for your first move, and marks it against Basic Strategy: the "
            "move that does best in the long run. There is no money.\n"
            "Standard is the whole game, for chips. Leave when you like: the round and the shoe "
            "will be as you left them.",
        ),
        Page("Table rules and betting", _table_rules(rules)),
        Page("Keys", terms=_keys()),
        Page("The hard chart", caption, charts=[chart_of("hard", rules)]),
        Page(
            "The soft and pair charts",
            caption,
            charts=[chart_of("soft", rules), chart_of("pair", rules)],
        ),
        Page(
            "Asking and tipping",
            "Ask the Dealer gives advice on a move. In Training it is always right, but it ends "
            f"your streak, the hand is not counted, and you cannot ask on the next {RECHARGE}.\n"
            f"At the table it is free, and a new dealer is right {Dealer.accuracy}% of the time. "
            f"If you follow good advice, the dealer asks for {dollars(TIP)}, win or lose. Each "
            "tip makes the advice better, and each refusal makes it worse.\n"
            f"Dealers change every {SHIFTS[0]} to {SHIFTS[-1]} rounds, and the new one owes you "
            "nothing.",
        ),
        _hi_lo(),
        Page(
            "Mistakes",
            "Training deals every square of the charts equally often, so rare hands get as much "
            f"practice as common ones. A square that you miss comes up to {HEAVIEST} times as "
            "often, until you have answered it rightly once for each miss.\n"
            "Press K in Training to see them. Missed squares are ringed, thickly from "
            f"{HEAVIEST} misses, and the rest fade. Your hand and your streak wait for you.",
        ),
    ]


def _table_rules(rules: Rules) -> str:
    return (
        f"Chips are {joined([dollars(chip) for chip in CHIPS], 'and')}, and the least bet is "
        f"{dollars(MINIMUM_BET)}. A win pays 1 to 1. A blackjack, which is 21 in the first two "
        f"cards, pays {rules.pays}: {dollars(natural_wins(10, rules.pays))} on $10. Money is "
        "rounded down to whole dollars.\n"
        f"The dealer {'hits' if rules.hits_soft_17 else 'stands on'} soft 17 "
        f"({'H17' if rules.hits_soft_17 else 'S17'}), and peeks for blackjack. Under an Ace you "
        "may first insure for half your bet, which pays 2 to 1. Basic Strategy never does.\n"
        f"You may split to {MOST_HANDS} hands, and split Aces get one card each. Doubling after a "
        f"split (DAS) is {'on' if rules.double_after_split else 'off'}, and late surrender is "
        f"{'on' if rules.surrender else 'off'}.\n"
        "The shoe is reshuffled once less than a quarter is left. Change the shoe, the rules or "
        "your bankroll with Table rules, between rounds."
    )


def _keys() -> list[tuple[str, str]]:
    return [
        (", ".join(KEYS.values()).upper(), ", ".join(KEYS).capitalize()),
        ("A", "Ask the Dealer"),
        ("Y, N", "Take or decline insurance, or a tip"),
        ("Space, Enter", "Deal, go on, or pause the count"),
        ("1, 2, 3, C", "Standard: add a chip, clear the bet"),
        ("1 to 4, K", "Training: which hands, Mistakes"),
        ("1 to 3", "Counting: the speed"),
        ("Digits, −", "Counting: type an answer, flip its sign"),
        ("Up, down", "Counting: step the answer"),
        ("O", "The mode's rules or shoe"),
        ("M, T, ?", "Mute, the deck's look, these pages"),
        ("Esc", "The menu"),
    ]


def _hi_lo() -> Page:
    colors = {1: WIN, 0: PUSH, -1: LOSE}
    tags = [Square(signed(hi_lo(value)), colors[hi_lo(value)]) for value in UP_CARDS]
    speeds = joined([f"{seconds:g}" for seconds in SECONDS_A_CARD.values()], "or")
    running, left = 7, 156
    return Page(
        "Hi-Lo",
        "The running count is the sum of the tags of the cards seen since the shuffle. When it is "
        "high, the shoe is rich in tens and Aces, which favours you.\n"
        "The true count is the running count divided by the decks left, to the nearest half deck, "
        f"rounded towards zero: {signed(running)} with {half_decks(left) / 2:g} decks left is "
        f"{signed(true_count(running, left))}.\n"
        f"Counting turns a card every {speeds} seconds, and stops every {GAPS[0]} to {GAPS[-1]} "
        "cards for the running count. Every other time it asks for the true count too.",
        charts=[Chart("Tags", [value_name(value) for value in UP_CARDS], [("", tags)])],
    )
