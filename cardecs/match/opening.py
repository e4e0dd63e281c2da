"""What a viewer is told of a game when their view of it begins."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cardecs.ai.hints.finish import may_finish
from cardecs.formats import Formats
from cardecs.match.prompting import button_of
from cardecs.pages import Pages
from cardecs.protocol.messages import FileOption, Opening
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of, extension_of
from cardecs.rules.pile_rules import Gives

if TYPE_CHECKING:
    from cardecs.match.channel import Channel


def opening_for(channel: Channel) -> Opening:
    match = channel.match
    table, game, scene = match.table, match.table.game, match.scene
    declared, pages = declaration_of(game), extension_of(game, Pages)
    files = extension_of(game, Formats).option_files if channel.seats else ()
    return Opening(
        table=match.tables,
        game=game.name,
        title=game.title,
        # A paragraph to a line, for the viewer to wrap.
        rules=re.sub(r"(?<=\S)\n(?=[^\s*-])", " ", declared.rules_text).replace("`", ""),
        seats=table.seats,
        own=channel.seats,
        near=channel.feed.viewer.near,
        people=tuple(match.people),
        mode="scene" if scene else "replay" if match.is_replay else "play",
        undo=match.history.undo_policy.value,
        open_hands=match.open_hands,
        is_curtained=channel.is_curtained,
        is_endless=declared.saving.checkpoint is not None,
        has_pace=match.pace is not None,
        has_hints=declared.hints,
        has_finish=declared.hints and may_finish(table),
        has_help=pages.help is not None,
        has_menu=pages.menu is not None and not match.is_replay,
        has_buttons=any(map(_may_be_a_button, declared.actions.values())),
        has_pile_rules=bool(table.query(Gives)),
        hears_taps=bool(match.scripts.handlers.on_tap),
        restart_deals=match.restart_deals,
        pages=tuple(button_of(button) for button, _ in pages.tabs),
        scripts=tuple(button_of(button) for button, _ in match.scripts.handlers.buttons),
        files=tuple(FileOption(f.option, f.suffix) for f in files if f.when(table.options)),
        storage=match.storage,
    )


def _may_be_a_button(kind: type[Action]) -> bool:
    is_built_in = kind.gesture.__module__.startswith("cardecs.rules.")
    return not is_built_in or kind.gesture is Action.gesture
