"""The commentator: he tells everything, exactly, and leaves users' text alone."""

import re
from itertools import product
from types import NoneType, UnionType
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.protocol import Event
from pacenote.core.wording import ordinal
from pacenote.games.cirque import events, rulings
from pacenote.games.cirque.cards import card_name, card_symbol
from pacenote.games.cirque.course import Circuit, Line, Omen, Referee, Spoiler
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.narration import narrate
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import Action, BadThing, Conveyance
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.rules.engine import Engine
from pacenote.games.cirque.state import JOKER

NAMES = ("Ann", "Bo")
PACK = standard_pack()
STOKE = Action(name="Stoke", energy=4, dice=1)
STRAIN = Action(name="Strain", energy=-3, dice=5, strain="stress")
GATE = Line(at=(20, 20), heading=0, width=10)
CIRCUIT = Circuit(
    name="The Lawn",
    start=GATE,
    gates=(GATE, replace(GATE, name="The Sundial")),
    referees=(Referee("The Vicar", (1, 1)), Referee("Miss Pym", (2, 2))),
    spoilers=(
        Spoiler(name="The Geese", at=(3, 3)),
        Spoiler(name="The Goat", at=(4, 4), attack="The Goat butts {pilot}", miss="It dozes off."),
    ),
    fortune=(Omen(text=""), Omen(text="{pilot} finds a sovereign.", who="last", gift=6)),
)


def told(event, names=NAMES, circuit=CIRCUIT):
    return narrate(Engine(circuit, Options(), len(names)), names, event)


def examples(kind):
    """Values of a type, with every choice that a Literal, a flag or a union offers."""
    known = {
        NoneType: [None],
        bool: [False, True],
        int: [1],
        str: ["QS"],
        Action: [STOKE, STRAIN, replace(STRAIN, strain="redline")],
        BadThing: [BadThing(2, effect) for effect in get_args(Effect)],
        Conveyance: PACK.gallery[:1],
    }
    if kind in known:
        return known[kind]
    if get_origin(kind) is Literal:
        return get_args(kind)
    if get_origin(kind) is tuple:
        return [(each,) * length for each in examples(get_args(kind)[0]) for length in (1, 2)]
    if isinstance(kind, UnionType) or get_args(kind):
        return [each for member in get_args(kind) for each in examples(member)]
    assert issubclass(kind, Struct)
    fields = {name: examples(get_type_hints(kind)[name]) for name in kind.__struct_fields__}
    return [kind(**dict(zip(fields, each, strict=True))) for each in product(*fields.values())]


KINDS = [
    kind
    for kind in vars(events).values()
    if isinstance(kind, type) and issubclass(kind, Event)
    if kind not in (Event, events.PilotEvent)
]


def silent(event):
    """What the table shows, or another line has already said."""
    match event:
        case events.Drove() | events.Shifted() | events.Gifted() | events.FortuneRolled(omen=None):
            return True
        case events.Stopped(stop="spent" | "finish") | events.Acted(rolls=True):
            return True
        case events.CardTurned(real=False):
            return True
    return False


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_event_is_told_in_whole_sentences(kind):
    for event in examples(kind):
        line = told(event)
        assert bool(line) != silent(event), event
        assert not re.search(r"None|[{}_]|\.\.|  |\b1 (inches|hit points)", line), line
        assert not re.search(r"\b(he|she|his|her|him)\b", line, re.IGNORECASE), line
        assert not line or (line[-1] in ".!" and not line[0].islower()), line


def test_every_kind_of_ruling_reads_differently():
    lines = {told(events.Overruled(examples(kind)[0])) for kind in get_args(rulings.Ruled)}
    assert len(lines) == len(get_args(rulings.Ruled))


@pytest.mark.parametrize("name", ["{pilot}", "{0.__class__} %s", "<b>&amp;", "van der berg", "Jr."])
def test_a_name_is_never_reworded(name):
    for event in (each for kind in KINDS for each in examples(kind)):
        expected = told(event).replace("Bo", name).replace("..", ".")
        assert told(event, ("Ann", name)) == expected


def test_braces_in_users_text_stay_text():
    text = "{0} {pilot.x} {} }{ %s hits {pilot}."
    circuit = replace(
        CIRCUIT,
        spoilers=(Spoiler(name="{pilot}", at=(1, 1), attack=text, miss=text),),
        fortune=(Omen(text=text),),
    )
    for event in (
        events.Spoiled(0, 1),
        events.ChartRolled(1, "spoiler", 0, 1, "nothing"),
        events.OmenFell(0, 1),
        events.BadThingRolled(1, (1, 1), 2, BadThing(2, "nothing", text)),
    ):
        assert "{0} {pilot.x} {} }{ %s hits Bo." in told(event, circuit=circuit)


@pytest.mark.parametrize(
    ("event", "facts"),
    [
        (events.Displaced(0, (2, 3), "left", 3), ["Ann", "swing the rear 3 inches to the left"]),
        (events.Displaced(0, (5, 1), "right", 1), ["rear 1 inch to the right"]),
        (events.Crashed(1, True), ["Bo tips over", "on its side"]),
        (events.Drifted(0, 5, 2), ["2 inches downwind"]),
        (events.WindRolled(2, 120), ["4 o'clock", "120°"]),
        (events.WindRolled(6, 360), ["12 o'clock", " 0°"]),
        (events.Checked(0, True, "turn", (5, 3, 4), "stayed up", 1), ["Hard", "5-3-4", "−1 EP"]),
        (events.BadThingRolled(0, (3, 4), 9, BadThing(9, "crash")), ["Ann: 9 (3+4, and 2 for"]),
        (events.Drained(0, 5, 2), ["loses 2 EP"]),
        (events.Wounded(0, True, 1), ["movement die", "1 hit point left"]),
        (events.Stopped(0, "conveyance", 1, 1), ["Ann", "Bo (−1 EP)"]),
        (events.Rammed(0, 1, False, (6, 2), (3,), True), ["Ann deliberately rams Bo", "through"]),
        (events.Fought(0, 1, "pilot", "cane", (1, 2), (6,), "struck back"), ["Bo strikes back"]),
        (events.CadChecked(0, 1, "left", 5, True, 2), ["Miss Pym", "Cad mark 2 of 3 for Ann"]),
        (events.GatePassed(0, 1, 0), ["gate 2, The Sundial"]),
        (events.Spoiled(0, 1), ["The Geese", "Bo"]),
        (events.OmenFell(1, 0), ["Ann finds a sovereign.", "6 EP"]),
        (events.OmenFell(1, None), ["Everyone finds a sovereign."]),
        (events.Left(1, "finished", 2), ["Bo", "2nd"]),
    ],
)
def test_a_line_is_also_the_instruction(event, facts):
    line = told(event)
    assert [fact for fact in facts if fact not in line] == [], line


def test_a_spoiler_is_named_once():
    assert told(events.Spoiled(1, 0)) == "The Goat butts Ann."


def test_every_phrasing_of_a_roll_gives_the_inches_and_the_dice():
    phrasings = set()
    for dice in product(range(1, 7), repeat=3):
        line = told(events.MoveRolled(0, dice, None))
        assert f" {sum(dice)} inches ({dice[0]}+{dice[1]}+{dice[2]})" in line
        phrasings.add(re.sub(r"\d", "", line))
    assert len(phrasings) > 5


@pytest.mark.parametrize("on_screen", [True, False])
def test_an_action_and_its_cost_are_told_once(on_screen):
    acted = events.Acted(0, STRAIN, -3, rolls=on_screen)
    lines = told(acted) + told(events.MoveRolled(0, (1, 2, 3, 4, 5), acted))
    assert lines.count("Strain (−3 EP, stress)") == 1


def test_a_question_is_put_without_a_sign_of_its_answer():
    for index, question in enumerate(PACK.questions):
        line = told(events.QuestionPut(index))
        assert question.ask in line
        for number, choice in enumerate(question.offered, 1):
            assert f"({number}) {choice}" in line
            assert line.count(choice) == 1
        assert question.answer in told(events.QuestionSettled(index, False, 0))


def test_ordinals():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 22, 30)
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 30th"


def test_cards_in_words_and_symbols():
    cards = ("QS", "10H", "AD", "2C", JOKER)
    assert [card_symbol(card) for card in cards] == ["Q♠", "10♥", "A♦", "2♣", "Joker"]
    assert [card_name(card) for card in cards] == [
        "queen of spades",
        "ten of hearts",
        "ace of diamonds",
        "two of clubs",
        "joker",
    ]
