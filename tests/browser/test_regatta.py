"""The example game, installed as its author would install it."""

import os
import subprocess
import sys
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.conftest import FAST_CLOCK
from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.hosts import served
from tests.plugins import REGATTA, ROOT

# It measures as it crowds, since the table clears its caption after a moment.
CROWDED = """(selectors) => {
  const last = document.querySelector(".plain-last");
  last.insertAdjacentHTML("beforeend", last.lastElementChild.outerHTML.repeat(4));
  const note = '<span class="state">camp 5, 2 carrots</span>';
  document.querySelector(".who").insertAdjacentHTML("beforeend", note);
  document.querySelector("#caption").textContent = "A long line is told. ".repeat(4);
  return selectors.map((each) => document.querySelector(each).getBoundingClientRect().toJSON());
}"""


def assert_laid_out(page):
    """With a handful of dice and a note, nothing overflows, hides or covers anything else."""
    parts = "#panel h2", ".plain-last > :last-child", ".masthead nav > :last-child", ".who .state"
    parts += "#caption", "#hint", "#standings", "#board"
    for width, height in (1280, 800), PHONE:
        page.set_viewport_size({"width": width, "height": height})
        call, die, tab, note, caption, hint, standings, board = page.evaluate(CROWDED, [*parts])
        assert call["height"] < 60
        assert max(die["right"], tab["right"]) <= width + 1
        assert note["width"] > 50
        assert 0 < caption["right"] <= hint["left"] or hint["bottom"] <= caption["top"]
        assert standings["bottom"] <= board["top"] + 1


def test_regatta_is_installed_raced_with_a_hint_and_reviewed(browser, tmp_path):
    target = tmp_path / "packages"
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"
    subprocess.run([*pip, "--target", target, REGATTA], check=True)
    env = {"PYTHONPATH": os.pathsep.join(map(str, (target, ROOT / "src")))}
    suite = sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", REGATTA / "tests"
    subprocess.run(suite, check=True, cwd=tmp_path, env=os.environ | env)

    size = {"width": PHONE[0], "height": PHONE[1]}
    with (
        served("--db", tmp_path / "tables.db", env=env) as (_, address),
        closing(browser.new_context(viewport=size, reduced_motion="reduce")) as context,
    ):
        context.add_init_script(FAST_CLOCK)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda answer: answer.status < 400 or faults.append(answer.url))
        page.goto(address)
        page.get_by_role("region", name="Regatta").get_by_text("Race now").click()
        idle(page)
        expect(page.locator("#overlay [data-piece]")).to_have_count(3)
        expect(page.locator("#tips progress")).to_have_count(0)
        click(page, "#hint")
        expect(page.locator("#tip-1")).to_contain_text("estimated")
        assert_accessible(page)
        click(page, "#tip-1")
        expect(page.locator(".plain-last")).to_be_visible(timeout=30_000)
        idle(page)
        assert_laid_out(page)
        while not page.locator(".flag").count():
            click(page, "#choice-1")
        page.get_by_role("link", name="Review the race").click()
        expect(page.locator("#sum-title")).to_contain_text("Estimated")
        assert_accessible(page)
        assert faults == []
