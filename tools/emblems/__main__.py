"""Draw the emblems and backs, so that playing needs no cairo: python -m tools.emblems"""

from cardecs.games.goldkeeper.faces import ART
from tools.emblems import example_pictures, pictures

for name, picture in pictures().items():
    picture.save(ART / name, quality=90, subsampling=0, optimize=True)
for path, picture in example_pictures().items():
    picture.save(path, optimize=True)
