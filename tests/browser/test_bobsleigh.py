import pytest
from playwright.sync_api import expect

from pacenote.files.courses import shipped_course
from tests.browser.driving import PHONE, assert_accessible, click, idle, press
from tests.games.bobsleigh.ice import Ice

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "x" * 25


def test_two_people_and_a_bot_race_to_the_end_with_their_orders_sealed(open_page, host):
    page = open_page("/games/bobsleigh/setup")
    page.check("[value=larch-hollow]")
    for seat, (driver, name) in enumerate([("person", "Ann"), ("person", "Bo"), ("club", "")], 1):
        page.select_option(f"[name=driver-{seat}]", driver)
        page.fill(f"[name=name-{seat}]", name)
    page.select_option("[name=option-crash]", "penalty")
    page.click("text=Start the race")
    idle(page)
    for run in range(1, 5):
        expect(page.locator("#panel")).to_contain_text("Pass to Ann")
        click(page, "#open-sheet")
        if run == 1:
            click(page, "#push-cut-4")
            expect(page.locator("#why-not")).to_contain_text("cost 20 points")
            click(page, "#push-cut-3", "#pick-1-1", "#pick-1-6", "#tight-1")
            expect(page.locator("#points-left")).to_have_text("1 of 15")
        click(page, "#push-cut-3" if run % 2 else "#push-permanent-1", f"#tight-{run + 1}")
        orders = page.get_attribute("#seal", "data-move")
        click(page, "#seal")

        expect(page.locator("#panel")).to_contain_text("Pass to Bo")
        assert page.locator(".order-sheet, #overlay [data-plan]").count() == 0
        assert orders not in page.content()
        assert "Expected" not in page.content()
        for path in ("record", "sheet", "page/frame"):
            assert orders not in page.request.get(f"{page.url}/{path}").text()
        press(page, "o", "n", "t")
        assert orders not in page.content()
        press(page, "s")
        expect(page.locator(f"#run-{run}")).to_contain_text(orders.split()[0])

    page.click("text=See the results")
    with host.table(page.url.split("/")[-2]) as table:
        standings = table.match.pending.standings
        bos = table.match.state.teams[1].bobs[0].descents
    assert [descent.orders.corners[1].tight for descent in bos] == [True, False, True, False]
    for row, shown in zip(standings, page.locator(".run-times tbody tr").all(), strict=True):
        expect(shown).to_contain_text(f"{row.seconds:.2f}")


def test_a_run_plays_out_corner_by_corner(open_page, host):
    table = host.create(Ice("standard combination", ("Ann", "bot:club")))
    page = open_page(f"/tables/{table}", reduced_motion="no-preference")
    idle(page)
    page.click("#seal")
    expect(page.locator("#run-1 .latest")).to_contain_text("Bend 1")
    expect(page.locator("#run-1 tfoot")).to_contain_text("Split")
    idle(page)
    expect(page.locator("#panel")).to_contain_text("Run 1 is over")
    assert page.locator("#run-1 .pipped").count() == 3


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1366, 768), PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, host, size, scheme):
    ice = Ice(shipped_course("larch-hollow"), (LONG_NAME, *"BCDEFGH"))
    others = ["3S 1T 3S 3S 3S"] + ["3S 3S 3S 3S 3S"] * 6
    ice.race("3 6 1 5 3", "3T 3S 3S 5S 3S; bob 2 3S 3S 3S 3S 3S", *others)
    table = f"/tables/{host.create(ice)}"
    page = open_page(table, size=size, color_scheme=scheme)
    idle(page)
    assert_accessible(page)
    click(page, "#open-sheet", "#push-cut-4")
    assert_accessible(page)
    page.goto(f"{table}/replay")
    idle(page)
    click(page, "#turn-on", "#turn-on", "#turn-on")
    assert_accessible(page)
    for path in ("/games/bobsleigh/rules", "/games/bobsleigh/setup", f"{table}/sheet"):
        page.goto(path)
        assert_accessible(page)
