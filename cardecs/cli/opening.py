"""Which table the flags of `cardecs play` ask for: the saved one, an earlier one or a new one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cardecs.match.match import Match
    from cardecs.rules.decision import Bot
    from cardecs.rules.table import Table
    from cardecs.storage.saves import Save


class Opening(NamedTuple):
    resumes: bool = True
    is_seeded: bool = False
    earlier: int | None = None
    deals_winnable: bool = False

    @classmethod
    def of(cls, seed: int | None, settings: Sequence[str], *, new: bool) -> Opening:
        return cls(not (new or settings or seed is not None), seed is not None)

    def sit(self, fresh: Table, save: Save, bots: Sequence[Bot] = ()) -> Match:
        # Imported late, so that a window can be opened while it loads.
        from cardecs.host.opening import resumed

        return resumed(fresh, save, bots=bots, **self._asdict())
