"""`teeter init`."""

from importlib.resources import files
from pathlib import Path

import click

from ..files import check_symlinks, write_atomically


@click.command()
def init() -> None:
    """Write a starter teeter.toml and its editor schema.

    Both go in the working folder. A file that is already there is left as it is.
    """
    from ..config import FILE_NAME
    from ..config.schema import SCHEMA_FILE_NAME, render_schema

    starter = files("teeter.config").joinpath("starter.toml").read_text(encoding="utf-8")
    for name, text in ((FILE_NAME, starter), (SCHEMA_FILE_NAME, render_schema())):
        check_symlinks(Path(name))
        if Path(name).exists():
            click.echo(f"Kept {name}, which is already there.")
        else:
            write_atomically(Path(name), text.encode())
            click.echo(f"Wrote {name}.")
    click.echo(f"Next: edit {FILE_NAME}, then run `teeter build`.")
