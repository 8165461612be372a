"""docs/designing/new-game.md builds examples/regatta, and nothing else."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.kit.registry import find_game
from tests.plugins import REGATTA, ROOT, SMALL_GAMES, installed

PAGE = (ROOT / "docs/designing/new-game.md").read_text(encoding="utf-8")
FILES = {
    path.relative_to(REGATTA).as_posix(): path.read_text(encoding="utf-8")
    for path in REGATTA.rglob("*")
    if path.suffix in (".py", ".toml", ".md") and ".pytest_cache" not in path.parts
}


def blocks():
    found = defaultdict(list)
    for title, code in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```$', PAGE, re.M | re.S):
        found[title].append(code)
    return {title: "\n".join(parts) for title, parts in found.items()}


def test_the_page_holds_every_file_of_the_package():
    assert {title: code for title, code in blocks().items() if title != "further"} == FILES


def test_the_package_is_small_and_imports_only_the_kit():
    assert sum(text.count("\n") for text in FILES.values()) <= 250
    trees = (ast.parse(text) for name, text in FILES.items() if name.endswith(".py"))
    imported = {
        getattr(node, "module", None) or node.names[0].name
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    ours = {name for name in imported if name.startswith("pacenote")}
    assert ours == {"pacenote.kit", "pacenote.kit.conformance"}


def test_the_kit_is_light_to_import():
    script = "import sys, pacenote.kit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "fastapi", "jinja2", "rich", "sqlalchemy"} & set(loaded)


def test_the_game_of_turns_is_raced_to_its_end():
    with installed(**SMALL_GAMES):
        exec(blocks()["further"], parts := {})
        game = replace(find_game("regatta"), rules=parts["PushOn"])
    course = Course(game, game.course_type("Reach", 20))
    match = Match(course, game.options({}), [Seat(n, "random") for n in "AB"], Dice.seeded(1))
    list(match.run())
    assert [row.finished for row in match.pending.standings] == [True, False]


def test_no_placeholder_is_left_in_the_designers_pages():
    for page in (ROOT / "docs/designing").glob("*.md"):
        assert "@@" not in page.read_text(encoding="utf-8"), page.name


def test_the_further_parts_work():
    with installed(**SMALL_GAMES):
        exec(blocks()["further"], parts := {})
        game = replace(
            find_game("regatta"),
            options_type=parts["Options"],
            check_course=parts["check_course"],
            random_course=parts["random_course"],
            bots={"bold": parts["Bold"]},
            browser=lambda: parts["BROWSER"],
        )
    course = game.course_from_seed(1)
    seats = [Seat("Ann", "bold"), Seat("Bo", "random")]
    match = Match(course, game.options({"crowding": "no"}), seats, Dice.seeded(1))
    list(match.run())
    assert match.finished
    assert game.ui.table.scene(match, match.view(None), ()).overlay.count("M-24 10") == 2
