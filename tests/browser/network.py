"""A slow or a broken connection, for a page's own requests. A reload mends it."""

from contextlib import contextmanager

_LINE = """() => {
    if (window.line) return;
    const real = window.fetch;
    window.line = {};
    window.fetch = async (...request) => {
        if (line.down) throw new TypeError("Failed to fetch");
        const answer = await real(...request);
        await line.held;
        return answer;
    };
}"""


def hold_answers(page):
    page.evaluate(_LINE)
    page.evaluate("() => { line.held = new Promise((resolve) => (line.release = resolve)) }")


def cut_off(page):
    page.evaluate(_LINE)
    page.evaluate("line.down = true")


@contextmanager
def slow(page):
    """No answer arrives until the block ends."""
    hold_answers(page)
    yield
    page.evaluate("line.release()")


@contextmanager
def offline(page):
    cut_off(page)
    yield
    page.evaluate("line.down = false")
