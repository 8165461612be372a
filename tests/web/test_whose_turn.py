"""What each person at a distance is shown, in every game."""

from random import Random

import pytest

from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Ruling
from pacenote.files.courses import shipped_course
from pacenote.games.cirque.rulings import CallLightning
from pacenote.hosting import moves
from pacenote.kit.registry import all_games
from pacenote.kit.web.access import Access
from pacenote.web.frames import live_frame
from tests.distance import seated
from tests.games.cirque.ui.web.ring import sprint, values

VISITORS = {0: Access(seats=(0,)), 1: Access(seats=(1,)), None: Access()}


def play_for(table, seat):
    match = table.match
    chosen = match.game.bots["random"](match.rules).choose(match.view(seat), Random(1))
    moves.move(table, table.version, seat, match.rules.write_move(chosen))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_only_those_whose_turn_it_is_get_controls_and_no_screen_is_passed(host, game):
    course, seats = shipped_course(game.ui.table.quick_course), [Seat("Ann"), Seat("Bo")]
    table_id = seated(host, Match(course, game.options({}), seats, Dice.seeded(1))).id
    with host.table(table_id) as table:
        moves.play(table, table.version, None)
        for _ in range(4):
            awaited = table.awaited()
            for seat, access in VISITORS.items():
                frame = live_frame(table, access, None, "", ())
                controls = f"{frame.scene.panel}{frame.scene.overlay}"
                assert ("data-move=" in controls or "data-plan=" in controls) == (seat in awaited)
                assert ("Your turn" if seat in awaited else "Waiting for") in frame.whose
                assert frame.scene.panel.strip()
                assert "Pass to" not in frame.scene.panel
            play_for(table, awaited[0])


def test_a_lightning_plot_opens_at_once_and_again_when_withdrawn(host):
    with host.table(seated(host, sprint("Ann", "Bo", lightning=True)).id) as table:
        moves.play(table, table.version, Ruling(CallLightning()))
        while not table.match.pending.sealed:
            play_for(table, table.awaited()[0])
        assert "data-figures" in live_frame(table, VISITORS[0], None, "", ()).scene.panel
        play_for(table, 0)
        (plot,) = values(live_frame(table, VISITORS[0], None, "", ()).whose, "data-then")
        assert "data-then" not in live_frame(table, VISITORS[1], None, "", ()).whose
        moves.take_back(table, table.version, VISITORS[0])
        assert list(live_frame(table, VISITORS[0], None, "", [plot]).scene.plan) == [plot]
