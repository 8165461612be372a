import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pacenote.core.record import write_record
from pacenote.games.bobsleigh.desk.adjudication import adjudicate, take_orders
from tests.browser.driving import PHONE, assert_accessible
from tests.games.bobsleigh.desk.desks import CASES, EISKANAL, LINES, PLAIN, competition, read

DESK = "/games/bobsleigh/desk"
RUNS = json.loads((CASES / "postal" / "expected.json").read_bytes())["runs"]


def as_emails(run):
    lines = (CASES / "postal" / run["orders"]).read_text(encoding="utf-8").splitlines()
    return "".join(f"Hello GM,\n\n{line}\n\nCheers\n\n> Bo: {PLAIN}\n\n" for line in lines)


def paste(page, text):
    page.fill("#orders-text", text)
    page.click("text=Read the orders")


def race(page, number):
    page.click(f"button:text('Race run {number}')")
    page.click("#confirm .danger")


def test_a_competition_is_run_from_pasted_emails(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.click("text=the game master's desk")
    page.click("text=From a file")
    page.set_input_files("#setup [type=file]", EISKANAL)
    page.fill("[name=players]", "Ann\nBo\nZoë\nDev")
    page.click("text=Open the competition")

    page.fill("#orders-text", f"Anne: {PLAIN}\nBo: 7S {PLAIN[3:]}")
    page.click("text=Race run 1")
    expect(page.locator("#run-outcome")).to_contain_text("have not been read")
    page.click("text=Read the orders")
    expect(page.locator(".query .heed")).to_contain_text(["named 'Anne'", "names 7"])
    for left in 1, 0:
        page.locator("button:text-is('Set aside')").first.click()
        expect(page.locator(".query")).to_have_count(left)

    page.click("text=My own dice")
    for number, run in enumerate(RUNS, 1):
        paste(page, as_emails(run))
        expect(page.locator("#receipts")).to_contain_text("quoted lines were passed over")
        page.locator("#receipts [data-copy]").first.click()
        expect(page.locator("#receipts [data-copy]").first).to_contain_text("Copied")
        assert f"for run {number} at Eiskanal" in page.evaluate("navigator.clipboard.readText()")
        assert page.locator("#missing li").count() == sum(b.get("nmr", 0) for b in run["bobs"])
        page.fill("#run-lines", run["lines"])
        race(page, number)
        expect(page.locator("#report-title")).to_contain_text(f"Report of run {number}")
        for total in filter(None, (bob["total_seconds"] for bob in run["bobs"])):
            expect(page.locator("#report")).to_contain_text(f"{total:.2f}")

    page.fill("#amend-text", f"Bo: {PLAIN}")
    page.click("text=Amend the run")
    expect(page.locator("#report")).to_contain_text("Run 4 was amended for Bo.")
    with page.expect_download() as saved:
        page.click("text=Markdown")
    assert "## Final standings" in Path(saved.value.path()).read_text(encoding="utf-8")


def test_a_file_is_imported_and_orders_are_dropped_on_it(open_page, tmp_path):
    (tmp_path / "gm.json").write_text(write_record(competition(), private=True), encoding="utf-8")
    page = open_page(DESK)
    page.set_input_files("[accept^='.json']", tmp_path / "gm.json")
    page.click("text=Import the file")
    page.fill("#run-deadline", "8 May")
    files = page.evaluate_handle(
        """orders => {
            const held = new DataTransfer();
            for (const who of ["Ann", "Bo"]) held.items.add(new File([who + orders], who));
            return held;
        }""",
        f": {PLAIN}",
    )
    page.dispatch_event("#orders", "drop", {"dataTransfer": files})
    expect(page.locator("#missing li")).to_have_text(["Zoë"])
    race(page, 1)
    expect(page.locator("#report")).to_contain_text("Orders for run 2: 8 May.")


def test_a_doubtful_letter_is_corrected_beside_its_text(open_page, host):
    page = open_page(f"/tables/{host.create(competition())}")
    paste(page, f"Ann: {PLAIN}\nOr rather\nAnn: 4{PLAIN[1:]}\nBo: {PLAIN}\nIf Ann is out, go slow.")
    page.click("summary:text('Set orders aside')")
    page.fill("#run-nmr", "Bo")
    page.click("text=Race run 1")
    question = page.locator("#confirm-question")
    for words in "1 letter is still waiting", "go slow", "Bo will be set aside as NMR":
        expect(question).to_contain_text(words)
    page.keyboard.press("Escape")
    page.check("[name=use-1]")
    page.check("[name=tight-1-0]")
    page.reload()
    expect(page.locator("[name=use-0]")).not_to_be_checked()
    page.dblclick("button:text-is('Accept')")
    expect(page.locator("#receipts")).to_contain_text("Ann: 4 tight | 3 safe")
    expect(page.locator(".query, .error:visible")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1366, 768), PHONE], ids=["desktop", "phone"])
def test_the_desk_is_accessible(open_page, host, size, scheme):
    match = competition(["Ann", "Bo", "W" * 60])
    adjudicate(match, lines=LINES, force=True)
    take_orders(match, [read(match, f"Bo: {PLAIN}")])
    page = open_page(DESK, size=size, color_scheme=scheme)
    assert_accessible(page)
    page.goto(f"/tables/{host.create(match)}")
    for text, shown in ((f"Ann: {PLAIN}\nIf so, go on", ".note"), ("Ann: 7S", ".query")):
        paste(page, text)
        page.wait_for_selector(f"#inbox {shown}")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)
