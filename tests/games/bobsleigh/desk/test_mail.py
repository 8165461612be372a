from email.message import EmailMessage

import pytest

from pacenote.games.bobsleigh.desk.adjudication import take_orders
from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    LONG,
    PLAIN,
    SHORT,
    TAKES,
    competition,
    faults,
    read,
    receipt,
    stored,
    understood,
    workbook,
)

BODY = f"Hello,\n\nZoë: {LONG}\n\nZoë\n\n> Zoë: {PLAIN}\n"
HTML = (
    f"<style>p {{ margin: 3T }}</style><p>Hello,</p><div><b>Zo&euml;:</b>&nbsp;push\n2<br>"
    f"{'<br>'.join(TAKES)}</div><blockquote><div>Zoë: {PLAIN}</div></blockquote>"
)
HEADS = ["player", "push", *CORNERS]


def email(body=BODY, day=2, **settings):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <zoe@example.org>", "Run 1"
    message["Date"] = f"{day} Mar 2026 10:30:00 +0000"
    message.set_content(body, **settings)
    return message


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1", "iso-8859-2"])
@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize(("body", "subtype"), [(BODY, "plain"), (HTML, "html")])
def test_every_encoding_of_a_message(body, subtype, cte, charset):
    data = bytes(email(body, subtype=subtype, cte=cte, charset=charset))
    assert understood(data, "a.eml") == {"Zoë": SHORT}
    assert "1 quoted line was passed over" in receipt(data.replace(b"\n", b"\r\n"), "pasted")


def test_a_message_in_two_forms_is_read_once():
    for plain in (BODY, "This needs a mail program that shows HTML."):
        message = email(plain)
        message.add_alternative(HTML, subtype="html")
        assert receipt(bytes(message)).count(f"Zoë: {LONG}") == 1
        assert "replace" not in receipt(bytes(message))


def test_flowed_text_may_break_inside_a_word():
    body = f"Zoë: {LONG}\n".replace("2 5 tight", "2 5 ti \nght")
    message = email(body, params={"format": "flowed", "delsp": "yes"})
    assert understood(bytes(message)) == {"Zoë": SHORT}


def test_attachments_are_read_or_else_named():
    message = email()
    message.add_attachment(f"Ann: {PLAIN}", filename="ann.txt")
    sheet = workbook([HEADS, ["Bo", 2, *TAKES]])
    message.add_attachment(sheet, "application", "octet-stream", filename="bo.xlsx")
    message.add_attachment(email(f"Bo/2: {PLAIN}"))
    message.add_attachment(b"\x89PNG\0", "image", "png", filename="cat.png")
    assert understood(bytes(message)) == {"Ann": PLAIN, "Bo": SHORT, "Bo/2": PLAIN, "Zoë": SHORT}
    assert "The attachment 'cat.png' was not read." in receipt(bytes(message))


def test_a_table_in_an_html_message_is_a_sheet():
    rows = ("".join(f"<td><p>{c}</p></td>" for c in row) for row in (HEADS, ["Bo", 2, *TAKES]))
    html = f"<p>Hi</p><table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
    assert understood(bytes(email(html, subtype="html"))) == {"Bo": SHORT}


def test_a_fault_has_the_line_of_the_file_or_of_the_decoded_message():
    body = BODY.replace("2 safe", "7 safe")
    data = bytes(email(body, cte="8bit"))
    line = 1 + next(n for n, text in enumerate(data.splitlines()) if b"7 safe" in text)
    assert faults(data, "a.eml")[0].startswith(f"a.eml, line {line} (Zoë)")
    coded = bytes(email(body, cte="base64"))
    assert faults(coded, "a.eml")[0].startswith("a.eml, the message, line 3 (Zoë)")


def test_orders_among_the_headers_are_not_lost():
    data = f"From: ann@example.org\nAnn: {PLAIN}\n\nBo: {PLAIN}\n"
    assert understood(data, "a.eml") == {"Ann": PLAIN, "Bo": PLAIN}
    assert "the header 'Ann' looks like orders" in faults(f"MIME-Version: 1.0\n{data}")[0]


def test_the_later_email_counts_whichever_is_named_first():
    match = competition()
    emails = {"a.eml": email(day=9), "b.eml": email(f"Zoë: {PLAIN}", day=8)}
    take_orders(match, [read(match, bytes(data), name) for name, data in emails.items()])
    assert stored(match) == {"Zoë": SHORT}
