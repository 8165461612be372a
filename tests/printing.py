"""Courses to print, the most awkward that each game allows among them."""

from importlib.resources import files

from tests.hosts import course_text

LONG = "Wm " * 19 + "Wmw"


def awkward(game, name=LONG):
    """A file whose names are all `name`, with as many rows on its sheets as will ever be."""
    named, told = f"name = '''{name}'''", "'''" + "Tally-ho, what! " * 18 + "'''"
    head = f"format = 1\ngame = '{game}'\n{named}\ndescription = {told}\n"
    if game == "rallyman":
        return course_text(name=name, stages=4)
    if game == "grandprix":
        hazard = f"[[hazards]]\n{named}\nhigh = 'check-10'\ncontrolled = 'check+10'\nspace = "
        return head + "length = 52\n" + "".join(f"{hazard}{n}\n" for n in range(1, 53))
    if game == "bobsleigh":
        return head + f"[[corners]]\n{named}\nkind = 'combination'\n" * 12
    spoiler = f"[[spoilers]]\nat = [9, 9]\nattack = {told}\nmiss = {told}\nname = "
    spoilers = "".join(f"{spoiler}'''{n} {name[:57]}'''\n" for n in range(12))
    start = "start = { at = [60, 30], heading = 90, width = 40 }\n"
    gate = f"[[gates]]\n{named}\nat = [80, 30]\nheading = 90\nwidth = 10\n"
    return head + start + gate + spoilers + f"[[fortune]]\ntext = {told}\n" * 6


def shipped_file(game, course):
    return files(game.package).joinpath(f"courses/{course}.toml").read_bytes()
