from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from pacenote.kit.registry import find_game
from tests.browser.driving import PHONE, assert_accessible
from tests.hosts import course_text
from tests.printing import awkward
from tests.shipped import NAMES

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
POINT = 25.4 / 72
"""In millimetres."""
RULES = "/games/bobsleigh/rules"
"""A light page to start from."""
SPILLS = """all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.dataset.part)"""


def laid_out(page, game, text):
    file = {"name": "draft.toml", "mimeType": "text/plain", "buffer": text.encode()}
    return page.request.post(f"/games/{game}/print", multipart={"source": "file", "file": file}).url


def printed(page):
    """As a print dialog that is set to Letter would, unless the page asks for its own paper."""
    return PdfReader(BytesIO(page.pdf(format="Letter", prefer_css_page_size=True))).pages


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", NAMES)
def test_the_most_awkward_course_keeps_to_its_promised_pages(open_page, name, paper):
    page, ui = open_page(RULES), find_game(name).ui.printing
    address = laid_out(page, name, awkward(name))
    page.goto(f"{address}?part=")
    parts = page.locator("[type=checkbox][name=part]").evaluate_all("all => all.map(e => e.value)")
    # Letter is the shorter, so it gets the largest pieces.
    size = ui.sizes[1] if paper == "a4" else max(ui.sizes, key=lambda each: each.scale)
    query = f"paper={paper}&size={size.name}&ink=saving&players={max(ui.players, default=0)}"
    page.goto(f"{address}?{query}" + "".join(f"&part={part}" for part in parts))
    promise = page.inner_text("#page-count")
    pages = printed(page)
    assert promise.lower() == f"{len(pages)} pages of {paper}"
    for each in pages:
        measured = float(each.mediabox.width) * POINT, float(each.mediabox.height) * POINT
        assert measured == pytest.approx(PAPERS[paper], abs=0.5)
    assert "PUTTINGITTOGETHER" in "".join(pages[0].extract_text().split()).upper()
    page.emulate_media(media="print")
    assert page.locator(".leaf").evaluate_all(SPILLS) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_a_tile_is_true_to_size_on_the_paper_itself(open_page, paper):
    """By lettering of known size, in the frame and on the board: a browser shrinks in silence."""
    page = open_page(RULES)
    address = laid_out(page, "rallyman", course_text("{ straight = 3 }"))
    page.goto(f"{address}?part=stage-1&ink=saving&paper={paper}")
    sizes = {}

    def note(words, matrix, text_matrix, font, size):
        on_page = abs(complex(*matrix[:2])) * abs(complex(*text_matrix[:2])) * size * POINT
        sizes["".join(words.split())] = on_page

    for each in printed(page)[1:]:
        each.extract_text(visitor_text=note)
    assert sizes["A1"] == pytest.approx(6.5, rel=0.003)
    assert sizes["START"] == pytest.approx(12 * 0.45, rel=0.003)


def test_choices_change_the_pages_in_place_and_the_address_keeps_them(open_page):
    page = open_page()
    page.click("a[href='/games/grandprix/print/course']")
    page.click("text=Lay out the pages")
    count = page.locator("#page-count")
    expect(count).to_contain_text("pages of A4")
    page.check("text=Letter")
    expect(count).to_contain_text("pages of Letter")
    page.uncheck("[value=board]")
    expect(count).to_have_text("4 pages of A4 or Letter")
    expect(page.locator("[value=board]")).to_be_focused()
    page.select_option("[name=players]", "8")
    expect(page.locator(".dash")).to_have_count(8)
    page.check("[value=board]")
    expect(page.locator(".tile").first).to_be_attached()
    page.reload()
    assert_accessible(page)
    expect(count).to_have_text(f"{page.locator('.leaf').count()} pages of Letter")
    page.evaluate("() => { window.print = () => document.body.dataset.printed = 'yes' }")
    page.click("[data-print]")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")


def test_axe_finds_nothing_serious_and_nothing_overflows_on_a_phone(open_page):
    page = open_page(RULES, size=PHONE, color_scheme="dark")
    for name in NAMES:
        address = page.request.post(
            f"/games/{name}/print", form={"course": find_game(name).courses[0]}
        ).url
        players = find_game(name).ui.printing.players
        page.goto(
            f"{address}?ink=saving&" + ("players=1&size=compact" if players else "size=metric")
        )
        assert_accessible(page)
