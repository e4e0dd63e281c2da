"""Redraw the pictures of the manual and of the gallery: python -m tools.pictures [WORD ...]"""

import argparse
from pathlib import Path

from tools.pictures import DRAWERS, ROOT


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.pictures", description=__doc__)
    parser.add_argument("words", nargs="*", help="Draw only those whose path has one of these.")
    parser.add_argument("--out", type=Path, default=ROOT, help="Write under this folder.")
    given = parser.parse_args()
    out = given.out.resolve()
    paths = [path.relative_to(ROOT) for path in DRAWERS]
    for word in given.words:
        if not any(word in path.as_posix() for path in paths):
            parser.error(f"no picture's path has {word!r}")
    for path in paths:
        if any(word in path.as_posix() for word in given.words or [""]):
            (out / path).parent.mkdir(parents=True, exist_ok=True)
            DRAWERS[ROOT / path](out / path)
            print(path, flush=True)


main()
