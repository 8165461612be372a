"""What stands around the orders: remarks, headings, signatures and older emails."""

import pytest

from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    LINES,
    PLAIN,
    SHORT,
    TAKES,
    competition,
    faults,
    read,
    receipt,
    understood,
)

ANN = f"Ann: {SHORT}"
COLUMN = "\n".join(TAKES)
BARE = "Ann: 3 4 2 3 4 5 3 3"
HEADER = "From: Ann <ann@x.org>\nDate: 1 March 2026\nTo: GM\nSubject: Bobsleigh\n\n"
OUTLOOK = HEADER.replace("Date", "Sent")


def labelled(pattern):
    lines = (pattern.format(n + 1, CORNERS[n], TAKES[n]) for n in range(8))
    return "\n".join(["Ann:", "Push: 2", *lines])


@pytest.mark.parametrize(
    "text",
    [
        f"Ann:\nPush start: 2\n{COLUMN}",
        f"Ann:\nPush start 2\n{COLUMN}",
        f"Ann:\nStart: push 2\n{COLUMN}",
        f"Ann:\nRun 1:\n{SHORT}",
        f"Ann:\nPush: 2\nCorners: {', '.join(TAKES)}",
        f"Ann (run 1): {SHORT}",
        labelled("Corner {} ({}): {}"),
        labelled("{} ({}): {}"),
    ],
)
@pytest.mark.parametrize("players", [("Ann",), ()])
def test_headings_and_labels(text, players):
    assert understood(text, match=competition(players)) == {"Ann": SHORT}


def test_permanent_on_the_line_below_its_push():
    assert understood(f"Ann:\npush 1\npermanent\n{PLAIN}") == {"Ann": f"P1! {PLAIN}"}


def test_orders_headed_with_another_run():
    assert understood(f"Ann:\nRun 2:\n{PLAIN}") == {}
    assert "These wait" in receipt(f"Ann (run 2): {PLAIN}")
    assert "there are 4 runs" in faults(f"Ann (run 5): {PLAIN}")[0]
    match = competition()
    adjudicate(match, [read(match, f"Ann: {PLAIN}")], lines=LINES)
    assert "headed run 1" in faults(f"Ann (run 1): {PLAIN}", match=match)[0]


@pytest.mark.parametrize(
    "line",
    [
        "Start: 2",
        "Ease up by 2 this time",
        "Easing 2",
        "Cut the start by 2 hundredths",
        "push a couple",
    ],
)
def test_a_push_that_cannot_be_read_is_refused(line):
    for text in (f"Ann:\n{line}\n{COLUMN}", f"Ann: {PLAIN}\n{line}"):
        assert "line 2" in faults(text)[0]


@pytest.mark.parametrize(
    "line", ["tight. Thanks!", "tight please", "All tight please", "(all tight)", "T", "4. Thanks"]
)
def test_the_wrapped_end_of_orders_is_not_dropped(line):
    for orders in (BARE, "Ann: " + "3 safe, " * 7 + "3"):
        assert "line 2" in faults(f"{orders}\n{line}")[0]


@pytest.mark.parametrize(
    "line",
    [
        "PS: change corner 3 to a 4",
        "Actually, corner 3 should be tight",
        "Oops: Wall should be 4, not 2",
        "Let me have the last corner tight",
        "PS make it permanent",
        "(permanent)",
    ],
)
def test_a_correction_below_the_orders_is_refused(line):
    assert "line 2" in faults(f"{ANN}\n{line}")[0]
    assert "line 5" in faults(f"{ANN}\n\nAnn\nDate: 1 May\n{line}")[0]


def test_a_correction_is_not_taken_for_the_start_of_an_attribution():
    assert "line 2" in faults(f"{ANN}\nOn reflection, corner 3 is a 4\nOn 1 May, GM\nwrote:")[0]


def test_a_remark_on_a_corner_is_quoted_in_the_receipt():
    assert "> That 6 at Horseshoe hurt!" in receipt(f"{ANN}\nThat 6 at Horseshoe hurt!")


@pytest.mark.parametrize(
    "line",
    [
        *("15", "14/15", "-", "+33 6 12 34 56 21", "Tel: 06 12 34 56 12", "P: 555 1234"),
        *("Sent from my OnePlus 6T", "Hang on tight!", "Stay safe", "I won't push my luck"),
        *("Hope all is safe and well", "Change of address: 4 Bridge Road"),
    ],
)
@pytest.mark.parametrize("players", [("Ann",), ()])
def test_signatures_pass(line, players):
    for orders in (ANN, BARE):
        got = understood(f"{orders}\n\n{line}", match=competition(players))
        assert got == understood(orders)


def test_a_figure_does_not_make_up_the_last_corner():
    for text in (ANN[:-3], BARE[:-2], "Ann:\n" + "\n".join(TAKES[:7])):
        assert "7 corners are given" in faults(f"{text}\n\n15")[0]
    assert "9 corners" in faults(f"{ANN}\n15")[0]
    assert understood(BARE.replace(" ", "\n\n")) == understood(BARE)


@pytest.mark.parametrize("mark", [HEADER, OUTLOOK, "Begin forwarded message:\n"])
def test_old_orders_below_a_reply_do_not_replace_it(mark):
    text = f"{ANN}\n\n{mark}Ann: {PLAIN}"
    html = "From: a@x.org\nContent-Type: text/html\n\n" + text.replace("\n", "<br>")
    for letter in text, html:
        if "forwarded" in mark:
            assert "either may be the later" in faults(letter)[0]
        else:
            assert understood(letter) == {"Ann": SHORT}


@pytest.mark.parametrize("mark", ["<ann@x.org>\nwrote:", "<\nann@x.org> wrote:"])
def test_a_wrapped_attribution(mark):
    assert understood(f"{ANN}\n\nOn 1 May 2026, Ann {mark}\nAnn: {PLAIN}") == {"Ann": SHORT}


def test_another_bob_in_a_quotation_is_passed_over_but_another_players_letter_is_not():
    assert understood(f"{ANN}\n\n{OUTLOOK}Ann/2: {PLAIN}") == {"Ann": SHORT}
    pasted = f"{ANN}\n\n{OUTLOOK.replace('Ann', 'Bo')}{PLAIN}"
    assert "(Bo): these orders may be quoted" in faults(pasted)[0]


@pytest.mark.parametrize("header", [HEADER, OUTLOOK])
def test_whole_emails_pasted_in_a_row(header):
    text = f"{header}{ANN}\n\n{header}Bo: {PLAIN}"
    assert understood(text) == {"Ann": SHORT, "Bo": PLAIN}


@pytest.mark.parametrize("head", ["Revised: ", "Gate: ", "Dear John:\n", "P.S.: "])
def test_a_heading_is_no_new_player(head):
    (fault,) = faults(f"{ANN}\n{head}{PLAIN}", match=competition(()))
    assert "follow no name" in fault or "does not look like a player's name" in fault


def test_bob_2_is_the_player_aboves_unless_somebody_is_called_bob():
    assert understood(f"{ANN}\nBob 2: {PLAIN}") == {"Ann": SHORT, "Ann/2": PLAIN}
    match = competition(["Ann", "Bob"])
    assert "no player is named 'Bob 2'" in faults(f"{ANN}\nBob 2: {PLAIN}", match=match)[0]
    assert understood(f"Bob: {SHORT}\nBob/2: {PLAIN}", match=match) == {
        "Bob": SHORT,
        "Bob/2": PLAIN,
    }
