"""The commands that follow `pacenote cirque`."""

from pathlib import Path
from typing import Annotated

from msgspec.structs import asdict
from typer import Argument, Option, Typer

from pacenote.core.wording import count
from pacenote.games.cirque.gallery import short_name
from pacenote.games.cirque.packs import sample
from pacenote.games.cirque.packs.reading import changes
from pacenote.games.cirque.ui import GAME
from pacenote.games.cirque.ui.terminal_gallery import gallery_table
from pacenote.kit.files import load_options
from pacenote.kit.terminal.arguments import AsJson, Force
from pacenote.kit.terminal.output import command_line, console, print_json, say
from pacenote.kit.terminal.targets import save_new

commands = Typer(help="Le Grand Cirque's gallery and rules packs.", no_args_is_help=True)


@commands.command()
def gallery(
    pack: Annotated[
        Path | None, Option(metavar="FILE.toml", help="List this rules pack's gallery.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the conveyances that a seat may name."""
    chosen = load_options(GAME, {"pack": pack} if pack else {}).pack
    if as_json:
        rows = [{"pick": short_name(each.name), **asdict(each)} for each in chosen.gallery]
        print_json({"pack": chosen.name, "conveyances": rows})
        return
    console().print(gallery_table(chosen, numbered=False))
    example = short_name(chosen.gallery[0].name)
    say(f"A seat may name one, or a category: --seats you:{example},club:large-wind", "dim")


@commands.command()
def pack(
    out: Annotated[Path, Option(metavar="FILE.toml", help="Where to save the pack.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the standard rules pack, as a file that you can edit."""
    save_new(out, sample(), force)
    if as_json:
        print_json({"out": str(out)})
    else:
        race = command_line("play", "cirque", "--set", f"pack={out}")
        say(f"Saved the standard pack in {out}. Edit it, and race with: {race}")


@commands.command()
def check(
    file: Annotated[Path, Argument(metavar="FILE.toml", help="A rules pack.")],
    as_json: AsJson = False,
) -> None:
    """Check a rules pack, and say where it differs from the standard one."""
    found = load_options(GAME, {"pack": file}).pack
    changed = changes(found)
    if as_json:
        print_json({"valid": True, "name": found.name, "changes": changed})
        return
    holds = count(len(found.gallery), "conveyance"), count(len(found.questions), "question")
    say(f"{found.name} is a valid {GAME.title} rules pack: {', '.join(holds)}.")
    say(f"It changes: {', '.join(changed)}." if changed else "It changes nothing.")
