"""Letters as mail programs shape them, and as players write them, for the second run."""

# ruff: noqa: E501, RUF001 (the letters are as they are written)

import json
import mailbox
import re
import time
from email.message import EmailMessage
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacenote.games.bobsleigh.desk import inbox
from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.bobsleigh.desk.papers import read_papers
from tests.games.bobsleigh.desk.desks import (
    CASES,
    CORNERS,
    LINES,
    LONG,
    PLAIN,
    SHORT,
    TAKES,
    competition,
    read,
    stored,
)

OLD = "P1 2S 3S 4S 3S 4S 2S 3S 4T"
ANN, BO = "Ann Price", "Bo Lee"
EXPECTED = json.loads((CASES / "mail" / "expected.json").read_bytes())


def second_run():
    match = competition([ANN, BO, "Cy Day"], crash="penalty")
    adjudicate(match, [read(match, f"{ANN}: {OLD}\n{ANN}/2: {PLAIN}\n{BO}: {PLAIN}")], lines=LINES)
    return match


def email(body, html=None, sender=f"{ANN} <ann@example.org>", day=4, subject="Re: Run 1", **more):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "gm@example.org", subject
    message["Date"] = f"{day} May 2026 10:00:00 +0000"
    message.set_content(body, **more)
    if html:
        message.add_alternative(html, subtype="html")
    return bytes(message)


def dropped(*files, match=None):
    match = match or second_run()
    inbox.receive(match, [read(match, data, f"{n}.eml") for n, data in enumerate(files)])
    return stored(match), read_papers(match.papers)


def straight_through(*files):
    orders, papers = dropped(*files)
    assert [query.doubts for query in papers.queue] == []
    assert papers.notes == []
    return orders


@pytest.mark.parametrize("name", EXPECTED)
def test_each_reference_letter_is_read_rightly_and_needs_no_question_or_may_have_one(name):
    case = EXPECTED[name]
    orders, papers = dropped((CASES / "mail" / name).read_bytes(), match=competition([ANN, BO]))
    if name == "reply-unknown-heading.txt" and papers.queue:
        assert (case["or_asks"], orders) == (True, {})
        return
    assert (orders, papers.queue) == (case["orders"], [])
    assert case.get("shows", "") in papers.replies[0].text
    assert bool(papers.notes) == (name in ("condition.txt", "second-bob.txt"))


HEADINGS = [
    "On Mon, 27 Apr 2026 at 09:12, The GM <gm@example.org> wrote:",
    "On Mon, 27 Apr 2026 at 09:12, The Game Master <\ngm@example.org> wrote:",
    "On Mon, Apr 27, 2026 at 9:12 AM The Game Master <gm@example.org>\nwrote:",
    "On 27/04/26 09:12, The GM wrote:",
    "On Monday, 27 April 2026, 09:12:00 BST, The\nGame Master of the Eiskanal\n<gm@example.org> wrote:",
    "The GM wrote:",
    "The GM <gm@example.org> writes:",
    "Quoting The GM <gm@example.org>:",
    "The GM wrote on 27/04/2026 09:12:",
    "2026-04-27 9:12 GMT+01:00 The GM <gm@example.org>:",
    "Am 27.04.2026 um 09:12 schrieb The GM:",
    "Am Mo., 27. Apr. 2026 um 09:12 Uhr schrieb The GM <\ngm@example.org>:",
    "Le lun. 27 avr. 2026 à 09:12, The GM <gm@example.org> a\nécrit\xa0:",
    "El lun, 27 abr 2026 a las 9:12, The GM (<gm@example.org>) escribió:",
    "Il giorno lun 27 apr 2026 alle ore 09:12 The GM ha scritto:",
    "Op ma 27 apr 2026 om 09:12 schreef The GM:",
    "Em seg., 27 de abr. de 2026 às 09:12, The GM escreveu:",
    "Den mån 27 apr. 2026 kl 09:12 skrev The GM:",
    "W dniu 27.04.2026 o 09:12, The GM pisze:",
    "27.4.2026 klo 9.12 The GM kirjoitti:",
    "пн, 27 апр. 2026 г. в 09:12, The GM <gm@example.org>:",
    "2026年4月27日(月) 9:12 The GM <gm@example.org>:",
    "The GM 于2026年4月27日周一 09:12写道：",
    "-----Original Message-----\nFrom: The GM [mailto:gm@example.org]\nSent: 27 April 2026\nTo: Ann",
    "-------- Original message --------\nFrom: The GM\nDate: 27/04/2026 09:12 (GMT+00:00)\nTo: Ann",
    "---- On Mon, 27 Apr 2026 09:12:00 +0100 The GM <gm@example.org> wrote ----",
    f"{'_' * 32}\nFrom: The GM <gm@example.org>\nSent: Monday, April 27, 2026 9:12 AM\nSubject: Run 1",
    "*From:* Ann Price <ann@example.org>\n*Sent:* 27 April 2026 09:12\n*To:* GM\n*Subject:* Run 1",
    "From: Ann Price <ann@example.org>\nDate: Monday, 27 April 2026 at 09:12\nTo: gm@example.org",
    "Von: The GM\nGesendet: Montag, 27. April 2026 09:12\nAn: Ann Price\nBetreff: Run 1",
    "De : The GM\nEnvoyé : lundi 27 avril 2026 09:12\nÀ : Ann Price\nObjet : Run 1",
    "-----Eredeti üzenet-----\nFeladó: GM <gm@example.org>\nKüldve: 2026. április 27.\nCímzett: Ann",
]
QUOTED = f"Orders received for run 1.\n{ANN}: {OLD}\n{ANN}/2: {PLAIN}"
MARKED = re.sub("(?m)^", "> ", QUOTED)


def as_html(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_reply_gives_its_own_orders_above_or_below_whatever_it_quotes(heading):
    own = f"Hello,\n\n{ANN}: {SHORT}\n\nAnn"
    quotation = f"{as_html(heading)}<blockquote>{as_html(QUOTED)}</blockquote>"
    for letter in (
        f"{own}\n\n{heading}\n\n{QUOTED}",
        email(f"{own}\n\n{heading}\n\n{QUOTED}"),
        email(f"{heading}\n{MARKED}\n\n{SHORT}"),
        email(f"{own}\n{heading}\n{MARKED}", as_html(own) + quotation, cte="quoted-printable"),
    ):
        assert straight_through(letter) == {ANN: SHORT}


@pytest.mark.parametrize("heading", [*HEADINGS, "Ar 27 Ebrill 2026, ysgrifennodd GM:", "* * *"])
def test_orders_below_an_unmarked_quotation_are_asked_about(heading):
    orders, papers = dropped(email(f"{heading}\n\n{ANN}: {OLD}\n\n{ANN}: {SHORT}"))
    assert (orders, len(papers.queue[0].guesses)) == ({}, 2)


def test_under_a_heading_that_is_not_recognised_even_another_bobs_orders_are_asked_about():
    letter = f"{ANN}: {SHORT}\n\nAr 27 Ebrill 2026, ysgrifennodd GM:\n{ANN}/2: {PLAIN}"
    assert dropped(letter)[0] == {}


def table(row, head=""):
    parts = [(n + 1, CORNERS[n], *TAKES[n].rsplit(" ", 1)) for n in range(8)]
    return "\n".join(["push 2", head, *(row.format(*each) for each in parts)])


WALL = OLD.replace("2S 3S", "2S 4T", 1)
READ = [
    (f"Evening! {SHORT}. Cheers, Ann", SHORT),
    (f"Hi John, here are my orders for run 2: {LONG}, thanks!", SHORT),
    (f"Great report, though that 6 at Horseshoe hurt.\nThis time I'll try:\n\n{SHORT}", SHORT),
    (f"After last time's disaster, I am going for broke: {SHORT}", SHORT),
    (f"Please ignore my last email and use these instead:\n{SHORT}", SHORT),
    (f"Ann - {SHORT} (15 points)", SHORT),
    (f"Ann Price\nRun 2\n{SHORT}", SHORT),
    (f"Name: Ann Price\nBob: 1\nRun: 2\nOrders: {SHORT}", SHORT),
    (f"Eiskanal, second run\n=====\n{SHORT}\n\nLet me know if this is wrong. Take care!", SHORT),
    (f"Hallo,\n\nhier sind meine Befehle:\n{SHORT}\n\nViele Grüße", SHORT),
    (f"{SHORT}\n\nLooking forward to the next run. Hope Bo crashes!\n\nSent from my iPhone", SHORT),
    (LONG.replace("push 2", "push -0.02"), SHORT),
    (LONG.replace("push 2", "Push: −0,02 s"), SHORT),
    (LONG.replace("push 2", "push +0.01"), SHORT.replace("P2", "E1")),
    (LONG.replace("push 2", "cut 0.01 for good"), SHORT.replace("P2", "P1!")),
    (table("{0}\t{2}\t{3}", "Corner\tNumber\tLine"), SHORT),
    (table("{0}  {2}  {3}"), SHORT),
    (
        table("| {0} | {1} | {2} | {3} |", "| # | Corner | Numbers | Line |\n|---|---|---|---|"),
        SHORT,
    ),
    (f"bob,push,{','.join(CORNERS)}\n1,2,{','.join(TAKES)}", SHORT),
    (table("{0},{2},{3}", "corner,number,line"), SHORT),
    (table("{1} | {2} | {3}"), SHORT),
    (table("{0}. {1}: cover {2}, {3} line (fingers crossed)"), SHORT),
    ("Same as last time please.", OLD),
    ("Hi John, same again. Thanks, Ann", OLD),
    ("Ann: no change", OLD),
    ("I'll stick with the same as last time, thanks.", OLD),
    ("Same as last time except for the Wall, which should be 4 tight.", WALL),
    ("Same as last time:\nWall: 4 tight", WALL),
    (f"Thanks for the run 1 report. Orders for run 2 below.\n\n{SHORT}", SHORT),
    (f"Sorry, change of plan. Scrap that, use this:\n{SHORT}", SHORT),
    (f"{SHORT}\n\nAnd for run 3, since I'll be on holiday:\n{PLAIN}", SHORT),
    ("Ann: same orders as run 1", OLD),
    ("same, but the Wall 4 tight", WALL),
    ("Same as last time,\nexcept 4T at the Wall.", WALL),
    ("As before but make corner 2 a 4 tight and no push", WALL[3:]),
    ("Same but push 2, and safe at the last corner", f"P2{OLD[2:-1]}S"),
]


@pytest.mark.parametrize(("body", "orders"), READ)
def test_what_players_write_goes_straight_through(body, orders):
    for letter in email(body), email(body, as_html(body).replace("\t", "&nbsp;")):
        assert straight_through(letter)[ANN] == orders


def test_same_is_no_nmr_for_any_bob_of_its_sender():
    match = second_run()
    dropped(email("Same as last time"), match=match)
    adjudicate(match, lines=LINES)
    assert [bob.descents[-1].nmr for bob in match.state.teams[0].bobs] == [False, False]


def test_a_numbered_table_in_html():
    rows = [("Corner", "Number", "Line"), *((n + 1, *TAKES[n].rsplit(" ", 1)) for n in range(8))]
    cells = ("".join(f"<td>\n<p>{cell}</p>\n</td>" for cell in row) for row in rows)
    html = f"<p>Push 2</p><table><tr>{'</tr><tr>'.join(cells)}</tr></table>"
    assert straight_through(email("See the table.", html)) == {ANN: SHORT}


@pytest.mark.parametrize(
    "body",
    [
        f"First bob: {SHORT}\nSecond bob: {PLAIN}",
        f"Bob 1\n{SHORT}\n\nBob 2\n{PLAIN}",
        f"{SHORT}\n\nAnd for my 2nd sled:\n{PLAIN}",
        f"Ann Price (bob 2): {PLAIN}\nAnn: {SHORT}",
        f"Ann:\n{SHORT}\nBob 2: same as last time",
    ],
)
def test_a_second_bob(body):
    assert straight_through(email(body)) == {ANN: SHORT, f"{ANN}/2": PLAIN}


@pytest.mark.parametrize(
    "body",
    [
        f"{SHORT}\nOn second thoughts\n{PLAIN}",
        f"{SHORT}\n\nAnn\n\nPS Actually make the Wall a 4",
        f"{SHORT}\n\nSorry, the Wall was meant to be a 4",
        f"{SHORT}\n\nScrap that, I'll think again.",
        f"{SHORT}\nSwap the last two.",
        f"Last time I sent:\n{SHORT}",
        f"If Bo has crashed: {SHORT}",
        f"Bo asked me to send his.\n\n{SHORT}",
        f"{SHORT}\n\nCheers,\nBo",
        f"{PLAIN}\n\nThese are for my second bob.",
        f"{SHORT}\n\nThat is for run 3.",
        f"Hal: {SHORT}",
        f"{SHORT}\n\nActually no, 5 on the last one.",
        f"{SHORT}\n\nNo, wait: I meant 6, not 5.",
        f"{SHORT}\n\nDon't use these yet.",
        f"{SHORT}\n\nLeave out the push.",
        f"> And your second bob?\n{PLAIN}",
        f"Last run's orders, for reference\n\n{OLD}",
        f"Thanks.\n\nAnn Price kirjoitti ma 27.4.:\n{ANN}: {OLD}",
        f"Run 1: {SHORT}",
        "Same as Bo",
        "Same, but faster",
        "Same, but the Finish Bend 3",
        "Same as last time. But tight everywhere.",
        LONG.replace("push 2", "push +2"),
        LONG.replace("push 2", "push 4.98"),
        f"Thanks!\n\n> {ANN}: {OLD}",
        "Lovely report.",
        f"Is this right?\n\nBegin forwarded message:\n\nFrom: GM <gm@example.org>\nDate: 1 May 2026\nTo: Ann\n\n{ANN}: {OLD}",
    ],
)
def test_what_is_doubtful_is_asked_about_and_not_stored(body):
    orders, papers = dropped(email(body))
    assert (orders, len(papers.queue)) == ({}, 1)


@pytest.mark.parametrize(
    "line",
    [
        "If Bo has crashed, take it steady.",
        "Should Cy be ahead of me after all of this nonsense on the ice,\ngo flat out.",
        "Please withdraw my other bob.",
        "Use these for run 3 as well.",
        "Same for run 3.",
        "When Bo goes out, ease off.",
        "Put any spare points on the Whip.",
    ],
)
def test_a_condition_or_an_instruction_becomes_a_note(line):
    orders, papers = dropped(email(f"{SHORT}\n\n{line}"))
    assert (orders, [note.text for note in papers.notes]) == (
        {ANN: SHORT},
        [" ".join(line.split())],
    )


def test_a_condition_that_comes_alone_is_kept_too():
    assert dropped(email("If Bo is out, take it steady."))[1].notes_for(2)


@pytest.mark.parametrize(
    "struck", ["<s>{}</s>", '<span style="text-decoration: line-through">{}</span>']
)
def test_struck_out_text_is_struck_whatever_the_plain_part_says(struck):
    html = (
        f"<p>{struck.format(OLD)}</p><p>{SHORT.replace('25T', '2' + struck.format(4) + '5T')}</p>"
    )
    orders, papers = dropped(email(f"{OLD}\n{SHORT.replace('25T', '245T')}", html))
    assert orders == {ANN: SHORT}
    assert OLD in papers.replies[0].text


def test_a_plain_part_that_differs_is_asked_about():
    assert dropped(email(PLAIN, as_html(SHORT)))[0] == {}


@pytest.mark.parametrize(
    "title",
    ["---------- Forwarded message ---------", "Begin forwarded message:\n", "_" * 32],
)
def test_a_forwarded_letter_is_its_first_senders(title):
    body = f"Bo sent this to me.\n\n{title}\nFrom: Bo Lee <bo@example.org>\nDate: Sun, 3 May 2026"
    letter = email(
        f"{body} at 18:00\nSubject: Bobsleigh\nTo: Ann\n\n{SHORT}", subject="Fwd: Bobsleigh"
    )
    assert straight_through(letter) == {BO: SHORT}


def test_every_letter_of_an_mbox_or_a_paste_counts_by_its_date(tmp_path):
    letters = [
        email(f"From my side, a correction.\n\n{SHORT}", as_html(SHORT), day=6),
        email(OLD, day=5),
        email(PLAIN, sender='"Lee, Bo" <bo@example.org>', cte="base64"),
    ]
    box = mailbox.mbox(tmp_path / "box")
    for letter in letters:
        box.add(letter)
    box.close()
    typed = [
        re.sub(rb"(?m)^(Content|MIME).*\n", b"", email(*each))
        for each in ((OLD,), (SHORT, None, f"{ANN} <ann@example.org>", 6), (PLAIN, None, BO))
    ]
    for post in (tmp_path / "box").read_bytes(), b"\n".join(letters), b"\n".join(typed):
        assert straight_through(post) == {ANN: SHORT, BO: PLAIN}


def test_a_date_of_minus_zero_is_utc(monkeypatch):
    later = email(SHORT).replace(b"10:00:00 +0000", b"11:00:00 -0000")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        orders = straight_through(later, email(OLD))
    time.tzset()
    assert orders == {ANN: SHORT}


def test_a_mailbox_given_again_or_a_stale_letter_changes_nothing():
    match = second_run()
    dropped(first := email(SHORT, day=6), match=match)
    assert dropped(email(OLD, day=5), match=match)[0] == {ANN: SHORT}
    adjudicate(match, lines=LINES)
    assert dropped(first, match=match)[1].queue == []
    orders, papers = dropped(email(PLAIN, day=3), match=match)
    assert (orders, "no later" in papers.queue[0].doubts[0][1]) == ({}, True)


@pytest.mark.parametrize(
    ("sender", "player"),
    [
        ("ann price <a@x.org>", ANN),
        ("Bo <b@x.org>", BO),
        ("Ann Smith <s@x.org>", None),
        ("a@x.org", None),
    ],
)
def test_a_letter_is_its_senders_by_name(sender, player):
    assert dropped(email(SHORT, sender=sender))[0] == ({player: SHORT} if player else {})


def test_a_first_name_that_two_players_have_is_nobodys():
    assert dropped(f"Ann: {SHORT}", match=competition([ANN, "Ann Lee"]))[0] == {}


TALK = st.sampled_from(
    [
        *("Hello John,", "What a run that was!", "Cheers", "Ann", "Tel: 01234 567890", "15", "--"),
        *("If Bo crashes, go steady.", "That 6 at Horseshoe hurt!", "Here are my orders:", "News:"),
        *("Sent from my iPhone", "Make the Wall 4 tight.", "Bis bald", "PS: see you on the 3rd"),
    ]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.lists(TALK, max_size=3),
    st.sampled_from([f"{ANN}: {SHORT}", SHORT, LONG.replace(" | ", "\n"), table("{0} {2} {3}")]),
    st.lists(TALK, max_size=3),
    st.sampled_from([*HEADINGS, "Ar 27 Ebrill 2026, ysgrifennodd GM:", "~~~", ""]),
    st.sampled_from(["top", "top, marked", "bottom", "bottom, marked"]),
    st.sampled_from(["\n", "\n\n"]),
    st.booleans(),
)
def test_nothing_wrong_is_stored_unasked_and_no_line_of_the_senders_own_vanishes(
    before, orders, after, heading, layout, gap, html
):
    own = gap.join([*before, orders, *after])
    parts = [own, f"{heading}\n{MARKED if 'marked' in layout else QUOTED}"]
    body = "\n\n".join(parts if "top" in layout else parts[::-1])
    got, papers = dropped(email(body, as_html(body) if html else None))
    if "Make the Wall 4 tight." in own or got != {ANN: SHORT}:
        assert (got, bool(papers.queue)) == ({}, True)
    shown = [line for query in papers.queue for _, line in query.text]
    shown += [line for reply in papers.replies for line in reply.text.split("\n")]
    assert all(any(line in each for each in shown) for line in (*before, *after))
    assert not got or bool(papers.notes) == ("If Bo" in own)
