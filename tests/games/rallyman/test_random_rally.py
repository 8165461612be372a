import msgspec
import pytest

from pacenote.core.errors import BadInput
from pacenote.core.schema import convert
from pacenote.games.rallyman.course import MOST_STAGES, Rally
from pacenote.games.rallyman.random_rally import random_rally
from pacenote.games.rallyman.road import roads

RALLIES = [random_rally(seed) for seed in range(-5, 95)]


def test_a_seed_gives_the_same_rally_on_every_python():
    rally = random_rally(7)
    assert (rally.name, [(road.name, road.length) for road in roads(rally)]) == (
        "Otter Trophy",
        [("Heron Lane", 56), ("Raven Pass", 75), ("Curlew Sands", 53)],
    )


def test_seeds_give_different_rallies():
    assert len({rally.stages for rally in RALLIES}) == len(RALLIES)


def test_a_random_rally_could_have_come_from_a_file():
    for rally in RALLIES:
        assert convert(msgspec.to_builtins(rally), Rally) == rally


def test_stages_are_well_paced():
    for road in (road for rally in RALLIES for road in roads(rally)):
        assert 40 <= road.length <= 90
        assert 4 <= road.length / sum(1 for space in road.places if space.corner) <= 13
        assert len(road.checkpoints) == 1


@pytest.mark.parametrize("stages", [1, MOST_STAGES])
def test_it_has_as_many_stages_as_asked_for_each_with_its_own_name(stages):
    assert len({stage.name for stage in random_rally(1, stages).stages}) == stages


@pytest.mark.parametrize("stages", [0, MOST_STAGES + 1])
def test_an_impossible_number_of_stages_is_refused(stages):
    with pytest.raises(BadInput, match="cannot have"):
        random_rally(1, stages)
