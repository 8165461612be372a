import json
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decision, Entry, Resignation, Ruling
from pacenote.core.record import write_record
from pacenote.games.bobsleigh.bots.random_orders import RandomOrders
from pacenote.games.bobsleigh.orders import Amend, Sheet
from tests.games.bobsleigh.ice import KINDS, Ice

TWO = ("Ann", "Bo")


def test_a_postal_run_waits_for_the_game_master_and_players_enter_before_the_first():
    ice = Ice(seats=(), postal=True)
    with pytest.raises(IllegalMove, match="nobody has entered"):
        ice.rule("close run 1")
    ice.play(Entry("Ann"))
    assert ice.send("3S").pending.seats == (0,)
    with pytest.raises(IllegalMove, match="the next run is run 1"):
        ice.rule("close run 2")
    with pytest.raises(IllegalMove, match="before the first run"):
        ice.race("3").play(Entry("Bo"))


@pytest.mark.parametrize("ruling", ["close run 1", "deadline May", "amend run 1 seat 1 to 3S"])
def test_a_table_has_no_game_master(ruling):
    with pytest.raises(IllegalMove, match="no game master"):
        Ice().rule(ruling)


def test_a_revived_bobs_missing_runs_are_nmrs():
    ice = Ice(seats=TWO, postal=True).race("6", "1T", "3S").race("5")
    ice.rule("amend run 1 seat 1 to 6T")
    assert [(run.time, run.nmr) for run in ice.bob().descents] == [(999, False), (1001, True)]
    assert ice.pending.seats == (0, 1)


def test_a_revival_opens_nobody_elses_sealed_orders():
    ice = Ice(seats=TWO, postal=True).race("6", "1T", "3S").send("P3 1256T", 1)
    assert "1256T" not in json.dumps(write_record(ice.rule("amend run 1 seat 1 to 6T")))


def test_an_amendment_that_makes_later_orders_illegal_is_refused_with_each():
    ice = Ice(postal=True).race("3", "3S").race("1", "-S").send("-T")
    with pytest.raises(IllegalMove, match=r"run 2, bob 1: corner 1.*run 3, bob 1: corner 1"):
        ice.rule("amend run 1 seat 1 to 4S")


def test_an_amendment_can_end_a_competition_and_another_reopen_it():
    ice = Ice(postal=True).race("6", "6S").race("2", "2T")
    assert ice.rule("amend run 1 seat 1 to 1T").finished
    assert not ice.rule("amend run 1 seat 1 to 5S").finished
    assert [run.time for run in ice.bob().descents] == [1000, 999]


def raced(seed, sheet_for):
    """Three runs on the seed's dice. Bo cannot crash out, so they are all raced."""
    chance = Random(seed)
    options = {"pace": chance.choice(["push", "momentum", "flat"]), "runs": 3, "points": 6}
    options["crash"] = chance.choice(["out", "penalty"])
    ice = Ice(" ".join(chance.sample(KINDS, 3)), TWO, postal=True, seed=seed, **options)
    for run in range(1, 4):
        if not ice.bob().out and (sheet := sheet_for(ice, run)):
            ice.play(Decision(0, sheet))
        ice.send("25S 25S 25S", 1).rule(f"close run {run}")
        list(ice.run())
    return ice


def test_an_amendment_equals_having_sent_those_orders_in_the_first_place():
    outcomes = set()
    for seed in range(120):
        chance, sent = Random(seed), {}

        def random_orders(ice, run, chance=chance, sent=sent):
            if chance.random() < 0.8:
                sent[run] = RandomOrders(ice.rules).choose(ice.view(0), chance)
            return sent.get(run)

        ice = raced(seed, random_orders)
        run = chance.randint(1, len(ice.bob().descents))
        fresh = Ice(ice.course).bob()
        sent[run] = Sheet(((1, RandomOrders(ice.rules).orders(fresh, chance)),))
        amendment, was_out = Ruling(Amend(run, 0, sent[run])), ice.bob().out
        try:
            direct = raced(seed, lambda _, run, sent=sent: sent.get(run))
        except IllegalMove:
            with pytest.raises(IllegalMove):
                ice.play(amendment)
            outcomes.add("refused")
            continue
        ice.play(amendment)
        for key in ("descents", "fixed", "cut", "out"):
            assert getattr(ice.bob(), key) == getattr(direct.bob(), key), seed
        assert ice.pending == direct.pending
        outcomes.add((was_out, ice.bob().out))
    assert outcomes >= {"refused", (False, False), (True, False), (False, True)}


def two_typed_runs(first):
    ice = Ice("standard combination", ("Ann", "Bo", "Cy"), postal=True)
    ice.race(first, "1T 3S", "P1! 6S 25S; bob 2 3S 3S", "2S 2S").play(Resignation(2))
    return ice.race("2 3+3", None, "4S 3T").send("5S 5S", 1)


@pytest.mark.parametrize(("wrong", "right"), [("6 2+5", "2 3+4"), ("2 3+4", "6 2+5")])
def test_corrected_lines_equal_having_typed_them_in_the_first_place(wrong, right):
    ice, direct = two_typed_runs(wrong), two_typed_runs(right)
    assert ice.bob().out != direct.bob().out
    ice.rule(f"amend run 1 lines to {right}")
    assert replace(ice.state, amended_lines=()) == direct.state
    assert ice.told()[-1].endswith(f"best lines of run 1 to {right.replace(' ', ', ')}.")


def test_only_typed_lines_are_corrected_and_only_to_what_the_dice_can_give():
    ice = Ice("easy", postal=True).race("3", "3S").send("-S")
    for lines, problem in (("1", "cannot give"), ("3 3", "cannot give"), ("4", "run 2, seat 1")):
        with pytest.raises(IllegalMove, match=problem):
            ice.rule(f"amend run 1 lines to {lines}")
    ice.rule("close run 2").roll()
    with pytest.raises(IllegalMove, match="the program rolled run 2"):
        ice.rule("amend run 2 lines to 3")
