"""Debian's Firefox and WebKit, which Playwright cannot drive.

Each speaks a standard by itself, WebDriver BiDi or WebDriver, so no driver has to be fetched.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from itertools import count

import httpx2
from websockets.sync.client import connect

PATIENCE = 120
"""In seconds. Only a test that is failing waits so long."""

FIREFOX_SETTINGS = {
    "ui.prefersReducedMotion": 1,
    # Or a page that has not been painted yet would hear no input.
    "dom.input_events.security.minNumTicks": 0,
    "dom.input_events.security.minTimeElapsedInMS": 0,
    "browser.preonboarding.enabled": False,
    "termsofuse.bypassNotification": True,
    # With no names it can reach only our server, whose address is a number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "app.normandy.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Refused(Exception):
    """The browser could not do as it was asked, perhaps because the page was being replaced."""


def eventually(attempt, what):
    """Return the first true value of `attempt`."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except (Refused, httpx2.ConnectError) as error:
            last = error
        time.sleep(0.03)
    raise AssertionError(f"Waited in vain for {what}. The last answer was {last!r}.")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is missing. `python run.py test --all` installs it, or says how."
    return found


@contextmanager
def running(folder, *command, **variables):
    """A program with `folder` for its home. It is ended with all that it starts."""
    plain = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    with (folder / "output").open("ab") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=plain | variables, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Firefox:
    def __init__(self, connection):
        self._connection, self._numbers = connection, count()
        self._ask("session.new", capabilities={})

    @classmethod
    @contextmanager
    def started(cls, folder):
        lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items()]
        (folder / "user.js").write_text("".join(lines))
        flags = "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"
        with running(
            folder, program("firefox-esr", "firefox"), *flags, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"
        ):
            note = folder / "WebDriverBiDiServer.json"
            where = json.loads(eventually(lambda: note.exists() and note.read_text(), "Firefox"))
            address = f"ws://127.0.0.1:{where['ws_port']}/session"
            settings = {"max_size": None, "ping_interval": None, "open_timeout": PATIENCE}
            with connect(address, proxy=None, **settings) as connection:
                yield cls(connection)

    def _ask(self, method, **params):
        command = {"id": next(self._numbers), "method": method, "params": params}
        self._connection.send(json.dumps(command))
        answer = {}
        while answer.get("id") != command["id"]:  # An answer may come after its test gave up.
            answer = json.loads(self._connection.recv(PATIENCE))
        if "error" in answer:
            raise Refused(answer["message"])
        return answer["result"]

    @contextmanager
    def window(self, width, height):
        """With cookies of its own."""
        person = self._ask("browser.createUserContext")
        self._tab = {
            "context": self._ask("browsingContext.create", type="tab", **person)["context"]
        }
        size = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", viewport=size, **self._tab)
        try:
            yield
        finally:
            self._ask("browsingContext.close", **self._tab)
            self._ask("browser.removeUserContext", **person)

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="interactive", **self._tab)

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=True
        )
        if answer["type"] == "exception":
            raise Refused(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def perform(self, source):
        self._ask("input.performActions", actions=[source], **self._tab)

    def printed(self, width, height):
        """As a PDF, on paper of this size in millimetres."""
        paper = {"width": width / 10, "height": height / 10}
        return b64decode(self._ask("browsingContext.print", page=paper, **self._tab)["data"])


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, "/session"

    @classmethod
    @contextmanager
    def started(cls, folder):
        settings = folder / ".config/gtk-3.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\n")  # It means reduced motion.
        # Or the toolbar would keep the window wider than a phone.
        settings.with_name("gtk.css").write_text("button, entry { min-width: 0; padding: 0 }")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        screen = program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"
        driver = program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"
        no_desktop = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        address = f"http://127.0.0.1:{port}"
        with (
            running(folder, *screen, *driver, **no_desktop),
            httpx2.Client(base_url=address, timeout=PATIENCE, trust_env=False) as client,
        ):
            eventually(lambda: client.get("/status").is_success, "WebKit")
            yield cls(client)

    def _ask(self, path, **body):
        answer = self._client.post(self._session + path, json=body)
        if not answer.is_success:
            raise Refused(answer.text)
        return answer.json()["value"]

    @contextmanager
    def window(self, width, height):
        """With cookies of its own."""
        self._session += "/" + self._ask("", capabilities={})["sessionId"]
        try:
            self._ask("/window/rect", width=width, height=height)
            yield
        finally:
            self._client.delete(self._session)
            self._session = "/session"

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self._ask("/actions", actions=[source])
