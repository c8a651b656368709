"""`teeter lab`."""

import signal
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

import click

from ._shared import config_option, require_lab
from ._trial import preset_option


@click.command()
@preset_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="On 127.0.0.1. 0 takes any free one.",
)
@click.option(
    "--open/--no-open",
    "browse",
    default=None,
    help="Open the page in a browser.  [default: when run in a terminal]",
)
@config_option
def lab(preset: str, port: int, browse: bool | None, config_path: Path | None) -> None:
    """Hit a character, watch it and tune it, in your browser.

    The page is served to this computer alone. Ctrl-C stops it.
    """
    require_lab("teeter lab", "mujoco", "numpy", "PIL", "viser")

    from ..config import IMPACTS, PRESETS
    from ..lab.page import Drafts, Page, Recorder, listen
    from ..lab.sweep import open_machine

    presets = Drafts(config_path, PRESETS, preset)
    impacts = Drafts(config_path, IMPACTS, IMPACTS.default)
    with listen(port) as server, open_machine() as machine, closing(Recorder(machine)) as recorder:
        page = Page(server, recorder, presets, impacts)
        with _ctrl_c() as stop:
            click.echo(f"The lab is at {server.address}. Press Ctrl-C to stop it.")
            if sys.stdout.isatty() if browse is None else browse:
                webbrowser.open(server.address)
            page.run(stop)
        click.echo("Stopped.")
        unsaved_edits = presets.format_unsaved_edits() + impacts.format_unsaved_edits()
        if unsaved_edits and sys.stdout.isatty():
            click.echo("\n  ".join(["These edits were not saved:", *unsaved_edits]))


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """Have Ctrl-C set an event. As an exception, it could leave a lock held that a thread needs."""
    pressed = Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)
