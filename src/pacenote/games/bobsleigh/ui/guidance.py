from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.state import Bob


def guidance(options: Options, bob: Bob) -> str:
    if not bob.descents:
        push = "saves time at the start" if options.pace == "flat" else "speeds every corner too"
        return (
            "Each corner rolls a best line. Cover numbers near it, at a point each. Tight gains on"
            f" a hit; safe forgives a miss by one. A faster push {push}. Unspent points are lost."
        )
    if len(bob.descents) + 1 == options.runs:
        return "The last run: a cut for good is no longer worth its double price."
    if any(bob.fixed):
        return "A number that hit a best line is now fixed (★): always covered, and free."
    return "Nothing is fixed yet. Hit a best line exactly, and that number is free from then on."
