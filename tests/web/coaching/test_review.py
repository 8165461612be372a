import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.review import Account, review
from pacenote.analysis.totals import totals
from pacenote.core.protocol import Decision, Hint, Ruling
from pacenote.core.record import write_record
from pacenote.games.cirque.rulings import RealTable
from pacenote.library.coaching import review_of
from pacenote.web.coaching.chart import chart, ticks
from tests.consulting import JSON, quick_match, raced, steps_of, waited, words
from tests.hosts import HOSTILE, bob_match, new_match
from tests.shipped import NAMES


def figure(text):
    return Decimal(re.sub(r"[^-\d.]", "", text.replace("−", "-")))


def sum_on(page):
    listed = page.partition('class="sum"')[2].partition("</dl>")[0]
    return [figure(words(each)) for each in re.findall(r"<dd[^>]*>(.*?)</dd>", listed)]


def play_again(client, page):
    path = re.search(r'action="([^"]*/again)"', page)[1]
    fields = dict(re.findall(r'name="(step|seat)" value="(\d+)"', page)[:2])
    return client.post(path, data=fields), int(fields["step"])


@pytest.mark.parametrize("name", NAMES)
def test_a_review_adds_up_and_its_worst_mistake_can_be_played_again(client, host, name):
    match = quick_match(name, ("Ann", "bot:club"))
    table_id = host.create(raced(match, "random", steps=150), hints=True)
    page = waited(client, f"/tables/{table_id}/review").text
    own = review(match)[0]
    assert own.adds_up == (name != "cirque")
    if own.adds_up:
        *terms, result = sum_on(page)
        assert sum(terms) == result
    worst = own.worst(1)[0]
    assert f"{Debrief(match).remark(own, worst).cost} lost" in words(page)
    assert page.count('class="trace played"') == 2 * page.count('class="trace better"') > 0
    picture = client.get(re.search(r'<image href="([^"]*)"', page)[1])
    assert picture.headers["content-type"] == "image/svg+xml"

    before = steps_of(host, table_id)
    answer, step = play_again(client, page)
    assert "Practice copy" in answer.text
    assert step == worst.step
    with host.table(answer.url.path.split("/")[2]) as copy:
        assert copy.match.state_at(step) == match.state_at(step)
        assert copy.match.dice.commitment != match.dice.commitment
        assert copy.hints
    assert steps_of(host, table_id) == before


def test_a_lone_car_is_exact_and_best_play_loses_nothing(client, host):
    match = raced(new_match(name=HOSTILE, seats=(HOSTILE,)), "best")
    page = waited(client, f"/tables/{host.create(match)}/review").text
    assert "<img src=x" not in page
    assert "Exact" in page
    assert "Decisions cost nothing" in page
    _, lost, _, result = sum_on(page)
    assert (lost, result) == (0, match.pending.standings[0].seconds)


def test_an_uploaded_record_is_reviewed_for_any_seat_and_a_person_takes_over_a_bot(client, host):
    match = raced(new_match(("Ann", "bot:random")))
    replay = client.post("/records", files={"file": ("race.json", write_record(match))})
    path = re.search(r'href="([^"]*/review)"', replay.text)[1]
    page = waited(client, f"{path}?seat=2").text
    assert "Bot 2: skill and luck Estimated" in words(page)
    assert client.get(f"{path}?seat=3").status_code == 404
    answer, _ = play_again(client, page)
    with host.table(answer.url.path.split("/")[2]) as copy:
        assert [seat.bot for seat in copy.match.seats] == [None, None]


def test_any_decision_can_be_put_on_the_board_and_hints_are_marked(client, host):
    match = new_match()
    match.play(Hint(0))
    table_id = host.create(raced(match, "random"))
    for decision in review(match)[0].decisions:
        page = waited(client, f"/tables/{table_id}/review?step={decision.step + 1}").text
        assert f'id="lesson-{decision.step}"' in page
        assert ("after a hint" in page) == (decision.step == 1)
    assert "Ann took 1 hint." in words(page)


def test_sealed_orders_stay_out_of_a_review_and_its_copies(client, host):
    match = bob_match(["Ann", "Bo"])
    for step in ("seat 1: 1S 1S", "seat 2: 3S 3S"):
        match.play_text(step)
    list(match.run())
    match.play_text("seat 1: 6T 5T")
    table_id = host.create(match, hints=True)
    page = waited(client, f"/tables/{table_id}/review").text
    assert "1 safe · 1 safe" in page
    assert "6 tight" not in page
    assert "6T" not in page
    copy = client.post(f"/tables/{table_id}/again", data={"step": 999, "seat": 0})
    assert "6T 5T" not in str(steps_of(host, copy.url.path.split("/")[2]))


def test_a_slow_review_shows_its_progress_and_blocks_nothing(client, host, held):
    go = held("rallyman")
    table_id = host.create(raced(new_match()))
    path = f"/tables/{table_id}/review"
    assert "<progress" in client.get(path).text
    assert client.get(path, headers=JSON).json() == {"doing": "Solving slowly", "done": 0.5}
    assert client.get(f"/tables/{table_id}/page/frame").status_code == 200
    go.set()
    assert waited(client, path).status_code == 200


def account(expected, lost, luck, rest=0.0, values=()):
    actual = expected + lost + luck + rest
    return Account(0, expected, lost, luck, rest, actual, "", (), (), values, 0)


@given(st.floats(0, 999), st.floats(0, 99), st.floats(-99, 99), st.floats(-9, 9) | st.just(0.0))
def test_the_printed_totals_add_up_to_the_last_digit(expected, lost, luck, rest):
    coach = new_match().coach
    shown = totals(coach, account(expected, lost, luck, rest))
    terms = shown.expected, shown.skill, shown.luck, shown.rest
    assert sum(figure(coach.worded(term)) for term in terms) == figure(coach.worded(shown.actual))
    assert rest or not shown.rest
    assert lost or not shown.skill


@given(st.floats(0, 5000), st.floats(0.05, 5000))
def test_a_few_round_ticks_span_the_chart(low, span):
    found = ticks(low, low + span)
    assert 2 <= len(found) <= 7
    assert found[0] - 1e-5 <= low < low + span <= found[-1] + 1e-5


def test_a_retirement_does_not_flatten_the_chart():
    values = (0, 200.0), (3, 230.0), (5, 3800.0)
    drawn = chart(new_match().coach, [account(200, 0, 3600, values=values)], 0, 5, out=True)
    assert drawn.clipped
    assert figure(drawn.ticks[-1][1]) < 300


def test_a_real_tables_record_cannot_be_reviewed_and_its_copy_never_rolls_by_itself(client, host):
    match = quick_match("cirque", ("Ann", "Bo"))
    match.play(Ruling(RealTable()))
    for seat in (0, 1):
        match.play(Decision(seat, match.rules.choices(match.view(seat))[seat]))
    table_id = host.create(match, origin="uploaded")
    page = words(waited(client, f"/tables/{table_id}/review").text)
    assert "cannot be reviewed" in page
    assert "came out even" not in page
    with host.table(host.practise(table_id)) as copy:
        assert copy.typed_dice


@pytest.mark.parametrize("name", NAMES)
def test_the_page_says_what_the_library_says_and_names_no_step(client, host, name):
    match = raced(quick_match(name, ("Ann", "bot:club")), "random", steps=150)
    page = words(waited(client, f"/tables/{host.create(match, hints=True)}/review").text)
    own = review_of(match, review(match)).seats[0]
    assert own.summary in page
    worst = next(it for it in own.decisions if it.step == review(match)[0].worst(1)[0].step + 1)
    lesson = page.partition(f"{worst.moment} Try again Explore Play again from here")[2]
    lesson = lesson.partition("Try again")[0]
    assert all(each in lesson for each in (worst.played, worst.fault, worst.better))
    assert not re.search(r"[Ss]tep \d", page)


def test_a_resignation_is_shown_as_the_mistake_that_it_was(client, host):
    match = raced(new_match(), "best", steps=3)
    match.play_text("seat 1: resign")
    page = words(waited(client, f"/tables/{host.create(match)}/review").text)
    assert "Resign. It gives up a race" in page
    assert "With luck removed" not in page
