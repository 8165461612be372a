import textwrap
import unicodedata

import pytest

from pacenote.files.courses import parse_course
from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    LONG,
    PLAIN,
    SHORT,
    TAKES,
    competition,
    faults,
    receipt,
    understood,
)


def lined(pattern, order=range(8), between="\n"):
    lines = (pattern.format(n=i + 1, name=CORNERS[i], take=TAKES[i]) for i in order)
    return between.join(["Ann:", "push 2", *lines])


FORMS = [
    f"Ann: {LONG}",
    f"ANN:{LONG.upper()}",
    f"ann : {SHORT.lower()}",
    f"Ann/1: {SHORT}.",
    f"**Ann:** {SHORT}",
    f"- Ann: {SHORT}",
    f"Ann:\t{SHORT}".replace(" ", "\t"),
    f"Ann: {SHORT}".replace(" ", "\xa0"),
    f"Ann: {SHORT.replace(' ', ',')}",
    f"Ann: {SHORT.replace(' ', '; ')}",
    f"Ann: {SHORT.replace(' ', ' / ')}",
    f"Ann: {SHORT.replace('S ', 'S')}",
    f"Ann: {LONG.replace(' |', ',')}",
    f"Ann: {LONG.replace(' |', ';')}",
    f"Ann: {LONG.replace(' |', '')}",
    f"Ann: {LONG.replace('2 5', '2, 5')}",
    f"Ann: {LONG.replace('2 5', '5 and 2')}",
    f"Ann: {LONG.replace('2 5 ', '2,5, ')}",
    f"Ann: {LONG.replace('2 5 tight', 'tight 2 5')}",
    f"Ann: {LONG.replace('2 5', '2,5').replace(' |', ',')}",
    f"Ann: {LONG.replace('2 5', '2, 5').replace('3 4', '3, 4').replace(' |', ',')}",
    f"Ann: {LONG.replace(' safe', '')}",
    f"Ann: {LONG.replace(' safe', '').replace(' |', ',')}",
    f"Ann: {SHORT.replace('S', '')}",
    lined("{take}"),
    lined("{take}", between="\n\n"),
    lined("{take}").replace(" safe", ""),
    lined("  - {take}"),
    lined("• {take},"),
    lined("{n}: {take}"),
    lined("{n}: {take}").replace(" safe", "").replace("push 2", "Push: 2"),
    lined("{n}. {take}"),
    lined("{n}) {take}"),
    lined("{n} - {take}"),
    lined("Corner {n}: {take}"),
    lined("{name}: {take}"),
    lined("{name}: {take}").replace(" safe", ""),
    lined("{name}:\n{take}"),
    lined("{name}: {take}").replace("Finish Bend", "Finish").replace("Labyrinth", "Lab"),
    lined("{take}").replace("push 2", "push two").replace("2 5", "two and five"),
    lined("{take}").replace("push 2", "Push: two hundredths off").replace("3 4", "three four"),
    lined("{take}").replace("push 2", "Push 2, and the corners:"),
    lined("{take}").replace("push 2", "Here goes nothing. Push -0.02."),
    lined("{name} {take}"),
    lined("{name} – {take}"),
    lined("{n}. {name}: {take}"),
    lined("{n} {name}: {take}"),
    lined("{name}: {take}", order=range(7, -1, -1)),
    lined("{name}: {take}", between=" | "),
    lined("{n}: {take}", between=", "),
    lined("{name}: {take}").replace("Gate", "Gate (easy)").replace("Ann:\n", "Ann: "),
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_orders(text):
    assert understood(text) == {"Ann": SHORT}


@pytest.mark.parametrize("width", range(14, 90, 3))
def test_a_mail_program_may_wrap_the_line_anywhere(width):
    for orders in (LONG, LONG.replace(" safe", "")):
        assert understood(textwrap.fill(f"Ann: {orders}", width)) == {"Ann": SHORT}


@pytest.mark.parametrize(
    ("written", "push"),
    [
        ("push 1 permanent", "P1! "),
        ("push 1 (permanent)", "P1! "),
        ("push 1\npermanent |", "P1! "),
        ("permanent push 1", "P1! "),
        ("p1!", "P1! "),
        ("ease 2", "E2 "),
        ("Push: ease 2\n", "E2 "),
        ("E12", "E12 "),
        ("push 0", ""),
        ("no push,", ""),
        ("", ""),
    ],
)
def test_pushes(written, push):
    assert understood(f"Ann: {written} {PLAIN}") == {"Ann": push + PLAIN}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(encoding):
    assert understood(f"Grüße\r\nZOË: {LONG}\r\n".encode(encoding)) == {"Zoë": SHORT}


def test_names_with_spaces_accents_and_apostrophes():
    match = competition(["Zoë O'Neil", "Wall", "李雷"])
    name = unicodedata.normalize("NFD", "zoë  o’neil")
    text = f"{name} / 2: {PLAIN}\nWall: {SHORT}\n李雷\uff1a{PLAIN}"
    assert understood(text, match=match) == {"Zoë O'Neil/2": PLAIN, "Wall": SHORT, "李雷": PLAIN}


TALK = """From: Ann <ann3t@example.org>
Date: 12/03/2026 10:30
Subject: Re: run 1

Dear GM:
Thanks for issue 42, my 1st since the 80s. I lost by 2s, so I'll play it safe.
Here are my orders:

{orders}
25/12/26
01234 567890
Hang on tight!
T.
PS: see you on the 3rd
--
Ann
12 High Street, London E2 7AB
Tel: 555 1234 | https://example.org/3S/4T

On Monday, GM <gm@example.org> wrote:
> Ann: 1T 1T 1T 1T 1T 1T 1T 1T
>> Bo: 1T 1T 1T 1T 1T 1T 1T 1T
"""


@pytest.mark.parametrize("players", [("Ann", "Bo"), ()])
@pytest.mark.parametrize("orders", [f"Ann: {LONG}", lined("{take}"), lined("{name}: {take}")])
def test_talk_and_quoted_replies_are_passed_over(orders, players):
    assert understood(TALK.format(orders=orders), match=competition(players)) == {"Ann": SHORT}


def test_the_receipt_says_what_was_passed_over_and_what_was_taken_as_safe():
    text = receipt(TALK.format(orders=f"Ann: {LONG.replace('2 safe', '2')}"))
    assert f"Ann: {LONG}\n" in text
    assert "3 quoted lines were passed over." in text
    assert "Numbers with no line were read as safe, at Dip." in text


def test_the_lower_of_two_sets_in_a_letter_is_not_taken_for_the_later():
    (fault,) = faults(f"Ann: {PLAIN}\nOn second thoughts\nAnn: {SHORT}")
    assert "are at mail.txt, line 1, and either may be the later" in fault
    assert understood(f"Ann: {SHORT}\nOr in words\nAnn: {LONG}") == {"Ann": SHORT}


def test_an_email_copied_below_without_marks_never_replaces_the_reply():
    text = f"Ann: {SHORT}\n-----Original Message-----\nAnn: {PLAIN}\nBo: {PLAIN}"
    assert understood(text) == {"Ann": SHORT}
    (fault,) = faults(f"Ann: {SHORT}\nFrom: Ann\nSent: Monday\nAnn: {PLAIN}")
    assert "may be quoted from an older letter" in fault


SEVEN = "3 safe, 2, 5 tight, 2 safe, 5 tight, 3 safe, 3 safe, 3 tight"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f"Ann: {SHORT.replace('P2', 'P3')}", 1, "cost 18 points"),
        (f"Ann: {SHORT[:-3]}", 1, "7 corners are given"),
        (f"Ann: {LONG.removesuffix(' | 3 tight')}", 1, "7 corners are given"),
        (f"Ann: {PLAIN} 3S", 1, "9 corners are given"),
        (lined("{take}").replace("2 safe", "7 safe"), 5, "'Dip', names 7"),
        (lined("{take}").replace("2 safe", "2 saef"), 5, "Write 'safe'"),
        (lined("{take}").replace("2 safe", "2 2 safe"), 5, "names a number twice"),
        (lined("{take}").replace("2 safe", "2-4 safe"), 5, "two things"),
        (lined("{take}").replace("2 safe", "safe"), 5, "none is fixed"),
        (lined("{take}").replace("2 safe", "2\nsafe"), 1, "9 corners"),
        (lined("{name}: {take}", order=range(1, 8)), 1, "nothing is given for Gate"),
        (lined("{name}: {take}").replace("Wall", "Wal"), 4, "Write 'Wall'"),
        (lined("{n}: {take}", order=[*range(8), 2]), 11, "given twice"),
        (lined("{take}").replace("2 safe", "Whip: 2 safe"), 5, "comes after 2 corners"),
        (f"Ann: {SEVEN}", 1, "two things"),
        ("Ann: 3S 2 5T 2S 5T 3S 3S 3T", 1, "two things"),
        ("Ann: 3 safe | 2 5\ntight | 2 | 5 | 3 | 3 | 3", 1, "two things"),
        (f"Ann: {PLAIN} P1", 1, "one push, first"),
        (f"Ann: E2! {PLAIN}", 1, "cannot be permanent"),
        (f"Ann: E1{PLAIN}", 1, "not an order"),
        (f"Ann: E21 {PLAIN}", 1, "20 at most"),
        (f"Ann/4: {PLAIN}", 1, "no bob 4"),
        (f"Anne: {PLAIN}", 1, "Write 'Ann'"),
        (f"Zoe: {PLAIN}", 1, "Write 'Zoë'"),
        (f"Ann 2: {PLAIN}", 1, "no player is named 'Ann 2'"),
        (f"Bo: {PLAIN}\nAnn 2 {PLAIN}", 2, "(Ann): 'ann' is not an order"),
        (f"Hello\n{PLAIN}", 2, "follow no player's name"),
        ("Hello\nAnn 3 4 2 5 3 3 3 3", 2, "may change the orders"),
        (f"Ann: {PLAIN}\nBye\nActually, make the Wall 4 tight", 3, "may change the orders"),
        (f"Ann: {PLAIN}\nBye\nPS: and P1 please", 3, "follow no name"),
        ("Eve: a safe three | all else tight", 1, "may change the orders"),
        ("Ann: same as last time", 1, "no earlier orders to repeat"),
        ("Ann:\nThanks", 1, "no orders were found"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_its_cure(text, line, words):
    fault = faults(text)[0]
    assert fault.startswith(f"mail.txt, line {line}")
    assert words in fault


def test_all_faults_come_at_once():
    found = faults(f"Ann: P4 7S 3S\nBo: {PLAIN}\nBob: {PLAIN}\nZoë: 3X")
    assert [fault.split()[2] for fault in found] == ["1", "1", "1", "3", "4"]


def test_a_file_with_only_quoted_orders_is_not_taken_in_silence():
    (fault,) = faults(f"> Ann: {PLAIN}")
    assert "no orders were found" in fault
    assert "quoted lines are passed over" in fault


@pytest.mark.parametrize("other", ["Anne", "Nan", "Ánn", "Ann 2", "A.nn", "Marianna"])
def test_a_first_run_entry_that_is_nearly_another_is_refused(other):
    text = f"Ann: {PLAIN}\nMarianne: {PLAIN}\n{other}/2: {PLAIN}"
    (fault,) = faults(text, match=competition(()))
    assert "is nearly" in fault


def test_first_run_entries_that_are_plainly_different_people():
    names = ["Tim", "Tom", "Bo", "Jo", "Player 1", "Player 2", "Player 12", "Maria", "Mario", "P7"]
    text = "\n".join(f"{name}: {PLAIN}" for name in names)
    assert list(understood(text, match=competition(()))) == names


def test_a_heading_does_not_enter_the_competition():
    (fault,) = faults(f"My orders:\n{PLAIN}", match=competition(()))
    assert "follow no player's name" in fault


def test_the_limits():
    assert "more than 20,000 lines" in faults("3\n" * 100_000)[-1]
    assert "1 MB" in faults("x" * (2**20 + 1))[0]
    text = "\n".join(f"Player {n}: {PLAIN}" for n in range(501))
    (fault,) = faults(text, match=competition(()))
    assert "line 501" in fault
    assert "500 players at most" in fault
    assert "60 or fewer" in faults(f"{'n' * 61}: {PLAIN}", match=competition(()))[0]


def test_corners_whose_names_could_be_orders():
    corners = ",".join(f'{{name="{n}",kind="low"}}' for n in ("S", "Turn 4", "Tight Left", "S"))
    course = parse_course(f'format=1\ngame="bobsleigh"\nname="x"\ncorners=[{corners}]'.encode())
    for text in ("1S 2T 3 s 4S", "\nS: 1\nTurn 4: 2 tight\nTight Left: 3\nS: 4 safe"):
        assert understood(f"Ann: {text}", match=competition(course=course)) == {
            "Ann": "1S 2T 3S 4S"
        }
