"""The twelve court figures, ours or imported, in any palette and at any size."""

from cardecs.art.courts.archive import Cut
from cardecs.art.courts.sets import (
    BUILT_IN,
    court_picture,
    court_sets,
    import_courts,
    require_courts,
)

__all__ = ["BUILT_IN", "Cut", "court_picture", "court_sets", "import_courts", "require_courts"]
