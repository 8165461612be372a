"""Regatta, a small sailing race for Pacenote."""

from pacenote.kit import Game
from regatta.course import River
from regatta.events import narrate
from regatta.rules import Regatta

GAME = Game(
    name="regatta",
    title="Regatta",
    seats=range(1, 5),
    course_type=River,
    courses=("heron-reach",),
    rules=Regatta,
    narrate=narrate,
    blurb="Set a sail in secret, hope for the right wind, and keep off the shoals.",
    driver="skipper",
    bot_names=("Curlew", "Tern", "Grebe"),
)
