"""The steps of a build, in order."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from cardecs.shipping.delivery import Delivery
from cardecs.shipping.game_files import copy_game_files
from cardecs.shipping.library import fill_library
from cardecs.shipping.licences import licence_page
from cardecs.shipping.packages import needs_of
from cardecs.shipping.plan import Plan
from cardecs.shipping.runtime import add_microsofts_runtime, make_runtime
from cardecs.shipping.targets import WINDOWS, Target
from cardecs.shipping.wheels import wheels_of

_LONGEST_TRIAL = 300


def delivery_of(plan: Plan, target: Target, out: Path) -> Delivery:
    name = f"{plan.slug}-{target.name}"
    return Delivery(out / name, out / f"{name}{target.archive}")


def build_app(plan: Plan, target: Target, out: Path, tell: Callable[[str], None]) -> Delivery:
    """If it raises, an earlier build is as it was."""
    needs = needs_of(plan.belongings.imports, target, tell)
    wheels = wheels_of(needs.packages, target, tell)
    tell(f"Building {plan.title} for {target.title}.")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=out) as aside:
        work = Path(aside).absolute()
        draft = delivery_of(plan, target, work)
        program = make_runtime(plan, target, wheels["panda3d"], draft.folder, work)
        if target is WINDOWS and not add_microsofts_runtime(draft.folder):
            tell("Players need Microsoft's Visual C++ runtime. A build made on Windows carries it.")
        data = target.data(program)
        page = licence_page(plan.title, fill_library(data / "lib", needs, wheels))
        (draft.folder / "LICENCES.txt").write_text(page, "utf-8")
        copy_game_files(plan, data, tell)
        file = plan.source and plan.source.name
        about = {"format": 1, "game": plan.name, "file": file, "slug": plan.slug}
        (data / "app.json").write_text(json.dumps(about | {"title": plan.title}), "utf-8")
        draft.pack(program)
        (delivery := delivery_of(plan, target, out)).replace_with(draft)
    return delivery


def complaint_of(program: Path) -> str | None:
    """Have the app draw its table, as a player's machine would. None if it does."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program.absolute()), "--screenshot", "table.png", "--size", "320x200"]
        environment = {**os.environ, "CARDECS_HOME": folder, "PWD": folder}
        try:
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, timeout=_LONGEST_TRIAL
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return str(error)
        if done.returncode == 0 and (Path(folder) / "table.png").is_file():
            return None
        return done.stderr.decode(errors="replace").strip() or f"Exit status {done.returncode}."
