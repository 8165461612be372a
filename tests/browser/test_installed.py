"""On a phone: installing, Web Push as far as it goes with no real service, and staying awake."""

import json

import pytest
from playwright.sync_api import expect

from pacenote.hosting import controls
from tests.browser.driving import assert_accessible
from tests.distance import THE_HOST, seated
from tests.hosts import bob_match, eventually
from tests.pushing import open_push_office

PHONE = 390, 780

# A real subscription would call the browser's maker.
SUBSCRIBING = """(({ endpoint, ...keys }) => {
  const held = () => ({
    options: { applicationServerKey: Uint8Array.from(atob(localStorage.key64), code).buffer },
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => (window.renewed = true),
  });
  const code = (letter) => letter.charCodeAt(0);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key64 = btoa(String.fromCharCode(...applicationServerKey));
    return held();
  };
  PushManager.prototype.getSubscription = async () => (localStorage.key64 ? held() : null);
})"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.getRegistration("/static/");
  return (await worker.getNotifications()).map(({ title, tag }) => [title, tag]);
}"""
# A headless browser has no screen to keep on.
WAKE_LOCKS = """
window.locks = [];
window.held = () => locks.filter((each) => !each.released).length;
navigator.wakeLock.request = async () => {
  locks.push({ released: false, async release() { this.released = true } });
  return locks.at(-1);
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) for (const each of locks) each.released = true;
  document.dispatchEvent(new Event("visibilitychange"));
};
document.addEventListener("bulletin", () => setTimeout(() => (window.heard = true)));
"""


@pytest.fixture
def office(host, tmp_path):
    with open_push_office(host, tmp_path) as office:
        yield office


@pytest.fixture
def sender(office):
    return office.sender


def at_seat(open_page, table, script, page="", **settings):
    phone = open_page("/alerts/stop", PHONE, **settings)
    phone.request.post(f"/tables/{table.id}/join", data={"secret": table.seats[0]})
    phone.add_init_script(script)
    phone.goto(f"/tables/{table.id}{page}")
    return phone


def test_a_phone_subscribes_and_its_worker_shows_what_is_pushed(host, office, open_page, address):
    table, device = seated(host, bob_match(["Ann", "Bo"]), "correspondence"), office.device()
    script = f"{SUBSCRIBING}({json.dumps(device.subscription)})"
    phone = at_seat(open_page, table, script, "/seats", permissions=["notifications"])
    tools, workers = phone.context.new_cdp_session(phone), []
    assert tools.send("Page.getAppManifest")["errors"] == []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    subscribe = phone.get_by_role("button", name="Alert this device")
    subscribe.click()
    expect(phone.get_by_text("Alerts come to this device.")).to_be_focused()
    expect(subscribe).to_be_hidden()
    assert_accessible(phone)

    eventually(lambda: office.service.posts)
    (alert,) = device.take()
    given = phone.evaluate("localStorage.key64").translate(str.maketrans("+/", "-_", "="))
    assert given == alert.key
    to = {"origin": address, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", to | {"data": alert.text})
    eventually(lambda: phone.evaluate(SHOWN) == [[alert.title, f"/tables/{table.id}"]])

    with phone.expect_response("**/alerts/language"):
        phone.get_by_label("Language of the alerts").select_option("fr")
    assert office.alerts.address(office.alerts.of_table(table.id)[0].secret).language == "fr"

    phone.evaluate("delete localStorage.key64")  # The browser has lost its subscription.
    phone.reload()
    expect(subscribe).to_be_visible()
    assert phone.evaluate("navigator.serviceWorker.controller") is None
    phone.get_by_role("button", name="Stop these alerts").click()
    expect(phone.get_by_label("Email me when it is my turn")).to_be_visible()


def test_a_driver_subscribes_afresh_if_the_server_has_a_new_key(office, open_page):
    phone = open_page("/driver", PHONE, permissions=["notifications"])
    phone.request.post("/driver", form={"name": "Ann"})
    phone.add_init_script(f"{SUBSCRIBING}({json.dumps(office.device().subscription)})")
    phone.evaluate("localStorage.key64 = btoa('an older key')")
    phone.reload()
    phone.get_by_role("button", name="Alert this device").click()
    expect(phone.get_by_text("Alerts come to this device.")).to_be_visible()
    assert phone.evaluate("window.renewed")
    assert_accessible(phone)


def test_an_iphone_is_told_to_install_and_its_app_takes_a_pasted_link(host, open_page, address):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    safari = at_seat(open_page, table, "delete window.PushManager", "/seats")
    expect(safari.locator("#alerts")).to_contain_text("Add to Home Screen")
    expect(safari.get_by_role("button", name="Alert this device")).to_be_hidden()

    app = open_page("/", PHONE, operator=False)
    expect(app.locator("#open-link")).to_be_hidden()
    app.add_init_script("navigator.standalone = true")
    app.reload()
    assert_accessible(app)
    field = app.get_by_label("Paste an invitation")
    field.fill(f"{address}.invalid/driver/join#secret")
    field.press("Enter")
    expect(app.locator("#open-link-problem")).to_contain_text("not a link to this server")
    field.fill(f"Your seat: {address}/tables/{table.id}/join#{table.seats[0]}.")
    field.press("Enter")
    expect(app.locator("#connection")).to_have_attribute("data-seats", "0")


def test_a_live_race_keeps_the_screen_awake_until_it_ends(host, open_page):
    table = seated(host, bob_match(["Ann", "Bo"]))
    phone = at_seat(open_page, table, WAKE_LOCKS)
    eventually(lambda: phone.evaluate("held()") == 1)
    phone.evaluate("hide(true)")
    phone.evaluate("hide(false)")
    eventually(lambda: phone.evaluate("[locks.length, held()]") == [2, 1])
    with host.table(table.id) as racing:
        controls.close(racing, THE_HOST)
    eventually(lambda: phone.evaluate("held()") == 0)


def test_a_correspondence_table_lets_the_screen_sleep(host, open_page):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    phone = at_seat(open_page, table, WAKE_LOCKS)
    eventually(lambda: phone.evaluate("window.heard"))
    assert phone.evaluate("locks") == []
