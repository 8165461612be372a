"""Rally Grand Prix's first lesson. Each exercise is a duel, which the coach judges exactly."""

from pacenote.core.language import tr_later
from pacenote.kit.training import Exercise, Moment

_LAST_CHECK = "space1=17,control1=7,control2=9,turn=1,dice=6-4"

LESSON = (
    Exercise(
        course="county-fair",
        moment=Moment("space1=6,space2=5,turn=1,dice=5-2"),
        title=tr_later("Two dice, one choice"),
        idea=tr_later(
            "Move the higher die at High Speed, or the lower at Controlled. First home wins."
        ),
        task=tr_later("You drive car 1, and the track ahead is open. Choose a speed."),
        moral=tr_later(
            "On open track High Speed costs nothing. A double is always Controlled Speed."
        ),
    ),
    Exercise(
        course="mudlark-meadow",
        moment=Moment("space1=2,space2=1,turn=1,dice=6-4"),
        title=tr_later("Stop markers"),
        idea=tr_later(
            "A marker has one effect for each speed. “Stop” ends the turn on the marker."
        ),
        task=tr_later("Get as far as you can."),
        moral=tr_later("The lower die can go further. Read the markers before the dice."),
    ),
    Exercise(
        course="boneshaker",
        moment=Moment("space1=7,control1=9,space2=6,control2=9,turn=1,dice=4-3"),
        title=tr_later("Control"),
        idea=tr_later(
            "Control is the car’s grip. “Wear” takes 1 away for good, and at 2 the car crashes."
        ),
        task=tr_later("Is one more space worth its price?"),
        moral=tr_later("Control is spent, and seldom won back. Buy real ground with it."),
    ),
    Exercise(
        course="devils-bowl",
        moment=Moment("space1=12,control1=9,space2=10,control2=9,turn=1,dice=5-4"),
        title=tr_later("Control Checks"),
        idea=tr_later(
            "At a “check”, roll two dice at or under your Control, less the marker’s number."
        ),
        task=tr_later("One failure in six is a crash. Read the odds, and choose."),
        moral=tr_later(
            "Most other failures cost 1 Control, which makes the next check harder still."
        ),
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=7,space2=9,control2=5,turn=1,dice=4-2"),
        title=tr_later("Passing"),
        idea=tr_later(
            "To leave a rival’s space from behind, you take a check. Then the rival takes one."
        ),
        task=tr_later("You have Control 10, and car 2 has 5. Pass, or tuck in behind?"),
        moral=tr_later(
            "A pass is a weapon against a worn car. Ending in a rival’s space is no pass."
        ),
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=10,space2=9,turn=1,dice=3-1"),
        title=tr_later("Put it behind you"),
        idea=tr_later("A marker acts as you enter its space, and never as you start from it."),
        task=tr_later("Be stopped in the Puddle, or stay short of it?"),
        moral=tr_later("Short of a stop marker, next turn’s higher die is wasted too."),
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=16,control1=9,space2=16,control2=9,turn=1,moved=2,dice=3-2"),
        title=tr_later("Who moves first"),
        idea=tr_later("In each round the highest Control moves first. Of equals, the leader does."),
        task=tr_later("You both have Control 9, and yours is the last turn of this round. Choose."),
        moral=tr_later("Last in one round and first in the next is two turns running."),
    ),
    Exercise(
        course="county-fair",
        moment=Moment(f"{_LAST_CHECK},space2=12"),
        title=tr_later("Nurse a lead"),
        idea=tr_later("Only the win counts, however late it comes. A leader has the most to lose."),
        task=tr_later("The line is in reach, and car 2 is five spaces back. Choose."),
        moral=tr_later("Count the turns that your rival needs before you take a risk."),
    ),
    Exercise(
        course="county-fair",
        moment=Moment(f"{_LAST_CHECK},space2=21"),
        title=tr_later("Risk everything"),
        idea=tr_later("Second place is worth no more than a crash."),
        task=tr_later("The same space and the same dice, but now car 2 is nearly home. Choose."),
        moral=tr_later("The right speed depends on the race, and not on the odds alone."),
    ),
)
