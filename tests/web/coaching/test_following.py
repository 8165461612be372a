"""A hint is clicked, and then only what the page offers first, to the end of the turn."""

from html.parser import HTMLParser

import pytest

from pacenote.analysis.hints import tips
from pacenote.games.cirque.moves import Attack, Plot
from tests.consulting import prepared, quick_match, raced, steps_of
from tests.following import (
    assert_cost_only,
    every_game_and_seed,
    in_fifth_on_space_eight,
    somewhere,
    turn_goes_on,
)
from tests.web.test_frames import Page


class Buttons(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            self.found.append(dict(attributes))


class Follower:
    """Keeps its plan, and drives a line, as the table's script does."""

    def __init__(self, client, host, match):
        self.page, self.since = Page(client, host, match, hints=True), len(match.steps)
        prepared(host, self.page.id)
        self.frame, self.plan = self.page.frame(), []
        self.page.post("hint", seat=0)
        self.catch_up()

    @property
    def match(self):
        with self.page.host.table(self.page.id) as table:
            return table.snapshot()

    def catch_up(self):
        seen = {"shown": self.frame["step"], "version": self.frame["version"]}
        self.frame = self.page.frame(plan=self.plan, **seen)
        self.plan = self.frame["scene"]["plan"]

    def button(self, name=None):
        """Without a name, the one that is offered first."""
        found = Buttons(self.frame["tips"] + self.frame["scene"]["panel"]).found
        return next(it for it in found if (it.get("id") == name if name else "data-first" in it))

    def press(self, button):
        if "data-plan" in button:
            self.plan = button["data-plan"].split("|")
            return self.catch_up()
        then = button.get("data-then")
        onward = {"move": button["data-move"], "then": then.split("|") if then else []}
        while onward:
            self.plan = onward["then"]
            self.page.move(onward["move"])
            self.catch_up()
            onward = "data-run" in button and self.frame["scene"]["onward"]
        return None

    def follow(self, number=1):
        self.press(self.button(f"tip-{number}"))
        for _ in range(9):
            if not turn_goes_on(self.match, self.since):
                return self.match
            first = self.button()
            # An order sheet opens on its first number, and has only one thing to send.
            self.press(first if "data-move" in first else self.button("seal"))
        raise AssertionError(f"the turn is stuck at {self.button()}")


@pytest.mark.parametrize("seed", range(3))
def test_a_time_attack_keeps_the_order_of_its_hint(client, host, seed):
    ann = Follower(client, host, in_fifth_on_space_eight(seed))
    assert "Time attack: 5, 4, gas, gas" in ann.frame["tips"]
    ann.press(ann.button("tip-1"))
    assert [die.removesuffix(" hazard") for die in ann.plan] == ["5", "4", "gas", "gas"]
    assert ann.button()["data-move"] == "5"
    assert ann.page.frame()["scene"]["plan"] == ann.plan  # A reload keeps it.
    assert steps_of(host, ann.page.id).count("hint: seat 1") == 1


@every_game_and_seed
def test_following_any_hint_to_the_end_of_its_turn_loses_nothing_more(client, host, name, seed):
    match = somewhere(name, seed)
    found = tips(match.coach, match.view(0))
    number = seed % 3 % len(found)
    ann = Follower(client, host, match)
    assert_cost_only(found[number], ann.follow(number + 1), ann.since)


def test_a_line_of_the_players_own_is_not_taken_over(client, host):
    ann = Follower(client, host, in_fifth_on_space_eight(0))
    ann.press(ann.button("tip-1") | {"data-then": "4|5"})
    assert ann.plan == ["4", "5"]
    assert "The co-driver calls" in ann.frame["tips"]
    ann.press(ann.button("roll"))
    assert "tip-1" not in ann.frame["tips"]


def test_a_call_can_be_cleared_and_ends_with_its_turn(client, host):
    ann = Follower(client, host, in_fifth_on_space_eight(0))
    ann.press(ann.button("tip-1"))
    ann.plan = []
    ann.catch_up()
    assert ann.plan == []
    ann.follow()
    assert "tip-1" not in ann.page.frame()["tips"]


@pytest.mark.parametrize(
    "wanted",
    [lambda move: isinstance(move, Attack), lambda move: isinstance(move, Plot) and move.ram],
    ids=["a blow", "a ram"],
)
def test_a_blow_or_a_ram_that_is_called_is_offered_before_the_peaceful_move(client, host, wanted):
    for seed in range(20):
        match = raced(quick_match("cirque", ["Ann", *["bot:club"] * 4], seed), "best", steps=400)
        own = [n for n, step in enumerate(match.steps) if match.text(step).startswith("seat 1")]
        if found := [n for n in own if wanted(match.steps[n].given.move)]:
            break
    text = match.text(match.steps[found[0]])
    match.rewind(own[own.index(found[0]) - 1])
    ann = Follower(client, host, match)
    ann.press(ann.button("tip-1"))
    if "The co-driver calls" not in ann.frame["tips"]:
        ann.press(ann.button())
    panel = Buttons(ann.frame["scene"]["panel"]).found
    assert [f"seat 1: {it['data-move']}" for it in panel if "data-first" in it] == [text]
