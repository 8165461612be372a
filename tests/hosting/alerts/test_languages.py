"""Each address and channel hears in its own language, which is looked up as a message is sent."""

import re

import pytest
from fastapi.testclient import TestClient

from pacenote.core.language import speaking
from pacenote.hosting import controls
from pacenote.hosting.alerts import letters
from pacenote.hosting.alerts.news import News, Told
from pacenote.store.alerts import AboutRound, Message, Subscription
from pacenote.web.app import create_app
from tests.alerting import SITE, secret_in
from tests.distance import THE_HOST, bearer, seated
from tests.hosts import bob_match
from tests.languages import french, plain_words, pseudo
from tests.league import ok, refusal


@pytest.fixture
def table(host):
    table = seated(host, bob_match(["Al", "Bo"]), "correspondence")
    table.alerts = f"/tables/{table.id}/alerts"
    return table


@pytest.fixture
def browser(host, alerting):
    app = create_app(host, sender=alerting.sender)
    return lambda link, language="en": TestClient(
        app, base_url="http://127.0.0.1:8000", headers=bearer(link) | {"accept-language": language}
    )


def test_two_seats_hear_in_two_languages_and_either_can_change(host, alerting, table, browser):
    al, bo, secrets = browser(table.seats[0], "fr-FR"), browser(table.seats[1]), {}
    ok(al.post(f"{table.alerts}/mail", json={"seat": 0, "address": "al@example.org"}))
    ok(bo.post(f"{table.alerts}/mail", json={"seat": 1, "address": "bo@example.org"}))
    for message in alerting.mail():
        secrets[message.subject.split()[0]] = secret = secret_in(message)
        ok(bo.post("/alerts/confirm", json={"secret": secret}))

    def heard():
        return {each.to[0][:2]: re.split(r"\s?:", each.subject)[0] for each in alerting.mail()}

    assert heard() == {"al": "À vous de jouer", "bo": "Your turn"}
    change = f"{table.alerts}/language"
    assert "no language" in refusal(bo.post(change, json={"seat": 1, "language": "../xx"}))
    stranger = browser(table.seats[0]).post(change, json={"seat": 0, "language": "en"})
    assert "not asked for in this browser" in refusal(stranger)
    ok(bo.post(change, json={"seat": 1, "language": "fr"}))
    ok(
        browser("-").post(
            "/alerts/language", json={"secret": secrets["Confirmez"], "language": "en"}
        )
    )
    with host.table(table.id) as racing:
        controls.close(racing, THE_HOST)
    assert heard() == {"al": "The host has closed the table", "bo": "L’hôte a fermé la table"}


def test_typing_anothers_address_does_not_change_its_language(host, alerting, table, browser):
    al, bo = browser(table.seats[0], "fr"), browser(table.seats[1], "fr")
    ok(al.post(f"{table.alerts}/mail", json={"seat": 0, "address": "al@example.org"}))
    (asking,) = alerting.mail()
    ok(al.post("/alerts/confirm", json={"secret": secret_in(asking)}))
    ok(bo.post(f"{table.alerts}/mail", json={"seat": 1, "address": "al@example.org"}))
    ok(bo.post(f"{table.alerts}/language", json={"seat": 1, "language": "en"}))
    alerts = host.store.alerts
    held = alerts.of_table(table.id)
    assert [alerts.address(held[seat].secret).language for seat in (0, 1)] == ["fr", "en"]


def test_a_channel_has_its_hosts_language_through_a_rematch(host, alerting, table, browser):
    ok(browser(table.host, "fr").post(f"{table.alerts}/channel", json={"channel": "The club"}))
    alerting.mail()
    assert "Al et Bo" in alerting.chat.posts.pop().message
    with host.table(table.id) as racing:
        controls.close(racing, THE_HOST)
        host.rematch(racing, THE_HOST)
    change, english = f"{table.alerts}/channel/language", {"language": "en"}
    refusal(browser(table.seats[0]).post(change, json=english), 403)
    alerting.mail()
    assert any("Une revanche" in post.message for post in alerting.chat.posts)
    ok(browser(table.host).post(change, json=english))
    assert [each.language for each in alerting.alerts.of_table(table.id).values()] == ["en"]


def test_a_rounds_date_is_local():
    about = AboutRound("Monte", "Le Club", 1_800_000_000, "Europe/Paris")
    with french():
        letter = letters.message(SITE, Message("m", "s", "opens", "r", 0), about, "mail")
    assert "vendredi 15 janvier à 09:00" in letter.body


def test_no_letter_has_a_word_that_is_not_translated(host, table):
    every = {"missed": [0], "reminded": [0], "to_move": [0, 1]}
    every |= dict.fromkeys(("rematch", "started", "over", "deserted"), True)
    about = AboutRound("R", "C", 1_800_000_000, "Europe/Paris")
    with speaking(pseudo()), host.table(table.id) as racing:
        to = Subscription(table.id, 0, "Europe/Paris", "", sends_link=True)
        written = [letters.confirmation(SITE, "s")]
        for true in every, *({key: value} for key, value in every.items() if key != "reminded"):
            news = News(Told(), len(racing.match.steps), **true)
            written += [letters.alert(SITE, racing, to, news, by) for by in ("mail", "push", None)]
        for occasion in "opens", "closes", "final":
            written.append(
                letters.message(SITE, Message("m", "s", occasion, "r", 0), about, "mail")
            )
        french_names = pseudo().locale.days, pseudo().locale.months
        known = [name for names in french_names for name in names["format"]["wide"].values()]
        known += "Paris", racing.match.game.title, racing.match.course.name
    text = " ".join(f"{each.subject} {each.body}" for each in written)
    assert plain_words(re.sub(r"https://\S+", "", text), known) == []
