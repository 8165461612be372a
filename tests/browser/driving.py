"""What a person at the screen does."""

from axe_playwright_python.sync_playwright import Axe

PHONE = (375, 740)


def idle(page):
    page.wait_for_selector('#table[aria-busy="false"]:not([data-working])')


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)
        idle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        idle(page)


def offered(page, selector):
    return page.locator(f"{selector}:not([aria-disabled])").count() > 0


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
