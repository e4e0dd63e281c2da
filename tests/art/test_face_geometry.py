import pytest
from support import vectors

from cardecs.cards.card import RANKS
from cardecs.errors import InputError
from cardecs.geometry.faces import FACES, face_metrics, pips


def test_every_face_has_the_engines_measurements():
    for case in vectors("face_metrics")["cases"]:
        metrics, index, width = face_metrics(case["face"]), case["index"], case["width"]
        corner, court = metrics.corner, metrics.court
        lengths = [*corner[:6], metrics.big_suit.y, metrics.big_suit.size, metrics.peek]
        expected = [index[key] for key in ("x", "y", "fontSize", "suitY", "suitSize", "gap")]

        assert [length * width for length in lengths] == pytest.approx(
            [*expected, case["pip"]["y"], case["pip"]["size"], case["peek"]]
        )
        assert (corner.stacked, court.cut) == (index["stacked"], case["court"]["cut"])
        # The vectors' court is rounded to whole pixels of a raster 480 wide.
        assert [0, court.y * width, court.width * width, court.height * width] == pytest.approx(
            case["court_rect"], abs=width / 480
        )


def test_pips_lie_where_the_engine_puts_them():
    ranks = {rank.label: rank for rank in RANKS}
    for case in vectors("pips")["cases"]:
        found = pips(case["face"], ranks[case["rank"]])

        for pip, (x, y, size, upside_down) in zip(found, case["pips"], strict=True):
            assert [length * 60 for length in pip[:3]] == pytest.approx([x, y, size], abs=1e-5)
            assert pip.upside_down == upside_down


@pytest.mark.parametrize("aspect", [0.6, 1.0, 1.4, 1.71, 2.5])
@pytest.mark.parametrize("face", FACES[1:])
def test_on_any_shape_of_card_pips_stay_apart_and_on_the_card(face, aspect):
    for rank in range(1, 11):
        found = pips(face, rank, aspect)

        assert len(found) == rank
        for pip in found:
            assert abs(pip.y) + pip.size / 2 < aspect / 2
            others = [other for other in found if other is not pip]
            assert all(max(abs(pip.x - x), abs(pip.y - y)) > pip.size for x, y, *_ in others)


def test_a_wrong_face_is_offered_the_nearest():
    with pytest.raises(InputError, match=r"'jumbbo'.*'jumbo'"):
        face_metrics("jumbbo")
