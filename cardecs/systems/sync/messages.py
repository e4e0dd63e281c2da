"""Hearing from the match, and telling it how the stage stands, which paces it."""

from cardecs.protocol.messages import Notice
from cardecs.protocol.names import seat_name
from cardecs.protocol.requests import Do
from cardecs.protocol.views import Status
from cardecs.stage.dialogs.earlier import tell_news
from cardecs.stage.handling.commands import say
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Grip, Press, Settings, Toast
from cardecs.stage.turn_pacing import report_presence
from cardecs.stage.widgets.model import Dialog

_THINKING = " is thinking."


@frame_system(Phase.SYNC)
def listen(stage: Stage) -> None:
    stage.listen()
    is_due = stage.prompt.computer is not None and not stage.has(ROOT, Dialog, Grip, Press)
    if stage.is_hurrying and (stage.is_scene or (is_due and stage.is_set_out)):
        report_presence(stage)
        stage.ask(Do("hurry"))


@frame_system(Phase.SYNC)
def tell_the_player(stage: Stage) -> None:
    """Runs after the updates, since a change of table would clear its words away."""
    if stage.is_scene:
        stage.set(ROOT, Settings(stage.prompt.settings))
    if notices := [news for news in stage.client.news if isinstance(news, Notice)]:
        troubles = " ".join(notice.text for notice in notices if notice.is_trouble)
        say(stage, troubles or notices[-1].text, "refusal" if troubles else "plain")
    stage.client.news.clear()
    toast, seat = stage.get(ROOT, Toast), stage.client.activity.thinking
    is_ours = toast is not None and toast.text.endswith(_THINKING)
    if seat is not None and (toast is None or is_ours):
        words = seat_name(stage.need(ROOT, Status), seat) + _THINKING
        stage.set(ROOT, Toast(words, stage.wall_clock // 1 + 2))
    elif is_ours:
        stage.remove(ROOT, Toast)
    tell_news(stage)


@frame_system(Phase.PRESENT)
def tell_the_match(stage: Stage) -> None:
    report_presence(stage)
