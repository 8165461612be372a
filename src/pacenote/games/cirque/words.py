"""The game's things in the reader's language. Packs, courses and records keep the English."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pacenote.core.language import tr, tr_as, translated
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.moves import Part
from pacenote.games.cirque.pack import Category, Conveyance, Question, Size
from pacenote.games.cirque.packs import KEPT_BACK, sample, standard_pack


@cache
def _shipped() -> frozenset[str]:
    courses = (path.read_text("utf-8") for path in (files(__package__) / "courses").iterdir())
    values: list[Any] = [tomllib.loads(text) for text in (sample(), *courses)]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    return frozenset(value for value in values if isinstance(value, str))


def shown(text: str) -> str:
    """Translate a name or a sentence of a pack or a course, unless it is a user's own."""
    said = translated(text)
    return said if said == text or text in _shipped() else text


def quiz(question: Question) -> tuple[str, list[str], str]:
    """Return what is asked, the answers in the order that moves number them, and the right one."""
    say = translated if question in (*standard_pack().questions, KEPT_BACK) else str
    return say(question.ask), [say(each) for each in question.offered], say(question.answer)


def category(it: Category) -> str:
    return {
        "steam": tr_as("conveyance", "steam"),
        "galvanic": tr_as("conveyance", "galvanic"),
        "clockwork": tr_as("conveyance", "clockwork"),
        "muscle": tr_as("conveyance", "muscle"),
        "supernatural": tr_as("conveyance", "supernatural"),
        "flying": tr_as("conveyance", "flying"),
        "wind": tr_as("conveyance", "wind"),
    }[it]


def size(it: Size) -> str:
    return {
        "small": tr_as("conveyance", "small"),
        "medium": tr_as("conveyance", "medium"),
        "large": tr_as("conveyance", "large"),
    }[it]


def kind(it: Conveyance) -> str:
    """Return such as `medium steam`."""
    return tr("{size} {category}", size=size(it.size), category=category(it.category))


def part(it: Part) -> str:
    return {
        "wheels": tr_as("target of a blow", "wheels"),
        "engine": tr_as("target of a blow", "engine"),
        "steering": tr_as("target of a blow", "steering"),
        "pilot": tr_as("target of a blow", "pilot"),
    }[it]


def strain(it: str) -> str:
    return tr_as("strain", "stress") if it == "stress" else tr_as("strain", "redline")


def effect(it: Effect) -> str:
    """Name it as a chart does."""
    return {
        "nothing": tr_as("chart", "nothing"),
        "easy check": tr("easy check"),
        "hard check": tr("hard check"),
        "dodge": tr_as("chart", "dodge"),
        "displaced": tr_as("chart", "displaced"),
        "crash": tr_as("chart", "crash"),
        "lose energy": tr_as("chart", "lose energy"),
        "lose activation": tr_as("chart", "lose activation"),
        "lose a die": tr_as("chart", "lose a die"),
        "no turning": tr_as("chart", "no turning"),
        "bad things": tr_as("chart", "bad things"),
        "light wound": tr_as("chart", "light wound"),
        "serious wound": tr_as("chart", "serious wound"),
        "wrecked": tr_as("chart", "wrecked"),
    }[it]


def check(hard: bool) -> str:
    return tr("hard check") if hard else tr("easy check")


def roll(name: str) -> str:
    """Return what a roll is for, or whose its dice are, from the name that records give it."""
    return {
        "answer": tr_as("roll", "answer"),
        "attack": tr_as("roll", "attack"),
        "attacker": tr_as("roll", "attacker"),
        "bad things": tr_as("chart", "bad things"),
        "cad check": tr_as("roll", "cad check"),
        "card": tr_as("roll", "card"),
        "chart": tr_as("roll", "chart"),
        "check": tr_as("roll", "check"),
        "crash chart": tr_as("roll", "crash chart"),
        "deal": tr_as("roll", "deal"),
        "defender": tr_as("roll", "defender"),
        "displacement": tr_as("roll", "displacement"),
        "drift": tr_as("in the wind", "drift"),
        "easy check": tr("easy check"),
        "energy": tr_as("roll", "energy"),
        "energy lost": tr_as("roll", "energy lost"),
        "engine chart": tr_as("roll", "engine chart"),
        "fortune": tr_as("roll", "fortune"),
        "hard check": tr("hard check"),
        "inches": tr_as("roll", "inches"),
        "move": tr_as("roll", "move"),
        "question": tr_as("roll", "question"),
        "ram": tr_as("chart", "ram"),
        "ram chart": tr_as("roll", "ram chart"),
        "rammer": tr_as("roll", "rammer"),
        "saving throw": tr("saving throw"),
        "side": tr_as("roll", "side"),
        "spoiler chart": tr_as("roll", "spoiler chart"),
        "steering chart": tr_as("roll", "steering chart"),
        "target": tr_as("roll", "target"),
        "weapon chart": tr_as("roll", "weapon chart"),
        "wheels chart": tr_as("roll", "wheels chart"),
        "wind": tr_as("roll", "wind"),
    }[name]
