from pacenote.core.language import tr
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.state import Bob


def guidance(options: Options, bob: Bob) -> str:
    if not bob.descents:
        corners = tr(
            "Each corner rolls a best line. Cover numbers near it, at a point each. Tight gains on"
            " a hit; safe forgives a miss by one."
        )
        push = tr("A faster push speeds every corner too.")
        if options.pace == "flat":
            push = tr("A faster push saves time at the start.")
        return " ".join([corners, push, tr("Unspent points are lost.")])
    if len(bob.descents) + 1 == options.runs:
        return tr("The last run: a cut for good is no longer worth its double price.")
    if any(bob.fixed):
        return tr("A number that hit a best line is now fixed (★): always covered, and free.")
    return tr(
        "Nothing is fixed yet. Hit a best line exactly, and that number is free from then on."
    )
