"""What the editors draw over their boards leaves the road in sight."""

import pytest

from tests.browser.sketching import still
from tests.shipped import NAMES

ROAD = {
    "rallyman": "#handles .target",
    "grandprix": "#handles .target",
    "bobsleigh": "#handles .target + .target",
    "cirque": "#study > g:first-child path",
}
COVERED = """(road) => {
    const boxes = (selector) =>
        [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
    const signs = boxes(".danger-spot"), grips = boxes(".grip circle:not(.reach)");
    const meet = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const edges = [...document.querySelectorAll(road)].flatMap((shape) =>
        Array.from({ length: 40 }, (_, n) => {
            const { x, y } = shape.getPointAtLength(shape.getTotalLength() * n / 40);
            const at = new DOMPoint(x, y).matrixTransform(shape.getScreenCTM());
            return new DOMRect(at.x, at.y, 0, 0);
        }));
    const under = (others) => signs.filter((it) => others.some((other) => meet(it, other))).length;
    return {
        found: signs.length > 0 && edges.length > 0,
        covered: [under(edges), under(grips), under(signs)],
        grip: Math.max(0, ...grips.map((it) => it.width)),
        reach: Math.min(99, ...boxes(".grip .reach").map((it) => it.width)),
        worded: getComputedStyle(document.querySelector(".wording")).opacity === "1",
    };
}"""


@pytest.mark.parametrize("name", NAMES)
def test_no_sign_covers_the_road_or_a_handle_on_a_phone(open_page, name):
    page = open_page(f"/games/{name}/editor", (390, 780))
    page.wait_for_selector("#study .danger-spot", timeout=300_000)  # Cirque runs a dozen races.
    still(page)
    page.click("#zoom-all")
    whole = page.evaluate(COVERED, ROAD[name])
    assert whole["found"]
    assert whole["grip"] < 16 < 23 < whole["reach"]
    for _ in range(3):
        page.click("#zoom-in")
        close = page.evaluate(COVERED, ROAD[name])
        assert close["covered"] == [0, 0, 0]
    assert close["worded"]
