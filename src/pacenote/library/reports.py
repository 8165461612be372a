"""A balance report, as the library gives it."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from pacenote.analysis.report import Finding
from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.survey import Gathered
from pacenote.files.disk import save_text
from pacenote.library.catalogue import FilePath


@dataclass(frozen=True, kw_only=True)
class WinRate:
    by: str
    """It is `seat`, `bot` or a game's own heading; or `skill`, for the best bot's duels."""
    name: str
    starts: int
    rate: float
    low: float
    high: float
    """With `low`, it makes a 95% interval."""
    clear: bool
    """It says whether the rate is too far from an even share to be luck."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """It shows itself in a notebook."""

    findings: tuple[Finding, ...]
    win_rates: tuple[WinRate, ...]
    never_taken: tuple[str, ...]
    """The best bot often had these choices, and never made them."""
    _title: str = field(repr=False)
    _body: str = field(repr=False)

    def html(self) -> str:
        """Return one page that needs no other file."""
        from pacenote.analysis.report.page import whole

        return whole(self._title, self._body)

    def save(self, path: FilePath) -> None:
        """Write the page, replacing any file at `path`."""
        save_text(Path(path), self.html())

    def _repr_html_(self) -> str:
        size = 'width="100%" height="700"'
        return f'<iframe title="Balance report" {size} srcdoc="{escape(self.html())}"></iframe>'


def body_of(report: Report) -> str:
    """Return the report's body, for a page that brings the styles itself."""
    return report._body


def report_of(
    setup: RaceSetup, gathered: Gathered, drivers: tuple[str, ...], stopped: str
) -> Report:
    # Matplotlib and SciPy are slow to import.
    from pacenote.analysis.report import page
    from pacenote.analysis.report.facts import Facts
    from pacenote.analysis.report.findings import findings

    facts = Facts(setup, gathered)
    told = findings(facts)
    rates = (
        WinRate(
            by=by,
            name=share.name,
            starts=share.tries,
            rate=share.rate.value,
            low=share.rate.low,
            high=share.rate.high,
            clear=bool(share.lean),
        )
        for by, shares in {**facts.wins, "skill": list(facts.duels.values())}.items()
        for share in shares
    )
    return Report(
        findings=tuple(told),
        win_rates=tuple(rates),
        never_taken=tuple(habit.name for habit in facts.habits if habit.judged and not habit.taken),
        _title=setup.course.name,
        _body=page.body(facts, told, drivers, stopped),
    )
