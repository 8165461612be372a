"""Rally Grand Prix's first lesson. Each exercise is a duel, which the coach judges exactly."""

from pacenote.kit.training import Exercise, Moment

_LAST_CHECK = "space1=17,control1=7,control2=9,turn=1,dice=6-4"

LESSON = (
    Exercise(
        course="county-fair",
        moment=Moment("space1=6,space2=5,turn=1,dice=5-2"),
        title="Two dice, one choice",
        idea="Move the higher die at High Speed, or the lower at Controlled. First home wins.",
        task="You drive car 1, and the track ahead is open. Choose a speed.",
        moral="On open track High Speed costs nothing. A double is always Controlled Speed.",
    ),
    Exercise(
        course="mudlark-meadow",
        moment=Moment("space1=2,space2=1,turn=1,dice=6-4"),
        title="Stop markers",
        idea="A marker has one effect for each speed. “Stop” ends the turn on the marker.",
        task="Get as far as you can.",
        moral="The lower die can go further. Read the markers before the dice.",
    ),
    Exercise(
        course="boneshaker",
        moment=Moment("space1=7,control1=9,space2=6,control2=9,turn=1,dice=4-3"),
        title="Control",
        idea="Control is the car’s grip. “Wear” takes 1 away for good, and at 2 the car crashes.",
        task="Is one more space worth its price?",
        moral="Control is spent, and seldom won back. Buy real ground with it.",
    ),
    Exercise(
        course="devils-bowl",
        moment=Moment("space1=12,control1=9,space2=10,control2=9,turn=1,dice=5-4"),
        title="Control Checks",
        idea="At a “check”, roll two dice at or under your Control, less the marker’s number.",
        task="One failure in six is a crash. Read the odds, and choose.",
        moral="Most other failures cost 1 Control, which makes the next check harder still.",
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=7,space2=9,control2=5,turn=1,dice=4-2"),
        title="Passing",
        idea="To leave a rival’s space from behind, you take a check. Then the rival takes one.",
        task="You have Control 10, and car 2 has 5. Pass, or tuck in behind?",
        moral="A pass is a weapon against a worn car. Ending in a rival’s space is no pass.",
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=10,space2=9,turn=1,dice=3-1"),
        title="Put it behind you",
        idea="A marker acts as you enter its space, and never as you start from it.",
        task="Be stopped in the Puddle, or stay short of it?",
        moral="Short of a stop marker, next turn’s higher die is wasted too.",
    ),
    Exercise(
        course="county-fair",
        moment=Moment("space1=16,control1=9,space2=16,control2=9,turn=1,moved=2,dice=3-2"),
        title="Who moves first",
        idea="In each round the highest Control moves first. Of equals, the leader does.",
        task="You both have Control 9, and yours is the last turn of this round. Choose.",
        moral="Last in one round and first in the next is two turns running.",
    ),
    Exercise(
        course="county-fair",
        moment=Moment(f"{_LAST_CHECK},space2=12"),
        title="Nurse a lead",
        idea="Only the win counts, however late it comes. A leader has the most to lose.",
        task="The line is in reach, and car 2 is five spaces back. Choose.",
        moral="Count the turns that your rival needs before you take a risk.",
    ),
    Exercise(
        course="county-fair",
        moment=Moment(f"{_LAST_CHECK},space2=21"),
        title="Risk everything",
        idea="Second place is worth no more than a crash.",
        task="The same space and the same dice, but now car 2 is nearly home. Choose.",
        moral="The right speed depends on the race, and not on the odds alone.",
    ),
)
