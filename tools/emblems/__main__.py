"""Draw Goldkeeper's emblems and backs, so that playing needs no cairo: python -m tools.emblems"""

from cardecs.games.goldkeeper.faces import ART
from tools.emblems import pictures

for name, picture in pictures().items():
    picture.save(ART / name, quality=90, subsampling=0, optimize=True)
