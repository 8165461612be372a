from tests.games.bobsleigh.ice import Ice


def test_7_1_a_bob_without_orders_repeats_them_a_permanent_cut_included():
    ice = Ice(postal=True).race("6", "P2! 25T").race("2").race("1")
    assert [(run.push, run.nmr) for run in ice.bob().descents] == [
        (498, False),
        (496, True),
        (494, True),
    ]
    assert len({run.orders for run in ice.bob().descents}) == 1
    assert "Run 2 of 4. Off the push: Ann 4.96 (NMR)." in ice.told()


def test_7_1_each_bob_is_an_nmr_on_its_own():
    ice = Ice().race("6", "3S; bob 2 4T").race("4", "5S")
    assert (ice.last().nmr, ice.last(0, 2).nmr, ice.last(0, 2).time) == (False, True, 999)


def test_7_2_with_no_previous_orders_it_is_three_safe_everywhere():
    ice = Ice("standard standard standard", postal=True).race("3 4 6")
    assert (ice.last().nmr, ice.last().push, ice.adjustments()) == (True, 500, [0, 0, 2])


def test_7_3_later_orders_replace_earlier_ones_at_a_table():
    ice = Ice(seats=("Ann", "Bo")).send("P1! 1S; bob 2 1S").race("6", "6T", "3S")
    assert (ice.last().time, ice.bob().cut, len(ice.state.teams[0].bobs)) == (999, 0, 1)


def test_7_3_by_post_each_bobs_orders_are_replaced_on_their_own():
    ice = Ice(postal=True).send("1S; bob 2 5S").race("6", "6T")
    assert (ice.last().time, ice.last(0, 2).time, ice.last(0, 2).nmr) == (999, 1000, False)
