import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible
from tests.games.cirque.rules.paddock import Paddock
from tests.games.cirque.ui.test_printing import PRINT, ROOMY

PIXELS_PER_INCH = 96


def test_the_parts_chosen_print_true_with_a_leaf_to_a_page_of_a4_or_letter(open_page):
    page = open_page(PRINT)
    page.evaluate("() => { window.print = () => document.body.dataset.printed = 'yes' }")
    page.click("[data-print]")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.check("text=Paper models")
    expect(page.locator("[data-part=models]").first).to_be_visible()

    page.emulate_media(media="print")
    size = "e => [e.getBoundingClientRect().width, e.getBoundingClientRect().height]"
    square = page.locator("[aria-label^='Test squares'] path").first.evaluate(size)
    assert square == pytest.approx([PIXELS_PER_INCH] * 2, abs=0.5)
    large = page.locator("[aria-label='Footprint: large'] rect").evaluate(size)
    assert large == pytest.approx([3 * PIXELS_PER_INCH, 7 * PIXELS_PER_INCH], abs=0.5)
    # Anything wider than its leaf would make the browser shrink every page.
    assert page.locator(".leaf").evaluate_all(
        "all => all.every(e => e.scrollWidth <= e.clientWidth)"
    )
    for paper in ("A4", "Letter"):
        pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(pages) == page.locator(".leaf").count(), paper


@pytest.mark.parametrize(("size", "scheme"), [((1366, 768), "light"), (PHONE, "dark")])
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, host, size, scheme):
    table = host.create(Paddock("small muscle", "large wind", course=ROOMY, real=True).match)
    page = open_page(f"{PRINT}/{table}", size=size, color_scheme=scheme)
    expect(page.locator(".paper")).to_have_count(2)
    assert_accessible(page)
