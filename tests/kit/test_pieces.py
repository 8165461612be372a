"""The pieces that every game's pages and boards are made of."""

import re
from importlib.resources import files
from xml.etree.ElementTree import fromstring

from pacenote.kit import svg
from pacenote.kit.geometry import Ground, bounds
from pacenote.kit.web.beats import thrown
from pacenote.kit.web.overlay import Piece
from pacenote.kit.web.templating import environment

MARKUP = "<i>&"


def test_names_and_headings_stay_text_in_the_tower_and_the_times():
    page = environment().from_string(
        "{% call pieces.tower(words, words) %}{{ pieces.driver(0, words, words) }}{% endcall %}"
        "{% call pieces.figures_table(words, [words]) %}"
        "{{ pieces.entrant(0, words, words) }}{{ pieces.figure_cells([words]) }}{% endcall %}"
    )
    html = page.render(words=MARKUP)
    assert "<i>" not in html
    assert html.count("&lt;i&gt;&amp;") == 10


def test_a_throw_shows_both_sides_dice_and_its_verdict_as_text():
    html = thrown([6, 1], MARKUP, MARKUP, against=[3]).html
    assert re.findall(r'aria-label="die (\d)"', html) == ["6", "1", "3"]
    assert html.count("<circle") == 10
    assert "<i>" not in html


def test_a_piece_keeps_its_scale_when_a_beat_replaces_its_transform():
    outer = fromstring(Piece(2, 10 + 20j, 1j, "<path/>", scale=0.5).movable())
    assert outer.get("data-piece") == "car-2"
    assert outer.get("transform") == "translate(10 20)rotate(90)"
    assert outer[0].get("transform") == "translate(0 0)scale(0.5)"


def test_the_stylesheet_has_the_liveries_that_are_drawn():
    css = files("pacenote.web").joinpath("static/base.css").read_text(encoding="utf-8")
    rules = re.findall(r"\.seat-\d \{ --livery: (#\w+);(?: --livery-ink: (#\w+);)?", css)
    assert tuple((colour, ink or "#fff") for colour, ink in rules) == svg.LIVERIES


def test_ground_is_claimed_once_however_far_a_patch_reaches():
    ground = Ground()
    assert ground.claim(-5 - 5j, 300)
    assert not ground.claim(300 - 5j, 6)
    assert ground.claim(300 - 5j, 5)


def test_bounds_take_each_side_from_its_own_point():
    assert bounds([3 - 1j, -2 + 4j, 1 + 9j]) == (-2 - 1j, 3 + 9j)
