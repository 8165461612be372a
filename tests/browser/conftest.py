import os
import shutil
import socket
from threading import Thread

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from pacenote.core import dice
from pacenote.web.app import create_app
from tests.languages import pseudo_for_french

expect.set_options(timeout=60_000)

# Chromium's own toolbar is a web page, which costs seconds for every window. This switch replaces
# Playwright's, so the later lines repeat those of its features that would disturb a test.
DISABLED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,LensOverlay,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
ARGUMENTS = ["--disable-gpu", f"--disable-features={DISABLED}"]

# The page's pauses for reading go by this clock.
FAST_CLOCK = (
    "{ const now = performance.now.bind(performance); performance.now = () => now() * 1e6 }"
)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("PACENOTE_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture
def pseudo(monkeypatch):
    """A browser that asks for French is given the pseudo-language."""
    with pseudo_for_french(monkeypatch):
        yield


@pytest.fixture
def sender():
    return None


@pytest.fixture
def address(host, sender, monkeypatch):
    """A server in this process, so that a test can set up its tables and fix their dice."""
    monkeypatch.setattr(dice, "fresh_seed", lambda: "fixed for the test")
    app = create_app(host, sender=sender)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def open_page(browser, address, host):
    """Fails the test on a script error, a blocked resource, or a request to any other host."""
    faults, contexts = [], []

    def watch_console(message):
        # A refusal from the server is logged too, and the tests look for its message instead.
        if message.type == "error" and not any(f"of {n} " in message.text for n in (400, 409)):
            faults.append(message.text)

    def open_page(path="/", size=(1366, 768), operator=True, **settings):
        context = browser.new_context(
            base_url=address,
            viewport={"width": size[0], "height": size[1]},
            **({"reduced_motion": "reduce"} | settings),
        )
        contexts.append(context)
        if operator:
            context.request.post("/operator", data={"secret": host.store.operator.link()})
        if "reduced_motion" not in settings:
            context.add_init_script(FAST_CLOCK)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", watch_console)
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
