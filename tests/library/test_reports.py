import csv
import re
from collections import Counter
from html.parser import HTMLParser

import pytest

import pacenote
from pacenote.files.courses import parse_course
from tests.hosts import HOSTILE, course_text

# Whoever moves first wins, as any roll passes the line.
SPRINT = "format = 1\ngame = 'grandprix'\nname = '''{}'''\nlength = 1\n"
TRAP = (
    "format = 1\ngame = 'grandprix'\nname = 'Trap'\nlength = 12\nhazards = [\n"
    "{ space = 3, name = '''%s''', high = 'check-10', controlled = 'clear' },\n"
    "{ space = 9, name = 'Breeze', high = 'clear', controlled = 'clear' }]"
)


def course(text):
    return parse_course(text.encode())


def reported(text, bots, races, **more):
    return pacenote.simulate(course(text), bots, races, seed=1, workers=1, report=True, **more)


def told(result):
    return {finding.topic: finding for finding in result.report.findings}


def rates(result, by):
    return {each.name: each for each in result.report.win_rates if each.by == by}


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes = Counter(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes += attributes


def test_rotation_tells_an_unfair_seat_from_a_better_bot():
    result = reported(SPRINT.format("Dash"), "club,random", 60, options={"grid": "seats"})
    assert result.rotated
    assert [each.clear for each in rates(result, "seat").values()] == [True, True]
    assert [each.clear for each in rates(result, "bot").values()] == [False, False]
    assert told(result)["seat"].concern
    assert told(result)["lead"].headline.startswith("The lead never changes")
    assert "grid = roll" in told(result)["seat"].advice
    assert told(result)["seat"].advice in result.report.html()
    assert "seat 1 wins more than an even share" in told(result)["seat"].headline
    assert [seat.win_rate for seat in result.seats] == [
        rates(result, "bot")[bot].rate for bot in ("club", "random")
    ]


@pytest.mark.slow
def test_without_rotation_it_blames_neither():
    options = {"grid": "seats"}
    result = reported(SPRINT.format("Dash"), "club,random", 30, options=options, rotate=False)
    assert told(result)["bot"].headline == "These races cannot tell the bot from the seat."
    assert "cannot tell" in told(result)["seat"].headline
    assert not any(each.clear for each in result.report.win_rates if each.by != "skill")


@pytest.mark.slow
def test_a_fair_course_is_not_accused_and_few_races_prove_nothing():
    seat = told(reported(SPRINT.format("Dash"), "random,random,random", 30))["seat"]
    assert (seat.headline, seat.concern, seat.advice) == ("No seat is clearly ahead.", False, "")
    assert "could hide" in seat.detail


def test_it_finds_the_trap_and_keeps_its_name_as_text():
    result = reported(TRAP % HOSTILE, "random,random", 80)
    assert f"come to grief at {HOSTILE} (space 3)" in told(result)["defeats"].headline
    page = Tags(result.report.html())
    assert not {"img", "script"} & set(page.tags)
    assert not [value for name, value in page.attributes if name in ("style", "src", "onerror")]
    assert all(
        value.startswith(("#", "data:")) for name, value in page.attributes if name == "href"
    )
    assert page.attributes.count(("class", "chart")) >= 6
    assert not re.search(r"url\((?!#)|@import", result.report.html())


@pytest.mark.slow
def test_it_finds_a_shortcut_that_best_play_never_takes():
    useless, useful = (
        f'{{ straight = 5 }}, {{ corner = "left", inside = {inside}, shortcut = {shortcut} }}'
        for inside, shortcut in ((5, 1), (1, 5))
    )
    lane = course_text(f"{useless}, {useful}, {{ straight = 4 }}")
    result = reported(lane, "novice", 16, options={"traffic": False})
    never = result.report.never_taken
    assert "A shortcut must repay" in told(result)["choices"].advice
    assert "the shortcut at the left 5 at space 6" in never
    assert "the shortcut at the left 1 at space 12" not in never
    assert not reported(lane, "novice", 4, options={"traffic": False}).report.never_taken


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bots", "topics"),
    [
        ("first-gear", "random", "length defeats skill choices"),
        ("larch-hollow", "novice,random", "seat bot length defeats lead skill choices"),
        (
            "cirque",
            "novice:small-steam,random:wind",
            "seat bot conveyance size length defeats lead skill choices",
        ),
    ],
)
def test_every_game_reports_even_on_one_race(name, bots, topics):
    result = pacenote.simulate(name, bots, 1, seed=1, workers=1, report=True)
    assert list(told(result)) == topics.split()
    assert all(f'id="{topic}"' in result.report.html() for topic in topics.split())
    if name == "cirque":
        assert "cannot tell the conveyance from the bot" in told(result)["conveyance"].headline


@pytest.mark.slow
def test_workers_change_nothing_in_the_page_or_the_sheet(tmp_path):
    def made(workers):
        raw = tmp_path / f"{workers}.csv"
        settings = {"seed": 4, "workers": workers, "report": True, "raw": raw}
        result = pacenote.simulate("county-fair", "novice,random", 12, **settings)
        return result, result.report.html(), raw.read_bytes()

    assert made(1) == made(2)


def test_the_raw_sheet_adds_up_to_the_result_and_holds_no_formula(tmp_path):
    raw = tmp_path / "raw.csv"
    sprint = course(SPRINT.format("=Côte()"))
    result = pacenote.simulate(sprint, "novice,random", 9, seed=1, rotate=True, raw=raw)
    assert raw.read_bytes().startswith(b"\xef\xbb\xbfcourse,")
    rows = list(csv.DictReader(raw.read_text("utf-8-sig").splitlines()))
    assert {row["course"] for row in rows} == {"'=Côte()"}
    assert [row["bot"] for row in rows[:4]] == ["novice", "random", "random", "novice"]
    for seat in result.seats:
        wins = [float(row["win"]) for row in rows if row["driver"] == str(seat.seat)]
        assert (len(wins), sum(wins) / 9) == (9, seat.win_rate)


def test_a_sheet_with_nowhere_to_go_is_refused_before_the_races(tmp_path):
    with pytest.raises(pacenote.BadInput, match="no such folder"):
        pacenote.simulate("grandprix", "club", 10**9, raw=tmp_path / "nowhere" / "raw.csv")


@pytest.mark.slow
def test_ctrl_c_keeps_the_first_races_and_their_report(tmp_path):
    def impatient(done):
        if done >= 5:
            raise KeyboardInterrupt

    text, raw = SPRINT.format("Dash"), tmp_path / "raw.csv"
    with pytest.raises(pacenote.Interrupted) as caught:
        reported(text, "novice,random", 10**6, progress=impatient, raw=raw)
    part = caught.value.result
    assert 5 <= part.races < 10**6
    assert len(raw.read_text().splitlines()) == 1 + 2 * part.races
    assert "stopped early, as it was interrupted" in part.report.html()
    assert "skill" in told(part)
    whole = pacenote.simulate(course(text), "novice,random", part.races, seed=1, rotate=True)
    assert part.seats == whole.seats
