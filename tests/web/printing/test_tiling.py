from random import Random

import pytest

from pacenote.kit.printing.tiling import Tiling, joined, label, tiled, whole

WINDOW = 180 + 250j


def holder(tiling, point):
    for cell in tiling.cells:
        gap = point - tiling.corner(cell)
        if -1e-6 <= gap.real <= tiling.tile.real + 1e-6 and -1e-6 <= gap.imag <= tiling.tile.imag:
            return cell
    return None


@pytest.mark.parametrize("seed", range(12))
def test_every_disc_is_wholly_on_the_tiles_and_no_tile_is_empty(seed):
    dice, at, discs = Random(seed), 0j, []
    for _ in range(dice.randint(1, 60)):
        at += complex(dice.uniform(-60, 90), dice.uniform(-80, 80))
        discs.append((at, dice.uniform(1, 70)))
    tiling = tiled(tuple(discs), WINDOW)
    rim = [complex(x, y) * 0.999 for x in (-1, 0, 1) for y in (-1, 0, 1)]
    used = {holder(tiling, centre + radius * way) for centre, radius in discs for way in rim}
    assert used == set(tiling.cells)
    assert min(row for row, _ in used) == min(column for _, column in used) == 0


def test_the_inside_of_a_ring_is_left_out():
    ring = tuple((1000 * 1j ** (n / 25), 20) for n in range(100))
    tiling = tiled(ring, WINDOW)
    assert holder(tiling, 0j) is None
    assert len(tiling.cells) < len(whole(2040 + 2040j, WINDOW).cells) / 2


def test_outlying_tiles_are_joined_to_the_rest_by_their_edges():
    cells = (0, 0), (2, 0), (2, 1), (3, 2)
    assert set(joined(Tiling(0j, WINDOW, cells, False)).cells) == {*cells, (1, 0), (3, 1)}


def test_the_page_turns_when_that_saves_one():
    wide = ((0j, 80), (80 + 0j, 80))
    assert (len(tiled(wide, WINDOW).cells), tiled(wide, WINDOW).turned) == (1, True)
    assert (len(whole(490 + 170j, WINDOW).cells), whole(490 + 170j, WINDOW).turned) == (2, True)
    assert not whole(170 + 490j, WINDOW).turned


def test_rows_are_lettered_past_z():
    cells = (0, 0), (1, 11), (25, 0), (26, 0), (52, 1)
    assert [label(cell) for cell in cells] == ["A1", "B12", "Z1", "AA1", "BA2"]
