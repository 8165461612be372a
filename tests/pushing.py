"""A push service on loopback, and devices that decrypt what it is sent, as RFC 8291 says."""

import json
import os
import re
import ssl
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization as codec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pacenote.hosting.alerts.settings import parse_settings
from tests.alerting import open_office, settings_text


def _encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _signed(authorization):
    """Check a VAPID header's signature, and return its key and its claims."""
    head, claims, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+)\.(.+), k=(.+)", authorization
    ).groups()
    raw = _decoded(signature)
    der = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    _point(_decoded(key)).verify(der, f"{head}.{claims}".encode(), ec.ECDSA(SHA256()))
    return key, json.loads(_decoded(claims))


class Device:
    def __init__(self, service):
        self._service, self._path = service, f"/send/{_encoded(os.urandom(12))}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = codec.Encoding.X962, codec.PublicFormat.UncompressedPoint
        self._public = self._key.public_key().public_bytes(*form)
        self.subscription = {
            "endpoint": f"https://{service.host}{self._path}",
            "p256dh": _encoded(self._public),
            "auth": _encoded(self._auth),
        }

    def take(self):
        mine = [post for post in self._service.posts if post.path == self._path]
        for post in mine:
            self._service.posts.remove(post)
        return [self._opened(post) for post in mine]

    def _opened(self, post):
        key, claims = _signed(post.headers["authorization"])
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert post.headers["content-encoding"] == "aes128gcm"
        assert int(post.headers["ttl"]) > 0
        assert len(post.body) <= 4096
        salt, theirs, sealed = post.body[:16], post.body[21:86], post.body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        info = b"WebPush: info\0" + self._public + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        content = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        text = AESGCM(content).decrypt(nonce, sealed, None).removesuffix(b"\2").decode()
        return SimpleNamespace(**json.loads(text), text=text, key=key, claims=claims)


def _certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=push"), timedelta(days=1)
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    made = made.add_extension(loopback, critical=False).sign(key, SHA256())
    private = key.private_bytes(codec.Encoding.PEM, codec.PrivateFormat.PKCS8, codec.NoEncryption())
    path.write_bytes(made.public_bytes(codec.Encoding.PEM) + private)
    return str(path)


@contextmanager
def push_service(folder):
    service = SimpleNamespace(posts=[], status=201, asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            service.asked.append(self.path)
            if service.status == 201:
                service.posts.append(
                    SimpleNamespace(path=self.path, headers=self.headers, body=body)
                )
            self.send_response(service.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate := _certificate(folder / "push.pem"))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("REQUESTS_CA_BUNDLE", certificate)
        patch.setenv("no_proxy", "127.0.0.1")
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        service.host = f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield service
        finally:
            server.shutdown()


@contextmanager
def open_push_office(host, folder):
    """Give an office that has the `service` too, and makes a `device()` of it."""
    with open_office(host) as office, push_service(folder) as service:
        push = f'[push]\ncontact = "club@example.org"\nservices = ["{service.host}"]\n'
        office.settings = parse_settings((settings_text(office.inbox, office.chat) + push).encode())
        office.sender, office.service = office.sender_of(host), service
        office.device = lambda: Device(service)
        yield office
