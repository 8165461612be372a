"""A real mail server and a stand-in for a chat service, both on loopback."""

import asyncio
import json
import os
import re
import time
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from aiosmtpd.smtp import SMTP, AuthResult

from pacenote.hosting.alerts import signing_up
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.hosting.alerts.settings import parse_settings
from pacenote.kit.web.access import Access

SITE = "https://races.example.org"
PASSWORD = "hunter2-secret"
WAIT = 120


class Inbox:
    def __init__(self):
        self.messages, self.refusing, self.tries = [], False, 0
        self.let_in = Event()
        self.let_in.set()

    async def handle_DATA(self, server, session, envelope):
        self.tries += 1
        await asyncio.to_thread(self.let_in.wait)
        if self.refusing:
            return f"451 No room for {envelope.rcpt_tos[0]} just now"
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.messages.append(
            SimpleNamespace(
                to=envelope.rcpt_tos,
                subject=str(message["subject"]),
                body=message.get_content().replace("\r\n", "\n"),
                headers=message,
            )
        )
        return "250 OK"

    def take(self):
        taken, self.messages = self.messages, []
        return taken


def _log_in(server, session, envelope, mechanism, given):
    return AuthResult(success=given.password == PASSWORD.encode(), handled=False)


@contextmanager
def mail_server():
    inbox, loop = Inbox(), asyncio.new_event_loop()

    def session():
        return SMTP(
            inbox, hostname="localhost", authenticator=_log_in, auth_require_tls=False, loop=loop
        )

    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    starting = loop.create_server(session, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    port = server.sockets[0].getsockname()[1]
    inbox.url = f"mailto://club:{PASSWORD}@127.0.0.1:{port}?from=pacenote@example.org"
    try:
        with pytest.MonkeyPatch.context() as patch:
            # Apprise would read all the system's certificates for each unencrypted message.
            patch.setenv("SSL_CERT_FILE", os.devnull)
            yield inbox
    finally:
        inbox.let_in.set()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        loop.close()


@contextmanager
def chat_server():
    chat = SimpleNamespace(posts=[], status=200)

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            post = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if chat.status == 200:
                chat.posts.append(SimpleNamespace(path=self.path, **post))
            self.send_response(chat.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        chat.url = f"json://127.0.0.1:{server.server_port}/hook/{PASSWORD}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield chat
        finally:
            server.shutdown()


def settings_text(inbox, chat, wait=WAIT):
    return f'mail = "{inbox.url}"\nwait_seconds = {wait}\n[channels]\n"The club" = "{chat.url}"\n'


def link_in(message, page):
    return re.search(rf"\S+/{page}#\S+", message.body)[0]


def secret_in(message, page="alerts/confirm"):
    return re.split("[#.]", link_in(message, page))[-1]


class Office:
    """A sender that goes round when it is told to, by a clock that the test puts forward."""

    def __init__(self, host, inbox, chat):
        self.host, self.inbox, self.chat, self.ahead = host, inbox, chat, 0
        self.alerts = host.store.alerts
        self.settings = parse_settings(settings_text(inbox, chat).encode())
        self.sender = self.sender_of(host)

    def sender_of(self, host):
        return AlertSender(host, self.settings, SITE, lambda: time.time() + self.ahead)

    def mail(self, after=0):
        self.ahead += after
        self.sender.go_round()
        return self.inbox.take()

    def headlines(self, after=0):
        return [message.subject.partition(":")[0] for message in self.mail(after)]

    def ask(self, table_id, seat=0, address="ann@example.org", browser="ann", **more):
        with self.host.table(table_id) as table:
            access = Access(seats=(seat,))
            signing_up.by_mail(
                self.alerts, table, access, seat, address=address, browser=browser, **more
            )

    def sign_up(self, table_id, *who, **more):
        self.ask(table_id, *who, **more)
        (confirmation,) = self.mail()
        signing_up.confirm(self.alerts, secret_in(confirmation), "phone")

    def tie(self, table_id, name="The club", zone="UTC"):
        with self.host.table(table_id) as table:
            channels = self.settings.channels
            signing_up.by_chat(self.alerts, table, Access(host=True), name, channels, zone)


@contextmanager
def open_office(host):
    with mail_server() as inbox, chat_server() as chat:
        yield Office(host, inbox, chat)
