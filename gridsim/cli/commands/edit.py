"""`gridsim edit`."""

import webbrowser
from pathlib import Path
from threading import Thread

import click

from gridsim.cli.command import Command
from gridsim.cli.flags import IMPORTING, Given, gathered
from gridsim.cli.output import say
from gridsim.formats.loading import shipped_maps


@click.command(cls=Command)
@click.argument("map_name", metavar="[MAP]", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Usually any free one."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@gathered("importing", "Reading MAP", IMPORTING)
def edit(map_name: str | None, port: int, no_browser: bool, importing: Given) -> None:
    """Draw a map in the browser, and see it answer back.

    \b
      gridsim edit
      gridsim edit ravine
      gridsim edit tavern.png

    MAP is a typed map, another tool's map, a picture, or one of the examples that "gridsim maps"
    lists. With none, or a .txt file that is not there yet, it starts from nothing. It needs no
    internet, and only this computer can reach it.
    """
    from gridsim.explorer.editor import Editor
    from gridsim.explorer.opening import new_work, open_work
    from gridsim.explorer.server import serve

    file = Path(map_name or "").expanduser()
    is_new = file.suffix.lower() == ".txt" and file.parent.is_dir() and not file.exists()
    if is_new and file.stem.casefold() not in shipped_maps():
        work = new_work(file)
    else:
        work = open_work(map_name, **importing)

    def ready(address: str) -> None:
        say(f"The editor is at {address}")
        say("Press Ctrl-C here to stop it. Edits that are not saved are kept for next time.")
        if work.file.exists() and not work.own:
            say(f'This starts afresh. To go on with {work.file.name}, run "gridsim edit" on that.')
        if not no_browser:  # a browser in the terminal would not return
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(Editor(work), port, ready)
