from tests.games.rallyman.table import corner, rally, stage, start, straight


def test_12_a_finishers_score_is_the_pile_minus_markers():
    (row,) = start(straight(1)).attack("1 2").drive("1, 2").standings
    assert row.scored_seconds == row.seconds == 38


def test_12_retiring_adds_at_least_3600_seconds_to_the_time_so_far():
    table = rally(stage(straight(1)), stage(straight(4), corner(1))).fit().drive("1, 2").fit()
    (row,) = table.attack("1 2 3 4").drive("1, 2, 3, 4, 5").standings
    assert (row.seconds, row.scored_seconds) == (None, 40 + 20 - 4 + 3600)


def test_12_on_a_long_rally_retiring_adds_the_slowest_card_for_every_space():
    long = stage(straight(4), corner(1), straight(45)), stage(straight(30))
    table = rally(*long, card_seconds=(50, 70, 30, 20, 10)).fit()
    (row,) = table.attack("1 2 3 4").drive("1, 2, 3, 4, 5").standings
    assert row.scored_seconds == 20 - 4 + 70 * 80
