import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice


def costs(ice, orders):
    forecast = ice.rules.preview(ice.view(0), [ice.rules.read_move(orders)])
    return ice.options.points - forecast.bobs[0][1].points_left


def pushes(ice):
    return [descent.push for descent in ice.bob().descents]


def test_2_1_the_standard_push_takes_five_seconds_and_is_free():
    assert costs(Ice(), "3S") == 1
    assert pushes(Ice().race("3", "3S")) == [500]


@pytest.mark.parametrize(("cut", "price"), [(1, 1), (2, 3), (3, 7), (4, 15), (5, 31)])
def test_2_2_a_cut_lasts_one_run_and_its_price_doubles(cut, price):
    ice = Ice(points=40)
    assert costs(ice, f"P{cut} 3S") == price + 1
    assert pushes(ice.race("6", f"P{cut} 3S").race("6", "3S")) == [500 - cut, 500]


@pytest.mark.parametrize(("cut", "price"), [(1, 2), (2, 6), (3, 14)])
def test_2_3_a_permanent_cut_costs_double_and_holds(cut, price):
    ice = Ice()
    assert costs(ice, f"P{cut}! 3S") == price + 1
    assert pushes(ice.race("6", f"P{cut}! 3S").race("6", "3S").race("6", "3S")) == [500 - cut] * 3


def test_2_3_later_cuts_start_again_from_the_reduced_time():
    ice = Ice().race("6", "P2! 3S")
    assert (costs(ice, "P1 3S"), costs(ice, "P1! 3S")) == (2, 3)
    ice.race("6", "P1 3S").race("6", "P1! 3S").race("6", "E1 3S")
    assert pushes(ice) == [498, 497, 497, 498]


@pytest.mark.parametrize("orders", ["P1 P1! 3S", "P1 E1 3S", "E1! 3S"])
def test_2_3_a_push_is_wholly_of_one_kind(orders):
    with pytest.raises(IllegalMove, match="is not an order"):
        Ice().send(orders)


def test_2_4_easing_up_gives_two_points_a_hundredth_for_one_run():
    ice = Ice(points=1, extra_points=1)
    with pytest.raises(IllegalMove, match="Spend 1 fewer"):
        ice.send("E2 123456S")
    assert pushes(ice.race("6", "E2 12345S").race("6", "3S")) == [502, 500]


def test_2_4_by_twenty_at_most():
    assert pushes(Ice().race("3", "E20 3S")) == [520]
    with pytest.raises(IllegalMove, match="20 at most"):
        Ice().send("E21 3S")
