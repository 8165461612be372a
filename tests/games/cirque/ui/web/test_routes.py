"""The table through HTTP, as its script drives it."""

import pytest

from pacenote.games.cirque.phases import Dashing, Quizzing
from pacenote.games.cirque.pose import Pose
from pacenote.hosting.meta import ONE_SCREEN
from pacenote.web.frames import live_frame
from tests.games.cirque.ui.web.ring import sprint, values, words
from tests.hosts import HOSTILE, new_match, settle


class Page:
    def __init__(self, client, host, match):
        self.client, self.host, self.id = client, host, host.create(match)
        self.own = f"/games/cirque/tables/{self.id}"
        self.look()

    @property
    def state(self):
        with self.host.table(self.id) as table:
            return table.match.state

    def look(self, *plan):
        settle(self.host, self.id)
        self.frame = self.client.get(f"/tables/{self.id}/page/frame", params={"plan": plan}).json()
        return self.frame["scene"]

    def post(self, path, **body):
        return self.client.post(path, json={"version": self.frame["version"], **body})

    def send(self, route, **fields):
        return self.post(f"{self.own}/{route}", fields={k: str(v) for k, v in fields.items()})

    def move(self, text):
        answer = self.post(f"/tables/{self.id}/page/move", seat=self.frame["seat"], move=text)
        assert answer.status_code == 204, answer.text
        return self.look()

    def sketch(self, **gesture):
        return self.post(f"/tables/{self.id}/page/sketch", plan=[], **gesture)


@pytest.fixture
def page(operator):
    operator.headers["Accept"] = "application/json"
    return lambda match: Page(operator, operator.app.state.host, match)


def test_a_sketch_is_small_changes_nothing_and_is_refused_when_stale(page):
    table = page(sprint())
    table.move("steam ahead")
    before = table.state
    sketch = table.sketch(grip="ghost", at=[900, 300]).json()
    assert set(sketch["parts"]) == {"sketch", "outlook"}
    assert "data-piece" not in sketch["parts"]["sketch"]
    assert (table.state, values(sketch["parts"]["outlook"], "data-move")[0]) == (
        before,
        sketch["plan"][0],
    )
    for bad in ({"at": [1e300, 0]}, {"at": [1]}, {"figures": {"stop": "nan"}}):
        assert table.sketch(**bad).status_code == 400
    table.send("ruling", ruling="time")
    assert table.sketch().status_code == 409


def test_a_person_is_asked_only_once_the_bots_deciding_alongside_have_done(host):
    with host.table(table_id := host.create(sprint("Ann", "bot:novice", entered=""))) as table:
        assert live_frame(table, ONE_SCREEN, None, "", ()).seat is None
    settle(host, table_id)
    with host.table(table_id) as table:
        assert live_frame(table, ONE_SCREEN, None, "", ()).seat == 0


def test_another_games_table_has_nothing_to_drag_and_no_drawer(page):
    table = page(new_match())
    assert table.frame["scene"]["rulings"] == ""
    assert table.sketch().json()["error"].startswith("Nothing in this game is dragged")
    assert table.send("ruling", ruling="time").status_code == 404


def test_2_1_a_conveyance_of_ones_own_is_entered_and_its_words_stay_words(page):
    table = page(sprint(HOSTILE, "Bo", entered=""))
    built = {"name": HOSTILE, "faction": HOSTILE, "category": "wind", "size": "small"}
    refused = table.send("enter", seat=0, weapon="sabr", **built)
    assert (refused.status_code, "sabre" in refused.json()["error"]) == (400, True)
    assert table.send("enter", seat=0, weapon="sabre", one_wheel="on", **built).status_code == 204
    conveyance = table.state.pilots[0].conveyance
    assert (conveyance.name, conveyance.faction, conveyance.one_wheel) == (HOSTILE, HOSTILE, True)
    table.look()
    table.move("enter steam")
    pages = [f"/tables/{table.id}/{path}" for path in ("sheet", "results", "page/frame")]
    for path in (*pages, f"{table.own}/sheets/0?step=99"):
        text = table.client.get(path).text
        assert ("&lt;img src=x" in text, "<img src=x" in text) == (True, False)


def test_any_sheet_can_be_looked_at_as_it_was_at_any_step(page):
    table = page(sprint())
    sheets = [table.client.get(f"{table.own}/sheets/1?step={step}") for step in (0, 99)]
    assert ["Iron Duchess" in sheet.text for sheet in sheets] == [False, True]
    assert table.client.get(f"{table.own}/sheets/2?step=0").status_code == 404


@pytest.mark.parametrize(
    ("fields", "holds"),
    [
        ({"ruling": "gift", "energy": 4}, lambda state: state.pilots[1].gained == 4),
        ({"ruling": "waive"}, lambda state: state.pilots[1].verdict == "waived"),
        ({"ruling": "make-easy"}, lambda state: state.pilots[1].verdict == "easy"),
        ({"ruling": "make-hard"}, lambda state: state.pilots[1].verdict == "hard"),
        ({"ruling": "forced"}, lambda state: state.pilots[1].excused),
        ({"ruling": "spoiler", "spoiler": 1}, lambda state: state.picked == 1),
        ({"ruling": "lightning"}, lambda state: state.lightning_called),
        ({"ruling": "time"}, lambda state: state.last_turn),
        (
            {"ruling": "place", "x": 2500, "y": 3000, "heading": 10},
            lambda state: state.pilots[1].pose == Pose(2500, 3000, 10),
        ),
    ],
    ids=lambda value: value["ruling"] if isinstance(value, dict) else "",
)
def test_11_4_a_ruling_acts_once_and_shows_in_the_log(page, fields, holds):
    table = page(sprint())
    assert not holds(table.state)
    assert [table.send("ruling", seat=1, **fields).status_code for _ in "12"] == [204, 409]
    assert holds(table.state)
    table.look()
    assert words(table.frame["log"]).count("The referee") == 1


@pytest.mark.parametrize("kind", ["easy", "hard"])
def test_11_4_a_check_that_is_called_for_is_rolled_and_the_race_goes_on(page, kind):
    table = page(sprint())
    table.send("ruling", ruling=f"call-{kind}", seat=1)
    with table.host.table(table.id) as hosted:
        assert any(f"roll {kind} check" in hosted.match.text(s) for s in hosted.match.steps)
    assert values(table.look()["panel"], "data-move")


def test_11_4_a_latecomer_chooses_a_conveyance_and_joins_the_field(page):
    table = page(sprint())
    assert table.send("ruling", latecomer="ann").status_code == 400
    assert table.send("ruling", latecomer="Cy").status_code == 204
    while "choose your conveyance" not in table.look()["panel"]:
        table.move("manhandle" if "action-rows" in table.frame["scene"]["panel"] else "pass")
    assert table.move("enter wind")["overlay"].count("data-piece") == 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"ruling": "undo"}, "no ruling 'undo'"),
        ({"ruling": "real table"}, "no ruling"),
        ({"ruling": "gift", "seat": 0, "energy": "lots"}, "energy: 'lots' is not a whole number"),
        ({"ruling": "gift", "seat": 0, "energy": 0}, "Give 1 to 20"),
        ({"ruling": "waive", "seat": -1}, "not on the course"),
        ({"ruling": "spoiler", "spoiler": 9}, "2 spoilers"),
        ({"ruling": "place", "seat": 0, "x": -5, "y": 0, "heading": 0}, "off the table"),
    ],
)
def test_a_bad_ruling_is_refused_and_changes_nothing(page, fields, message):
    table = page(sprint())
    before = table.state
    assert message in table.send("ruling", **fields).json()["error"]
    assert table.state == before


def test_11_2_people_at_one_screen_plot_a_lightning_turn_unseen(page):
    table = page(sprint())
    table.send("ruling", ruling="lightning")
    table.look()
    while not isinstance(table.state.phase, Quizzing):
        table.move("manhandle" if "action-rows" in table.frame["scene"]["panel"] else "pass")
    question = sprint().options.pack.questions[table.state.phase.question]
    assert question.ask in words(table.frame["scene"]["panel"])
    shut = table.move(f"answer {question.offered.index(question.answer) + 1}")
    assert ("Pass to Ann" in words(shut["panel"]), "data-grip" in shut["overlay"]) == (True, False)
    assert "Seal it" in table.look("open")["panel"]
    earlier = table.frame
    shut = table.move("left 37 at 1")
    assert isinstance(table.state.phase, Dashing)
    assert "Pass to Bo" in words(shut["panel"])
    assert "37" not in words(shut["panel"] + table.frame["log"] + shut["standings"])
    table.frame = earlier
    assert table.sketch().status_code == 200


def test_a_real_tables_record_opens_with_sheets_but_no_models_and_no_drawer(page):
    match = sprint(entered="")
    for text in ("referee: real table", "seat 1: enter steam", "seat 2: enter wind"):
        match.play_text(text)
    list(match.run())
    for text in ("referee: give seat 1 3 EP", "referee: undo"):
        match.play_text(text)
    table = page(match)
    scene = table.client.get(f"/tables/{table.id}/page/replay?step=99").json()["scene"]
    assert ("data-piece" in scene["overlay"], scene["rulings"]) == (False, "")
    for path in ("sheet", "results"):
        assert "The Iron Duchess" in table.client.get(f"/tables/{table.id}/{path}").text
    assert "Rule from its console" in table.send("ruling", ruling="time").json()["error"]
