"""The report as HTML: a body for the server's page, and a whole page that needs no other file."""

from functools import cache
from importlib.resources import files

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pacenote.analysis.report import Finding, boards, charts
from pacenote.analysis.report.facts import Facts
from pacenote.analysis.report.findings import percent, span
from pacenote.core.options import file_options, write_value
from pacenote.core.wording import sentence
from pacenote.kit.registry import game_of
from pacenote.kit.times import clock

_TITLES = {
    "length": "Race length",
    "defeats": "Where races are lost",
    "lead": "Lead changes",
    "skill": "Skill and luck",
    "choices": "Choices never worth making",
}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pacenote.analysis.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=percent, span=span, sentence=sentence)
    environment.filters["title_of"] = lambda topic: _TITLES.get(topic, f"Wins by {topic}")
    return environment


def body(facts: Facts, findings: list[Finding], drivers: tuple[str, ...], stopped: str) -> Markup:
    drawn = [
        (board.title, Markup(boards.marked(board, number, facts.blackspots)))
        for number, board in enumerate(facts.playtest.boards())
    ]
    template = _environment().get_template("body.html")
    return Markup(
        template.render(
            facts=facts,
            game=game_of(facts.setup.course),
            findings=findings,
            drivers=drivers,
            stopped=stopped,
            options=_changed_options(facts),
            charts={topic: list(map(Markup, each)) for topic, each in _charts(facts).items()},
            boards=drawn,
            letters=boards.LETTERS,
        )
    )


def whole(title: str, content: str) -> str:
    """Return a page that holds the product's own styles."""
    static = files("pacenote") / "web" / "static"
    sheets = (static / f"{name}.css" for name in ("base", "pages", "report"))
    styles = Markup("\n".join(sheet.read_text("utf-8") for sheet in sheets))
    template = _environment().get_template("page.html")
    return template.render(title=title, body=Markup(content), css=styles)


def _changed_options(facts: Facts) -> list[str]:
    game, options = game_of(facts.setup.course), facts.setup.options
    usual, chosen = msgspec.to_builtins(game.options({})), msgspec.to_builtins(options)
    from_files = file_options(game.options_type)
    return [
        f"{name} = {value['name'] if name in from_files else write_value(value)}"
        for name, value in chosen.items()
        if value != usual.get(name)
    ]


def _charts(facts: Facts) -> dict[str, list[str]]:
    counts = facts.counts
    drawn = {h: [charts.shares(rows, "Wins for each start")] for h, rows in facts.wins.items()}
    drawn |= {topic: [] for topic in _TITLES}
    times = counts["winning time"]
    if len(counts["length"]) > 1 or not times:
        turns = sentence(f"{facts.playtest.turn}s")
        drawn["length"].append(charts.histogram(counts["length"], turns))
    if times:
        grain = 1 if all(time == int(time) for time in times) else 0.01
        label = "Winning time" if facts.seats > 1 else "Time"
        drawn["length"].append(charts.histogram(times, label, grain, clock))
    if counts["lead changes"]:
        drawn["lead"].append(charts.histogram(counts["lead changes"], "Lead changes"))
    if facts.leads:
        drawn["lead"].append(charts.shares(list(facts.leads.values()), "The leader then wins"))
    if facts.duels:
        drawn["skill"].append(charts.shares(list(facts.duels.values()), "The best bot wins"))
    if general := [habit for habit in facts.habits if not habit.spot and habit.judged]:
        general.sort(key=lambda habit: -habit.taken / habit.offered)
        drawn["choices"].append(charts.habits(general))
    return drawn
