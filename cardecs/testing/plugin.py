"""The pytest plugin. It is loaded in every project where cardecs is installed, so it does nothing
until a test asks for one of its fixtures, and all of its names begin with `cardecs`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cardecs.rules.game import Game
    from cardecs.rules.table import Table
    from cardecs.testing.driver import Driver
    from cardecs.testing.pictures import Shown
    from cardecs.testing.positions import Written

UPDATE = "--cardecs-update-pictures"
_EXHIBITS = pytest.StashKey[list[Callable[[], str]]]()
_MOST_EXHIBITS = 3
_ARRANGING = ("turn", "scores", "prepare")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("cardecs").addoption(
        UPDATE,
        action="store_true",
        help="Store what cardecs_picture is shown as the right picture.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Show a failed test's tables as they stood."""
    report = yield
    if report.when == "call" and report.failed:
        for describe in item.stash.get(_EXHIBITS, [])[-_MOST_EXHIBITS:]:
            try:
                report.sections.append(("cardecs", describe()))
            except Exception as error:  # An error here would end the whole run.
                report.sections.append(("cardecs", f"The table cannot be shown: {error}"))
    return report


@pytest.fixture
def cardecs_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A folder of the test's own for saves, settings and caches. It does not exist yet."""
    folder = tmp_path / "cardecs hôme"
    monkeypatch.setenv("CARDECS_HOME", str(folder))
    return folder


@pytest.fixture
def cardecs_table(request: pytest.FixtureRequest) -> Callable[..., Table]:
    """`cardecs_table(game, "column-0: -4C QH")` is a table in that position: see `table_from`.

    If the test fails, the report shows where the cards lay.
    """
    from cardecs.testing.positions import position_text, table_from

    def lay_out(game: Game | str | Path, position: Written | None = None, **settings: Any) -> Table:
        table = table_from(game, position, **settings)
        _exhibit(request, lambda: f"{table.game.name}, at the end:\n{position_text(table)}")
        return table

    return lay_out


@pytest.fixture
def cardecs_stage(
    request: pytest.FixtureRequest, tmp_path: Path
) -> Iterator[Callable[..., Driver]]:
    """`cardecs_stage(game_or_table, seed=42)` is a Driver, which is closed after the test.

    It takes a written `position` too. If the test fails, the report names a screenshot.
    """
    from cardecs.rules.table import Table
    from cardecs.testing.driver import Driver
    from cardecs.testing.positions import table_from

    drivers: list[Driver] = []

    def open_stage(
        game: Game | Table | str | Path, position: Written | None = None, **settings: Any
    ) -> Driver:
        is_arranged = position is not None or not settings.keys().isdisjoint(_ARRANGING)
        if is_arranged and not isinstance(game, Table):
            dealing = {
                k: settings.pop(k) for k in ("seed", "options", *_ARRANGING) if k in settings
            }
            game = table_from(game, position, **dealing)
        driver = Driver(game, **settings)
        drivers.append(driver)
        shot = tmp_path / f"stage-{len(drivers)}.png"

        def describe() -> str:
            driver.screenshot(shot)
            return f"The stage, at the end: {shot}"

        _exhibit(request, describe)
        return driver

    yield open_stage
    for driver in drivers:
        driver.close()


@pytest.fixture
def cardecs_picture(request: pytest.FixtureRequest, tmp_path: Path) -> Callable[..., None]:
    """`cardecs_picture(driver)` compares it with `pictures/MODULE/TEST.png` beside the test.

    A second argument names the file. It takes the `tolerance` and `shade` of
    `assert_same_picture`. Run pytest with --cardecs-update-pictures to store new pictures.
    """
    from cardecs.errors import InputError
    from cardecs.testing.pictures import as_image, assert_same_picture, write_picture

    unnamed = 0

    def compare(shown: Shown, name: str | None = None, **limits: Any) -> None:
        __tracebackhide__ = True
        nonlocal unnamed
        if name is None:
            unnamed += 1
            test = request.node.nodeid.partition("::")[2]
            name = test if unnamed == 1 else f"{test}-{unnamed}"
        stem = re.sub(r"[^\w.-]+", "-", name.removesuffix(".png")).strip("-.")
        stored = request.path.parent / "pictures" / request.path.stem / f"{stem}.png"
        actual = as_image(shown)
        try:
            if not stored.exists():
                actual.save(drawn := tmp_path / stored.name)
                raise AssertionError(f"There is no picture {stored} yet. This run drew {drawn}.")
            assert_same_picture(actual, stored, diff=tmp_path / f"{stem}.diff.png", **limits)
        except (AssertionError, InputError) as fault:
            if not request.config.getoption(UPDATE):
                mend = f"If the new picture is right, run pytest with {UPDATE}."
                raise AssertionError(f"{fault}\n{mend}") from None
            # One that still passes is left alone, so an update changes only what it must.
            write_picture(actual, stored)

    return compare


def _exhibit(request: pytest.FixtureRequest, describe: Callable[[], str]) -> None:
    exhibits = request.node.stash.setdefault(_EXHIBITS, [])
    exhibits.append(describe)
    # pytest keeps every item until the run ends, and it must not keep their stages too.
    request.addfinalizer(exhibits.clear)
