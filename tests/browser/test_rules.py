import pytest

from tests.browser.driving import PHONE, assert_accessible
from tests.shipped import NAMES

GROUNDS = """all => all.map(e => {
  const ground = each => getComputedStyle(each).backgroundColor.match(/[\\d.]+/g).map(Number)
  const [own, page] = [ground(e), ground(e.closest("article"))]
  return own.length == 3 ? Math.max(...own.map((part, n) => Math.abs(part - page[n]))) : 0
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_our_rulings_stand_out_and_can_be_read(open_page, scheme):
    page = open_page("/games/bobsleigh/rules", size=PHONE, color_scheme=scheme)
    for name in NAMES:
        page.goto(f"/games/{name}/rules")
        assert min(page.locator("mark, .ours").evaluate_all(GROUNDS)) > 40
        assert_accessible(page)
