"""What the races show, as a designer would be told it. Nothing is claimed that luck explains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pacenote.analysis.evidence import Estimate, quantile
from pacenote.analysis.report import Finding
from pacenote.analysis.report.facts import LEAST_RACES, Facts, Share
from pacenote.core.wording import count, listed, sentence
from pacenote.kit.times import clock

_NARROW = 0.05
"""An edge that is surely smaller than this is not worth a designer's evening."""
_MOST_NAMED = 4


def percent(share: float) -> str:
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return f"{share:.0%}"


def span(estimate: Estimate) -> str:
    return f"{estimate.low:.0%} to {estimate.high:.0%}"


def _hedged(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} (likely {span(estimate)})"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} others"] if more > 1 else names)


def findings(facts: Facts) -> list[Finding]:
    wins = [_wins(facts, heading, shares) for heading, shares in facts.wins.items()]
    defeats = [_defeats(facts)] if facts.playtest.setbacks_are else []
    return [*wins, _length(facts), *defeats, *_lead(facts), *_skill(facts), _choices(facts)]


def _advice(facts: Facts, topic: str, wanted: bool = True) -> str:
    return facts.playtest.remedies.get(topic, "") if wanted else ""


def _wins(facts: Facts, heading: str, shares: list[Share]) -> Finding:
    fair = shares[0].fair or 0
    top, bottom = (pick(shares, key=lambda share: share.rate.value) for pick in (max, min))
    detail = (
        f"The most successful, {top.name}, wins {_hedged(top.rate)} of its starts, and the least, "
        f"{bottom.name}, {_hedged(bottom.rate)}. An even share is {percent(fair)}."
    )
    if top is bottom:
        detail = f"Each wins {_hedged(top.rate)} of its starts."
    if other := facts.tangle(heading):
        cure = "Let the seats rotate"
        if {heading, other}.isdisjoint({"seat"}):
            cure = f"Give every {other if heading == 'bot' else heading} the same bot"
        headline = f"These races cannot tell the {heading} from the {other}."
        return Finding(heading, headline, f"{detail} The two went together. {cure} to part them.")
    strong, weak = ([s.name for s in shares if s.lean == lean] for lean in (1, -1))
    if strong or weak:
        parts = [
            f"{_some(names)} win{'s' * (len(names) == 1)} {way} than an even share"
            for names, way in ((strong, "more"), (weak, "less"))
            if names
        ]
        headline = f"The {heading} matters: {', and '.join(parts)}."
        detail += " The gap is too wide to be luck."
        return Finding(heading, headline, detail, heading != "bot", _advice(facts, heading))
    if heading != "bot" and any(share.lean for share in facts.wins.get("bot", ())):
        cure = f"Race the same bot in every seat to see whether the {heading} matters."
        headline = f"No {heading} is clearly ahead, but such unequal bots could hide an edge."
        return Finding(heading, headline, f"{detail} {cure}")
    edge = max(max(share.rate.high - fair, fair - share.rate.low) for share in shares)
    if edge <= _NARROW:
        return Finding(heading, f"No {heading} has an edge of more than five points.", detail)
    unseen = f"Luck could explain that, but an edge of up to {edge * 100:.0f} points could hide in"
    headline = f"No {heading} is clearly ahead."
    return Finding(heading, headline, f"{detail} {unseen} so few races.")


def _middle(column: Counter[Any]) -> list[Any]:
    return [quantile(column, share) for share in (0.1, 0.5, 0.9)]


def _length(facts: Facts) -> Finding:
    counts, turn = facts.counts, facts.playtest.turn
    short, usual, long = _middle(counts["length"])
    headline = f"A typical race lasts {count(usual, turn)}"
    details = [f"At least eight races in ten last {short} to {long} {turn}s."] * (short < long)
    if times := counts["winning time"]:
        quick, middling, slow = map(clock, _middle(times))
        done = "won" if facts.seats > 1 else "driven"
        headline += f", and is {done} in {middling}"
        details.append(f"At least eight in ten are {done} in {quick} to {slow}.")
    if counts["margin"]:
        details.append(f"The runner-up is typically {quantile(counts['margin'], 0.5):g} s behind.")
    out = counts["drivers"]["out"] / facts.races / facts.seats
    details.append(
        f"{sentence(percent(out))} of starters are put out." if out else "Nobody was put out."
    )
    if unwon := facts.races - counts["races"]["won"]:
        details.append(f"In {percent(unwon / facts.races)} of races, everybody is.")
    if deadly := out > 1 / 3:
        headline += f", but {percent(out)} of starters are put out"
    advice = _advice(facts, "length", deadly)
    return Finding("length", f"{headline}.", " ".join(details), deadly, advice)


def _defeats(facts: Facts) -> Finding:
    spots, defeats = facts.blackspots, "defeats" if facts.seats > 1 else "drives"
    meaning = f"A setback is {facts.playtest.setbacks_are}."
    if not spots:
        return Finding("defeats", "No race was lost to a setback.", meaning)
    worst, placed = spots[0], sum(each.share.value for each in spots)
    if len(spots) == 1 or worst.share.low > spots[1].share.high:
        headline = f"More drivers come to grief at {worst.spot.name} than anywhere else."
    else:
        headline = f"The worst place seen was {worst.spot.name}, but others may be as bad."
    detail = (
        f"In {_hedged(worst.share)} of {defeats}, the worst setback came at {worst.spot.name}, "
        f"most often {worst.mostly}. "
    )
    if (clean := round(1 - placed, 9)) > 0:
        detail += f"In {percent(clean)} there was no setback at all. "
    lopsided = worst.share.low > 0.4 and len(spots) > 3
    return Finding("defeats", headline, detail + meaning, lopsided, _advice(facts, "defeats"))


def _lead(facts: Facts) -> Iterator[Finding]:
    if not (changes := facts.counts["lead changes"]):
        return
    each = sum(number * races for number, races in changes.items()) / facts.races
    headline = f"The lead changes {each:.1f} times a race"
    if each < 0.1:
        headline = f"The lead {'hardly ever' if each else 'never'} changes"
    detail = f"In {percent(changes[0] / facts.races)} of races it never changes. "
    halfway = facts.leads.get(2)
    if halfway:
        headline += f", and the leader at halfway wins {percent(halfway.rate.value)} of the time"
        detail += f"The halfway leader's chance is likely {span(halfway.rate)}"
        level = facts.races - halfway.tries
        detail += (
            f", leaving out {count(level, 'race')} with no one leader then. " if level else ". "
        )
    if not (equals := "bot" not in facts.wins):
        detail += "Unequal bots make a lead look safer than it is between equals. "
    detail += f"The lead is taken {facts.playtest.lead_taken}."
    settled = bool(equals and halfway and halfway.rate.low > 0.85)
    yield Finding("lead", f"{headline}.", detail, settled, _advice(facts, "lead", settled))


def _skill(facts: Facts) -> Iterator[Finding]:
    if not (duel := facts.duels.get("novice")):
        return
    if duel.lean > 0:
        verdict = "Skill mostly decides" if duel.rate.low > 0.75 else "Skill counts"
    elif duel.lean < 0:
        verdict = "Careful play backfires"
    elif duel.tries < LEAST_RACES:
        verdict = "It is too early to judge skill"
    else:
        verdict = "Luck decides" if duel.rate.high < 0.6 else "It is not clear that skill counts"
    duels = count(duel.tries, "duel")
    headline = f"{verdict}: the best bot beat a novice in {percent(duel.rate.value)} of {duels}."
    rates = [f"{_hedged(each.rate)} {each.name}" for each in facts.duels.values()]
    detail = (
        f"The best bot also raced {duels} with each of the others, changing "
        f"seats. It won {listed(rates)}. In a game of pure luck it would win half."
    )
    lottery = duel.lean <= 0 and duel.rate.high < 0.6
    advice = _advice(facts, "skill", lottery)
    if not (lottery or duel.lean):
        advice = "Run more races before changing anything for this."
    yield Finding("skill", headline, detail, lottery, advice)


def _choices(facts: Facts) -> Finding:
    judged = [habit for habit in facts.habits if habit.judged]
    never = [habit for habit in judged if not habit.taken]
    rare = [habit.name for habit in judged if habit.shunned and habit.taken]
    if not facts.habits:
        return Finding("choices", "The best bot had no choice to make.", "")
    if not judged:
        cure = f"A choice is judged once the best bot has met it in {LEAST_RACES} races."
        return Finding("choices", "There were too few races to judge the choices.", cure)
    details = []
    if never:
        some = f"{len(never)} choices seem" if never[1:] else "One choice seems"
        headline = f"{some} never worth making: {_some([habit.name for habit in never])}."
        bound = percent(max(habit.at_most for habit in never))
        details.append(
            f"The best bot never made {'them' if never[1:] else 'it'}. A longer test might find a "
            f"use, but likely in at most {bound} of races. A person may still be tempted."
        )
    else:
        headline = "Every choice that could be judged is sometimes worth making."
    if rare:
        details.append(f"It chose {_some(rare)} at most once in a hundred chances.")
    if unmet := len(facts.habits) - len(judged):
        details.append(f"{sentence(count(unmet, 'choice'))} came up too seldom to judge.")
    detail = " ".join(details) or "The best bot made each of them at some time."
    remedies = dict.fromkeys(habit.remedy for habit in judged if habit.shunned and habit.remedy)
    return Finding("choices", headline, detail, bool(never), " ".join(remedies))
