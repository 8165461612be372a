"""A person at one of the browsers of `engines.py`, with a real pointer and real keys."""

import json

from tests.browser.conftest import FAST_CLOCK
from tests.browser.engines import eventually

# It runs once on each page. An error before then shows as the page's own note, #unstarted.
PRELUDE = """if (!window.watched) {
    window.watched = true;
    FAST_CLOCK
    const note = (words) => sessionStorage.faults = `${sessionStorage.faults ?? ""}${words}\\n`;
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    // If the page moves between the aim and the click, the click must do nothing.
    for (const kind of ["pointerdown", "mousedown", "click"]) addEventListener(kind, (event) => {
        if (!window.aim) return;
        window.missed ||= !event.target.closest(aim);
        if (missed) { event.preventDefault(); event.stopImmediatePropagation(); }
        else if (kind === "click") window.aim = "";
    }, true);
    addEventListener("pointermove", ({ x, y }) => (window.parked = x === 41 && y < 43), true);
}""".replace("FAST_CLOCK", FAST_CLOCK)

POINT = """(selector) => {
    const shape = document.querySelector(selector);
    if (!shape || shape.disabled) return null;
    for (const block of ["nearest", "center", "end"]) {
        shape.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
        const { x, y, width, height } = shape.getBoundingClientRect();
        for (const across of [.5, .3, .7, .1, .9]) for (const down of [.5, .3, .7, .1, .9]) {
            const at = [Math.round(x + width * across), Math.round(y + height * down)];
            if (shape.contains(document.elementFromPoint(...at))) return at;
        }
    }
}"""
IDLE = '#table[aria-busy="false"]:not([data-working])'
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def _to(x, y):
    return {"type": "pointerMove", "x": x, "y": y, "duration": 0}


class Visitor:
    def __init__(self, engine, address):
        self.engine, self._address = engine, address

    def ask(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        whole = f"(async () => {{ {PRELUDE}; return JSON.stringify(await {call} ?? null) }})()"
        return json.loads(eventually(lambda: self.engine.evaluate(whole), function))

    def goto(self, path):
        self.engine.goto(self._address + path)
        self.see("html[data-scripts]")

    def has(self, selector):
        return self.ask("(selector) => !!document.querySelector(selector)", selector)

    def see(self, selector, words=""):
        """Wait until the page's scripts have run, and it shows this. Return its text."""
        shown = """(selector, words) => document.readyState === "complete" &&
            [...document.querySelectorAll(selector)]
            .filter((each) => each.getClientRects().length && each.textContent.includes(words))
            .map((each) => each.textContent)"""
        return eventually(lambda: self.ask(shown, selector, words), f"{selector} {words}")[0]

    def point(self, selector):
        self.see(selector)
        return eventually(lambda: self.ask(POINT, selector), f"{selector} to be uncovered")

    def click(self, selector):
        def hit():
            at = self.point(selector)
            self.ask("(it) => { window.aim = it; window.missed = window.parked = false }", selector)
            self._mouse(_to(*at), DOWN, UP)
            eventually(heard, "the page to hear of a click")
            return self.ask("() => { const hit = !window.aim; window.aim = ''; return hit }")

        def heard():
            """A click may come late, or be dropped by a new page, but never after a later move."""
            if self.ask("() => !window.aim || missed || parked"):
                return True
            return self._mouse(_to(41, 41), _to(41, 42))

        eventually(hit, f"a click on {selector}")

    def drag(self, start, end):
        halfway = ((a + b) // 2 for a, b in zip(start, end, strict=True))
        self._mouse(_to(*start), DOWN, _to(*halfway), _to(*end), UP)

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.engine.perform({"type": "key", "id": "keys", "actions": keys})
        typed = "(selector, text) => document.querySelector(selector).value.includes(text)"
        eventually(lambda: self.ask(typed, selector, text), f"{text} in {selector}")

    def pasted(self, selector):
        """Paste into an empty field, and return what the clipboard held."""
        self.click(selector)
        control = "\ue009"
        steps = ("keyDown", control), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", control)
        keys = [{"type": way, "value": key} for way, key in steps]
        self.engine.perform({"type": "key", "id": "keys", "actions": keys})
        value = "(selector) => document.querySelector(selector).value"
        return eventually(lambda: self.ask(value, selector), "the pasted text")

    def play(self, *selectors):
        """Click each at a table, and let what follows play out."""
        for selector in selectors:
            self.see(IDLE)
            self.click(selector)
        self.see(IDLE)

    def faults(self):
        return self.ask(
            """() => (sessionStorage.faults ?? "") +
            (document.documentElement.scrollWidth > innerWidth ? "The page is too wide." : "")"""
        )

    def _mouse(self, *actions):
        self.engine.perform({"type": "pointer", "id": "mouse", "actions": actions})
