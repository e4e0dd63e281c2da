"""Copying an author's files into an app, with their SVGs drawn already, since it has no cairo."""

import contextlib
import shutil
from collections.abc import Callable
from pathlib import Path

from cardecs.art import prepared
from cardecs.art.courts.baking import bake_folder
from cardecs.art.courts.naming import court_files
from cardecs.art.pictures import decoded, picture_file
from cardecs.errors import InputError
from cardecs.shipping.plan import PACKAGE, Plan


def copy_game_files(plan: Plan, data: Path, warn: Callable[[str], None]) -> None:
    """`data` holds `lib` already."""
    drawings = [file for file in (data / "lib").rglob("*") if file.suffix.lower() == ".svg"]
    if plan.source is not None:
        for name in plan.belongings.files:
            (copy := data / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file := plan.source.parent / name, copy)
            drawings += [file] if file.suffix.lower() == ".svg" else []
    if not drawings:
        return
    store = data / "lib" / prepared.FOLDER.relative_to(PACKAGE.parent)
    store.mkdir(parents=True, exist_ok=True)
    for file in drawings:
        try:
            decoded(picture_file(str(file))).save(store / prepared.name_for([file]), "PNG")
        except InputError as error:
            warn(f"{error} The app cannot show it.")
    for folder in {file.parent for file in drawings}:
        # Most folders of SVGs are not courts.
        with contextlib.suppress(InputError):
            courts = prepared.name_for(court_files(folder).values())
            (store / courts).write_bytes(bake_folder(folder))
