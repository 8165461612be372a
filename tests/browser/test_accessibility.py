import pytest

from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.hosts import finished_match, new_match

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "x" * 25


@pytest.mark.parametrize(("size", "scheme"), [((1366, 768), "light"), (PHONE, "dark")])
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, host, size, scheme):
    over = f"/tables/{host.create(finished_match(stages=2, name=LONG_NAME))}"
    match = new_match((LONG_NAME, "bot:club", "bot:novice", "bot:random"), name=LONG_NAME)
    racing = f"/tables/{host.create(match, typed_dice=True)}"
    page = open_page(size=size, color_scheme=scheme)
    for path in ("/", "/games/rallyman/rules", f"{over}/sheet", f"{over}/results"):
        page.goto(path)
        assert_accessible(page)

    page.goto("/games/rallyman/setup")
    page.click("text=House rules")
    for source in ("Ready-made", "From zones"):
        page.click(f"text={source}")
        assert_accessible(page)

    page.goto(f"{over}/replay")
    idle(page)
    click(page, "#turn-on", "#turn-on", "#turn-on")
    assert_accessible(page)

    page.goto(racing)
    idle(page)
    for selector in ("#space-3", "#attack", "text=Enter the roll"):
        assert_accessible(page)
        click(page, selector)
    assert_accessible(page)
