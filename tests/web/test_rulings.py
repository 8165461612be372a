"""A reader can tell, word for word, our rulings from each designer's rules."""

import re
from html.parser import HTMLParser

import pytest

from pacenote.kit.registry import find_game
from pacenote.web.rulebook import rulebook
from tests.shipped import NAMES

# Passages of each page. Ours are between « and », and the rest is the designer's.
PASSAGES = {
    "rallyman": [
        "three special stages («a course may hold 1 to 12»). Each stage has its winner",
        "at once. «A retired driver takes no further part, and ranks below all finishers, by"
        " stages finished and then place along the road». «The rally ends early",
        "does not finish before its last die». Hazards play no part in this. «The dice named",
        "it retires instead, with no card for that turn». The move is legal",
        "gear 1: 20, 0, 0; gear 2: 26, 0, 0; gear 3: 9, 9, 9; gear 4: 2, 13, 13; gear 5: 1, 15, 14."
        " «Every draw is from the gear's whole pile».",
        "spot. «It takes no card for that turn, but a loss already charged under 7.1 stands».",
        "to mend one flat, for «spare_seconds = 60». The gear becomes 0",
        "«A straight or bump space holds two cars, a narrow one holds one». «A corner's road",
        "two over a bump. «12. Comparing times The solver",
        "out of the rally all the same.» At the screen",
    ],
    "grandprix": [
        "Each driver rolls «2d6»; the highest takes pole",
        "1 crashes «crashes» 2, 3 loses 1 Control;",
        "is no pass». The passing driver takes one Control Check, however many cars are there."
        " «If stopped, the car stays in the space that it was leaving, at its place in the queue».",
        "«Leaving the last space is a pass like any other».",
        "must still finish. «If all crash, nobody wins, and no page or list shows a winner».",
    ],
    "bobsleigh": [
        "all later ones. «A run's cut is wholly one kind or the other». «Later cuts",
        "adds hundredths («at most 20») for this run",
        "in all later runs. «This holds whatever was carried, and for every corner",
        "each segment's time, «which can be read in three ways»: «pace A corner's time",
    ],
    "cirque": [
        "«Footprints never overlap: a model that a rule would put on another goes to the nearest"
        " free place». «If there is none",
        "on the starting line. «Where it does not fit abreast, it starts in rows drawn by lot, 1.5"
        " inches apart».",
        "«Progress is gates passed, then the shortest drivable way to the next, through gaps that"
        " the model fits; a flyer's way is straight».",
        "«Terrain: rough costs 2 inches for each inch; treacherous calls for an easy check on"
        " entering; impassable ground and the table's edge block the way». Bridges",
        "«Actions, and their EP and dice» Its own rule",
        "pedal. «Fatigue costs movement dice, as the sheet says; Coast and Coast 2 need movement",
        "On a failure roll two dice, «plus 1 for every two marks», and read",
        "«The referee says whether it is hard or easy; with none, it is hard for one-wheeled"
        " conveyances and easy for the rest». The angles",
        "«Instead of an action, a pilot may manhandle the conveyance, free: up to 3 inches in any"
        " direction, ending on any heading that fits».",
        "«Row 1, 2 3, 4 5 6 Wheels",
        "together. «Moves are then placed leader first, each at the furthest free point of its"
        " path, or the nearest free place».",
        "move a conveyance, or let a latecomer in». «A latecomer starts",
    ],
}
# Every chapter's count of labels, so that none is lost in rewording.
LABELS = {
    "rallyman": [8, 2, 2, 3, 9, 2, 5, 3, 7, 1, 4, 1, 1, 1],
    "grandprix": [4, 0, 2, 1, 4, 2, 4, 1, 1],
    "bobsleigh": [4, 3, 1, 1, 3, 2, 4, 1],
    "cirque": [16, 15, 4, 0, 10, 5, 7, 6, 3, 2, 9],
}


class Reading(HTMLParser):
    """The page's words, with « and » round what is shaded and ® for a label."""

    def __init__(self, game):
        super().__init__()
        self.text, self._open = "", []
        self.feed(rulebook(find_game(game)).body)
        self.text = " ".join(self.text.split()).replace("« ", "«").replace(" »", "»")
        self.text = self.text.replace(" ®", "®")

    def handle_starttag(self, tag, attributes):
        kind = "ours" if tag == "mark" else dict(attributes).get("class")
        self.text += {"ours": "«", "ruling": "®"}.get(kind, "")
        self._open.append((tag, kind))

    def handle_endtag(self, tag):
        opened, kind = self._open.pop()
        assert opened == tag
        self.text += "»" * (kind == "ours")

    def handle_data(self, data):
        if ("small", "ruling") not in self._open:
            self.text += data


@pytest.mark.parametrize("game", PASSAGES)
def test_the_shading_covers_our_words_and_no_others(game):
    text = Reading(game).text.replace("®", "")
    assert [passage for passage in PASSAGES[game] if passage not in text] == []


@pytest.mark.parametrize("game", LABELS)
def test_no_chapter_loses_a_label(game):
    chapters = re.split(r"<h2[^>]*>(?=\d)", rulebook(find_game(game)).body)[1:]
    assert [chapter.count("our ruling") for chapter in chapters] == LABELS[game]


@pytest.mark.parametrize("game", NAMES)
def test_every_label_is_on_shaded_words(game):
    text = Reading(game).text
    assert "[R" not in text
    unshaded = re.sub("«[^«»]*»", "", text)
    # This chapter's heading speaks for all its rules but one, and they are shaded one by one.
    assert not re.search("[«»®]", unshaded.replace("6. Passing®", ""))
