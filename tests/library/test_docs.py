import doctest
import re
from pathlib import Path

import pytest

import pacenote
from pacenote.core.options import list_options
from pacenote.files.courses import parse_course
from pacenote.kit.registry import all_games

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {path.name: path for path in DOCS.rglob("*.md")}


def page(name):
    return PAGES[name].read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", ["library.md", "dice.md"])
def test_the_python_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(examples(name, "pycon")), {}, name, "", 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


def test_the_example_courses_open():
    not_courses = ("cirque-packs.md", "alerts.md")
    pages = PAGES.keys() - not_courses
    texts = [text for name in pages for text in examples(name, "toml")]
    assert texts
    assert all(parse_course(text.encode()).name for text in texts)


def test_the_example_record_replays(tmp_path):
    text = examples("records.md", "json")[0]
    (tmp_path / "race.json").write_text(text)
    assert pacenote.replay(tmp_path / "race.json").finished


def test_every_public_name_is_documented():
    names = list(pacenote.__all__)
    for kind in (pacenote.Race, pacenote.Course):
        names += [name for name in vars(kind) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page("library.md"))] == []


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_option_is_documented(game):
    options = [option.name for option in list_options(game.options_type)]
    assert [name for name in options if f"`{name}`" not in page(f"{game.name}.md")] == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    broken = []
    for path in [*PAGES.values(), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]:
        for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)", path.read_text(encoding="utf-8")):
            target = path.parent / file if file else path
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append((path.name, file, heading))
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    assert [name for name in PAGES if f"/{name})" not in readme] == []
