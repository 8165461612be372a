import json
from pathlib import Path

import pytest

import pacenote

SAFE = "--set gear_hazards=0,0,0,0,0 --set gas_hazards=0"
SOLO = "play lane.toml --seats you:Ann --out r.json"
pytestmark = pytest.mark.usefixtures("lane")


def steps(path="r.json"):
    return json.loads(Path(path).read_text(encoding="utf-8"))["steps"]


def moves():
    return [step.partition(": ")[2] for step in steps() if step.startswith("seat")]


def test_bots_alone_ask_nothing_and_a_seed_repeats(run, data_folder):
    def asked():
        pytest.fail("it asked")

    command = "play lane.toml --seats club,club,novice --seed 5 --json"
    first, second = run(command, watch=asked), run(command, watch=asked)
    assert first == second
    assert first.json["finished"]
    assert {row["name"] for row in first.json["standings"]} == {"Club 1", "Club 2", "Novice"}
    assert not data_folder.exists()


def test_a_whole_race_typed_a_line_at_a_time(run):
    typed = ["asphalt", "1 2 gas gas stop", "attack 3 4 5 gas", "3 4 5 g", "5 gas gas 4 3"]
    ran = run(f"{SOLO} {SAFE} --json", typed=typed)
    assert ran.json["standings"] == [
        {
            "place": 1,
            "seat": 1,
            "name": "Ann",
            "bot": None,
            "finished": True,
            "seconds": 40 + 10 + 30 - 4,
            "reason": None,
        }
    ]


def test_looking_and_mistyping_change_nothing(run):
    typed = ["asphalt", "help", "choices", "board", "? 1 2 3", "preview 4", "1 3", "fly", "", "?"]
    ran = run(SOLO, typed=typed)
    assert moves() == ["tyres asphalt"]
    for words in ("take back your last move", "(1/108)", "first die is 1", "'fly' is not a move"):
        assert words in ran.out


def test_enter_makes_the_only_move(run):
    run(f"{SOLO} --set time_attack=false", typed=["asphalt", ""])
    assert moves() == ["tyres asphalt", "1"]


def test_a_line_pauses_when_a_hazard_makes_the_next_die_risky(run):
    ran = run(f"{SOLO} --set gear_hazards=6,6,6,6,6", typed=["asphalt", "1 2 gas stop"])
    assert moves() == ["tyres asphalt", "1", "2"]
    assert "Not played: gas stop." in ran.out


def test_undo_lasts_until_a_die_is_rolled(run):
    ran = run("play lane.toml --out r.json", typed=["snow", "undo", "asphalt", "1", "undo"])
    assert steps()[0] == "seat 1: tyres asphalt"
    assert moves()[2:] == ["1"]
    assert "Took back: tyres snow." in ran.out
    assert "no move to take back" in ran.out


def test_a_certain_crash_and_a_resignation_are_confirmed_at_a_keyboard(run):
    typed = ["asphalt", "1 2 3 4", "n", "resign", "", "resign", "y"]
    ran = run(SOLO, typed=typed, keyboard=True)
    assert moves() == ["tyres asphalt", "resign"]
    assert "too fast for the corner" in ran.out
    assert "out: resigned" in ran.out


def test_sealed_orders_leave_a_shared_screen_and_undo_does_not_repeat_them(run):
    corners = len(pacenote.Race("bobsleigh", "you").choices()[0].split())
    orders = " ".join(["6S"] * corners)
    ran = run("play bobsleigh --seats you:Ann,you:Bo", typed=[orders, "y", "undo"], keyboard=True)
    _, cleared, after = ran.out.partition("\x1b[2J")
    assert cleared
    assert "Took back: the last sealed orders." in after
    assert orders not in after


def test_typed_dice_are_marked_and_go_on_after_resuming(run):
    typed = ["asphalt", "1", "undo", "attack 1 2 gas", "h", "c x c", "chc", "1 2 gas", "2", "roll"]
    ran = run(f"{SOLO} --typed-dice", typed=typed)
    assert "there are 3 dice" in ran.out.lower()
    assert "cannot show 'x'" in ran.out
    assert steps()[1:3] == ["seat 1: attack 1 2 gas", "typed attack: clear, hazard, clear"]
    assert steps()[-1].startswith("roll die 2")
    run("play r.json", typed=["3", "Hazard"])
    assert steps()[-1] == "typed die 3: hazard"


def test_names_stay_text(run, lane):
    lane.write_text(lane.read_text().replace("Lane", "[/b]:smile:").replace("SS1", "[red]S"))
    typed = ["asphalt", "\x1b[2J", "resign"]
    ran = run("play lane.toml --seats you:[/i]:car: --out [u].json", typed=typed)
    for name in ("[/b]:smile:", "[red]S", "A [/i]:car:", "–  [/i]:car:", "[u].json"):
        assert name in ran.out
    assert "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play", "pacenote course list"),
        ("play --resume", "no unfinished race"),
        ("play lane.toml --seats you,clbu", "Write 'club'"),
        ("play lane.toml --seats Ann", "'you:Ann'"),
        ("play lane.toml --seats you:Ann,you:ann", "two drivers are named"),
        ("play lane.toml --set weather=wet", "options, weather: 'wet' is not a choice"),
        ("play lane.toml --out lane.toml", "is not a race's record"),
        ("play lane.toml --out nowhere/r.json", "cannot be written"),
        ("play missing.json", "missing.json: there is no such file"),
    ],
)
def test_refusals(run, command, words):
    assert words in run(command).refusal


def whole_race():
    race, typed = pacenote.Race("lane.toml", "you,club,random", seed=4), []
    while race.turn:
        typed.append(race.choices()[0])
        race.play(typed[-1])
    return typed, json.loads(race.record())["steps"]


@pytest.mark.parametrize(("stop", "code"), [(["quit"], 0), ([], 0), (["^C"], 130)])
def test_a_race_that_is_stopped_and_resumed_is_the_same_race(run, stop, code):
    typed, expected = whole_race()
    begin = "play lane.toml --seats you,club,random --seed 4 --out r.json"
    ran = run(begin, typed=typed[:3] + stop)
    assert ran.code == code
    assert ran.out.endswith("Race on with: pacenote play r.json\n")
    run(f"{begin} --resume", typed=typed[3:5] + stop)
    assert run("play r.json --json", typed=typed[5:]).json["finished"]
    assert steps() == expected


def test_every_step_is_saved_before_the_next_question(run):
    saved = []
    run(SOLO, typed=["asphalt", "1", "stop"], watch=lambda: saved.append(len(steps())))
    assert saved == [0, 1, 3, 4]


def test_a_save_that_another_terminal_has_raced_on_is_left_to_it(run, data_folder):
    run(SOLO, typed=["asphalt"])
    theirs = json.loads(Path("r.json").read_bytes())
    theirs["steps"] = ["seat 1: tyres snow"]
    once = iter([lambda: Path("r.json").write_text(json.dumps(theirs))])
    ran = run("play r.json --json", typed=["1", "stop"], watch=lambda: next(once, list)())
    (own,) = data_folder.rglob("races/*.json")
    assert (moves(), ran.json["record"]) == (["tyres snow"], str(own))
    assert steps(own)[-1] == "seat 1: stop"


def test_without_out_the_race_is_kept_in_the_data_folder(run, data_folder):
    ran = run("play lane.toml --seats you", typed=["snow", "^C"])
    (path,) = data_folder.rglob("*.json")
    assert str(path) in ran.out
    run("play lane.toml --seats you", typed=["resign"])
    assert run("play --resume --json", typed=["1"]).json["record"] == str(path)
    assert steps(path)[:2] == ["seat 1: tyres snow", "seat 1: 1"]


def test_ctrl_c_saves_a_race_of_bots_too(run, data_folder, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr("pacenote.core.match.Match.roll", interrupt)
        assert run("play lane.toml --seats club --seed 1").code == 130
    whole = run("play lane.toml --seats club --seed 1 --json").json
    assert run("play --resume --json").json["standings"] == whole["standings"]


def test_no_race_is_replaced_without_force(run):
    run(SOLO, typed=["snow"])
    assert "unfinished race" in run(SOLO).refusal
    assert moves() == ["tyres snow"]
    run(f"{SOLO} --force", typed=["resign"])
    assert moves() == ["resign"]
    assert "another race, which is finished" in run(SOLO).refusal
    assert moves() == ["resign"]


@pytest.mark.parametrize("change", ["--seed 2", "--seats you:Bo", "--set sisu=off", "first-gear"])
def test_resuming_cannot_change_the_race(run, change):
    run(f"{SOLO} --seed 1")
    assert "began with a different" in run(f"play --out r.json --resume {change}").refusal


def test_the_command_that_began_a_race_under_earlier_rules_resumes_it(run):
    Path("r.json").write_bytes((Path(__file__).parents[1] / "formats/private-1.json").read_bytes())
    assert run("play --out r.json --resume --set weather=variable --set start_order=lot").code == 0


def test_an_export_races_on_with_fresh_dice(run):
    race = pacenote.Race("lane.toml", "you", seed=1)
    race.play("tyres snow")
    race.play("1")
    race.save("export", private=False)
    assert "fresh" in run("play export --out r.json", typed=["2"]).out
    dice = json.loads(Path("r.json").read_text())["dice"]
    assert (dice["first_roll"], len(dice["seed"])) == (1, 64)
    assert len(steps()) == len(steps("export")) + 2


def test_a_finished_record_is_only_shown(run):
    run(SOLO, typed=["resign"])
    Path("r.json").write_text(text := json.dumps(json.loads(Path("r.json").read_text())))
    assert "out: resigned" in run("play r.json").out
    assert Path("r.json").read_text() == text


def test_a_bot_that_this_pacenote_lacks_is_refused_before_racing_on(run):
    run("play lane.toml --out r.json")
    Path("r.json").write_text(Path("r.json").read_text().replace('"club"', '"oracle"'))
    assert run("replay r.json").code == 0
    assert "r.json, seat 2: Rallyman has no bot 'oracle'" in run("play r.json").refusal


def test_a_game_masters_file_is_left_to_the_desk(run):
    run("bobsleigh new cup.json --course bobsleigh --players Ann,Bo")
    before = Path("cup.json").read_bytes()
    assert "pacenote bobsleigh run cup.json" in run("play cup.json").refusal
    assert "pacenote bobsleigh run cup.json" in run("replay cup.json").out
    assert Path("cup.json").read_bytes() == before
