"""Sound, as far as it can be tried with no loudspeaker."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.by_post import shipped_match
from tests.distance import move, seated
from tests.hosts import settle

# It notes each voice that is started: noise, or an oscillator's wave.
LISTENING = """
    window.heard = [];
    for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const start = kind.prototype.start;
        kind.prototype.start = function (...when) {
            heard.push(this.type ?? "noise");
            start.apply(this, when);
        };
    }
"""
RENDERED = """async (sound) => {
    const tape = new OfflineAudioContext(1, 44100, 44100);
    Object.defineProperties(tape, { state: { value: "running" }, resume: { value: () => {} } });
    window.AudioContext = function () { return tape; };
    localStorage.setItem("pacenote.sound", "yes");
    const { play } = await import(`/static/sound.js?${sound}`);
    play(sound);
    const samples = (await tape.startRendering()).getChannelData(0).map(Math.abs);
    return [samples.reduce((a, b) => Math.max(a, b)), samples.at(-1)];
}"""


@pytest.fixture
def duel(host, open_page):
    made = seated(host, shipped_match("county-fair", ("Ann", "Bo")))
    settle(host, made.id)
    with host.table(made.id) as table:
        [first] = table.awaited()
    page = open_page(f"/tables/{made.id}/join#{made.seats[1 - first]}", PHONE)
    idle(page)
    page.add_init_script(LISTENING)
    return made.id, first, page


def test_one_switch_is_remembered_and_brings_the_dice_and_the_turn(host, duel):
    table_id, rival, page = duel
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    click(page, "#sound")
    assert_accessible(page)
    page.reload()
    idle(page)
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    click(page, "#zoom-in")
    page.evaluate(
        """async () => {
            const { play } = await import("/static/sound.js");
            while ((play("horn"), !heard.length)) await new Promise((go) => setTimeout(go, 20));
        }"""
    )
    while True:
        settle(host, table_id)
        with host.table(table_id) as table:
            if table.awaited() != [rival]:
                break
            rules = table.match.rules
            text = rules.write_move(rules.choices(table.match.view(rival))[0])
        move(host, table_id, rival, text)
    page.wait_for_function("() => heard.includes('noise') && heard.includes('sine')")

    click(page, "#sound")
    silent = "async () => (heard = [], (await import('/static/sound.js')).play('spin'), heard)"
    assert page.evaluate(silent) == []


def test_every_sound_is_audible_unclipped_and_over_within_a_second(duel):
    for sound in "dice", "gear", "spin", "horn", "turn":
        loudest, last = duel[2].evaluate(RENDERED, sound)
        assert (0.04 < loudest < 1, last) == (True, 0), (sound, loudest)
