"""No lettering is sliced or cut short on paper, by the boxes that the browser gives it."""

import re
from html import unescape
from itertools import product

import pytest
import shapely

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import parse_course
from pacenote.kit.registry import find_game
from tests.browser.test_printing import PAPERS, RULES, laid_out
from tests.printing import LONG, awkward
from tests.shipped import NAMES

COURSES = [(name, course) for name in NAMES for course in find_game(name).courses]
BLEED = 1.5
"""Millimetres of a tile's picture that are cut off or covered."""
TILE = re.compile(
    rf'x="-{BLEED}" y="-{BLEED}" width="([\d.]+)"[^>]*viewBox="([^"]*)"><image href="([^"]*)"'
)
TEXTS = """async address => {
  const file = new DOMParser().parseFromString(await (await fetch(address)).text(), "image/svg+xml")
  const picture = document.body.appendChild(file.documentElement)
  const unscreen = picture.getScreenCTM().inverse()
  const texts = [...picture.querySelectorAll("text")].map(text => {
    const { x, y, width, height } = text.getBBox()
    const place = unscreen.multiply(text.getScreenCTM())
    const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    const placed = corners.map(at => new DOMPoint(...at).matrixTransform(place))
    return [text.textContent, placed.map(at => [at.x, at.y])]
  })
  const { width, height } = picture.viewBox.baseVal
  picture.remove()
  return { texts, frame: [0, 0, width, height] }
}"""
CUT_SHORT = """leaves => leaves.flatMap(leaf => [...leaf.querySelectorAll("*")])
  .filter(e => e instanceof HTMLElement)
  .filter(e => e.matches("th, td, .chit, .write-in") || getComputedStyle(e).overflow != "visible")
  .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
  .map(e => `${e.closest(".leaf").dataset.part}: ${e.textContent}`)"""
TOO_TALL = """leaves => leaves.filter(leaf => leaf.offsetHeight / 96 * 25.4 > 259)
  .map(leaf => `${leaf.dataset.part} runs on to a second page of Letter: ${leaf.offsetHeight}`)"""


def trimmed_tiles(html):
    """What is left of each picture's tiles when they are glued together."""
    tiles = {}
    for millimetres, view, picture in TILE.findall(html):
        x, y, width, height = map(float, view.split())
        cut = BLEED * width / float(millimetres) - 0.01
        tile = shapely.box(x + cut, y + cut, x + width - cut, y + height - cut)
        tiles.setdefault(unescape(picture), []).append(tile)
    return {picture: shapely.union_all(each) for picture, each in tiles.items()}


def sliced(page, game, address):
    page.goto(f"{address}?part=")
    parts = page.locator("[type=checkbox][name=part]").evaluate_all("all => all.map(e => e.value)")
    boards = "".join(f"&part={part}" for part in parts if re.fullmatch(r"board|stage-\d+", part))
    pictures, found = {}, []
    for paper, size, ink in product(
        PAPERS, find_game(game).ui.printing.sizes, ("colour", "saving")
    ):
        query = f"paper={paper}&size={size.name}&ink={ink}"
        printed = trimmed_tiles(page.request.get(f"{address}?{query}{boards}").text())
        assert len(printed) == boards.count("&") > 0
        for name, tiles in printed.items():
            picture = pictures[name] = pictures.get(name) or page.evaluate(TEXTS, address + name)
            assert picture["texts"]
            assert tiles.geom_type == "Polygon", "the tiles do not all join up"
            shown = tiles.intersection(shapely.box(*picture["frame"]))
            found += [
                f"{words!r} on {name}&{query}"
                for words, corners in picture["texts"]
                if not shown.covers(shapely.Polygon(corners))
            ]
    return found


def shipped(page, game, course):
    return page.request.post(f"/games/{game}/print", form={"course": course}).url


@pytest.mark.parametrize(("game", "course"), COURSES)
def test_every_text_of_a_board_lies_wholly_on_printed_tiles(open_page, game, course):
    page = open_page(RULES)
    assert sliced(page, game, shipped(page, game, course)) == []


@pytest.mark.parametrize("game", NAMES)
def test_so_do_the_longest_names(open_page, game):
    page = open_page(RULES)
    assert sliced(page, game, laid_out(page, game, awkward(game))) == []


def cut_short(page, address):
    page.goto(f"{address}?part=")
    parts = page.locator("[type=checkbox][name=part]").evaluate_all("all => all.map(e => e.value)")
    sheets = [part for part in parts if not re.fullmatch(r"board|stage-\d+", part)]
    page.goto(f"{address}?" + "&".join(f"part={part}" for part in sheets))
    page.emulate_media(media="print")
    found = page.locator(".leaf").evaluate_all(CUT_SHORT)
    found += page.locator(".leaf").evaluate_all(TOO_TALL)
    page.emulate_media(media="screen")
    return sorted(set(found))


@pytest.mark.parametrize("game", NAMES)
def test_no_sheet_or_form_cuts_a_name_short(open_page, host, game):
    page = open_page(RULES)
    addresses = [shipped(page, game, course) for course in find_game(game).courses]
    for name in ("Hexenkesselkurve", LONG):
        addresses.append(laid_out(page, game, awkward(game, name)))
    course = parse_course(awkward(game).encode())
    seats = [Seat(f"{LONG[:-1]}{n}") for n in range(4)]
    table = host.create(Match(course, find_game(game).options({}), seats, Dice.seeded(1)))
    addresses.append(f"/tables/{table}/print")
    assert {at: found for at in addresses if (found := cut_short(page, at))} == {}
