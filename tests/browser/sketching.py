"""What a designer does in the course editor."""


def still(page):
    page.wait_for_selector('#editor[aria-busy="false"]')


def tap(page, *selectors):
    for selector in selectors:
        page.click(selector)
        still(page)


def blank(page):
    still(page)
    tap(page, "#open-drafts", "[data-start=blank]")


def fill(page, path, text):
    page.fill(f'[id="set-{path}"]', text)
    page.locator(f'[id="set-{path}"]').blur()
    still(page)


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, what, onto):
    """`onto` is a selector, or a point of the screen."""
    end = middle(page, onto) if isinstance(onto, str) else onto
    page.mouse.move(*middle(page, what))
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    still(page)


def source(page):
    return page.input_value("#text")
