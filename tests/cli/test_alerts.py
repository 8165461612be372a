from functools import partial

import httpx2 as httpx
import pytest

from pacenote.cli import main
from tests.alerting import PASSWORD, chat_server, mail_server, secret_in, settings_text
from tests.distance import bearer, seated
from tests.hosts import bob_match, eventually, open_host, served


@pytest.fixture
def inbox():
    with mail_server() as inbox:
        yield inbox


@pytest.fixture
def chat():
    with chat_server() as chat:
        yield chat


@pytest.fixture
def file(tmp_path, inbox, chat):
    (tmp_path / "alerts.toml").write_text(settings_text(inbox, chat))
    return tmp_path / "alerts.toml"


@pytest.fixture
def run(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main([*map(str, words)])
        said = "".join(capsys.readouterr())
        assert PASSWORD not in said
        return ended.value.code, said

    return run


def test_check_lists_the_channels_and_sends_nothing(run, file, inbox, chat, monkeypatch):
    monkeypatch.setenv("PACENOTE_ALERTS", str(file))
    code, said = run("alerts", "check")
    assert (code, inbox.tries, chat.posts) == (0, 0, [])
    assert "Email: set up\nChannel 'The club': JSON\n" in said


def test_a_test_message_goes_where_it_is_told(run, file, inbox, chat):
    code, said = run("alerts", "test", file, "--to", "me@example.org", "--channel", "The club")
    assert (code, said) == (0, "Sent to me@example.org.\nSent to The club.\n")
    assert [message.to for message in inbox.take()] == [["me@example.org"]]
    assert [post.title for post in chat.posts] == ["A test from Pacenote"]


def test_a_wrong_password_or_a_refusal_is_explained(run, file, chat):
    file.write_text(file.read_text().replace("club:", "club:not-"))
    chat.status = 404
    code, said = run("alerts", "test", file, "--to", "me@example.org", "--channel", "The club")
    assert code == 1
    assert "Authentication credentials invalid" in said
    assert "404" in said


def test_bad_input_exits_with_2(run, file, inbox):
    for words, says in [
        (("alerts", "test", file), "Give --to"),
        (("alerts", "test", file, "--channel", "the clubs"), "Write 'The club'"),
        (("alerts", "test", file, "--to", "me"), "not one email address"),
        (("serve", "--port", 0, "--alerts", inbox.url), "a file, not a URL"),
        (("serve", "--port", 0, "--alerts", file.with_name("none")), "no such file"),
    ]:
        code, said = run(*words)
        assert code == 2
        assert says in said


@pytest.mark.slow
def test_a_real_server_warns_of_local_links_and_sends_what_a_restart_left_owing(
    tmp_path, file, inbox
):
    host = open_host(db := tmp_path / "served.db")
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    host.close()
    post = partial(httpx.post, trust_env=False)  # The mail server's SSL_CERT_FILE is empty.
    with served("--db", db, "--alerts", file) as (server, address):
        said = "".join(iter(server.stdout.readline, "Press Ctrl-C to stop.\n"))
        assert "links in alerts work only on this computer" in said
        assert PASSWORD not in said
        ann = {"seat": 0, "address": "ann@example.org"}
        url = f"{address}/tables/{table.id}/alerts/mail"
        post(url, json=ann, headers=bearer(table.seats[0])).raise_for_status()
        eventually(lambda: inbox.messages)
    with served("--db", db) as (_, address):
        secret = {"secret": secret_in(*inbox.take())}
        post(f"{address}/alerts/confirm", json=secret).raise_for_status()
    public = "https://races.example.org"
    with served("--db", db, "--public-url", public, env={"PACENOTE_ALERTS": str(file)}):
        eventually(lambda: inbox.messages)
    (alert,) = inbox.take()
    assert f"{public}/tables/{table.id}" in alert.body
