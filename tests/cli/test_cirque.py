import json
import re
from pathlib import Path

import pytest

import pacenote
from pacenote.core.record import write_record
from pacenote.library.matches import start

HEAD = 'format = 1\ngame = "cirque"\nname = "Ours"\n'
PLAY = "play cirque --seed 1 --out race.json --set turn_limit=2 --seats"


def record():
    return json.loads(Path("race.json").read_text(encoding="utf-8"))


def test_a_race_is_played_on_suggestions_saved_and_resumed_to_the_same_end(run):
    keys = ["iron duchess", "map", "field", "gallery", "help", "p", *["s"] * 12]
    whole = run(PLAY, "you:Ann,novice", typed=keys)
    straight_through = record()
    assert re.search(r"Place +Pilot +Result", whole.out)
    assert "Lady Thrapston (novice)" in whole.out
    assert "└─" in whole.out

    run(PLAY, "you:Ann,novice", "--force", typed=["2", "s"])
    assert record()["private"]
    assert run("play race.json --json", typed=["s"] * 12).json["finished"]
    assert record() == straight_through
    assert "table move:" in run("replay race.json --steps").out


def test_a_move_is_taken_back_across_its_measurements(run):
    ran = run(PLAY, "you:Ann:steam,you:Bo:steam", typed=["2", "brake at 0", "undo"])
    assert "Took back: straight, brake at 0." in ran.out
    assert record()["steps"][-1].startswith("roll move")


@pytest.mark.parametrize("faces", ["1234565", "1 2 3 4 5 6 5", "1+2+3+4+5+6+5", "1, 2, 3 4 5 6 5"])
def test_many_real_dice_are_typed_on_one_line(run, faces):
    rest, go = '{ name = "Rest", energy = 0, dice = 0 }', 'name = "Go", energy = 0, dice = 7'
    sheet = f"[steam]\nenergy_dice = 2\nactions = [{rest}, {{ {go}, basic = true }}]"
    Path("ours.toml").write_text(HEAD + sheet)
    seats, typed = "you:Ann:steam,you:Bo:steam", ["34", "56", "1", "go", "123", faces]
    ran = run(PLAY, seats, "--typed-dice", "--set", "pack=ours.toml", typed=typed)
    assert "Energy for Ann: roll 2 dice. Type such as 3 6," in ran.out
    assert "There are 7 dice" in ran.out
    assert record()["steps"][-1] == "typed move: 1, 2, 3, 4, 5, 6, 5"


def test_thirty_pilots_have_thirty_names_and_places(run):
    seats = ",".join(["random:small-steam"] * 30)
    standings = run(PLAY.replace("=2", "=1"), seats, "--json").json["standings"]
    assert [row["place"] for row in standings] == list(range(1, 31))
    names = {row["name"] for row in standings}
    assert len(names) == 30
    assert not any(map(str.isdigit, "".join(names)))
    assert "2 to 30" in run("play cirque --seats", f"{seats},random").refusal


def test_resuming_cannot_change_a_seats_conveyance(run):
    run(PLAY, "you:steam,random")
    assert run(PLAY, "you:iron-duchess,random", "--resume").code == 0
    assert "a different --seats" in run(PLAY, "you:wind,random", "--resume").refusal


def test_a_real_tables_record_is_sent_to_the_browser(run):
    match = start(pacenote.load_course("cirque"), "you:Ann,you:Bo", 1, {})
    for step in ("referee: real table", "seat 1: enter steam", "seat 2: enter wind"):
        match.play_text(step)
    list(match.run())
    Path("race.json").write_text(write_record(match, private=True), encoding="utf-8")
    assert "`pacenote serve` (open the record" in run("play race.json").refusal
    assert "Race on with: pacenote serve (open" in run("replay race.json").out
    race = pacenote.replay("race.json")
    with pytest.raises(pacenote.IllegalMove, match="waits for the referee of a real table"):
        race.play("steam ahead")


def test_the_gallery_lists_what_a_seat_may_name(run):
    first, *_ = run("cirque gallery --json").json["conveyances"]
    assert first["name"] in run("cirque gallery").out
    run(PLAY, f"you:{first['pick']},random")
    assert record()["steps"][0] == f"seat 1: enter {first['name']}"


def test_a_pack_is_written_edited_checked_and_raced(run):
    path = Path("my  pack, 1.5")
    assert run("cirque pack --json --out", path).json == {"out": str(path)}
    assert "It changes nothing." in run("cirque check", path).out
    path.write_text(re.sub(r"\nhit_points = \d+", "\nhit_points = 19", path.read_text("utf-8")))
    assert run("cirque check --json", path).json["changes"] == ["figures.hit_points"]
    assert "already exists" in run("cirque pack --out", path).refusal
    assert "Wounds 0/19" in run(PLAY, "you:steam,random", "--set", f"pack={path}").out
    assert run(PLAY, "you:steam,random", "--resume", "--set", f"pack={path}").code == 0


def test_a_packs_own_gallery_is_listed_and_picked_from(run):
    cab = '{ name = "[red]Cab", category = "wind", size = "small", weapon = "cane" }'
    Path("ours.toml").write_text(f"{HEAD}gallery = [{cab}]")
    assert "[red]Cab" in run("cirque gallery --pack ours.toml").out
    run(PLAY, "you:red-cab,random:steam", "--set", "pack=ours.toml")
    assert record()["steps"][0] == "seat 1: enter [red]Cab"
    assert record()["steps"][1].startswith("seat 2: build medium steam")


@pytest.mark.parametrize(
    "command",
    [
        "cirque check bad.toml",
        "cirque gallery --pack bad.toml",
        "course check cirque --set pack=bad.toml",
        "play cirque --set PACK=bad.toml",
        "simulate cirque --bots club,club --set pack=bad.toml",
    ],
)
def test_every_command_refuses_a_bad_pack_alike(run, command):
    Path("bad.toml").write_text(f"{HEAD}[figures]\nhit_points = 0\n")
    assert run(command).refusal == (
        "bad.toml, line 5, figures, hit_points: 0 is not possible here. "
        "Write a whole number from 1 to 20."
    )


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("play cirque --set pack=lost.toml", "lost.toml: there is no such file"),
        ("play cirque --set pack=", "is not a file's name"),
        ("play cirque --set pack.name=x", "as in pack=mine.toml"),
        ("play rallyman --set pack=lost.toml", "the key 'pack' is unknown"),
    ],
)
def test_a_pack_that_is_no_file(run, command, problem):
    assert problem in run(command).refusal
