"""`teeter generate`: write the Luau package."""

from pathlib import Path

import click

from ._shared import config_option, force_option, json_option, out_option, print_json


@click.command()
@out_option
@click.option("--check", is_flag=True, help="Write nothing, and fail if the folder is out of date.")
@force_option
@config_option
@json_option
def generate(out: Path, check: bool, force: bool, config_path: Path | None, as_json: bool) -> None:
    """Write the Luau package, with your tunings in it.

    Only files that Teeter generated are replaced or deleted. A modified one needs --force.
    """
    from ..config import describe_source, load_config
    from ..package import (
        check_output,
        find_drift,
        find_unrelated_entries,
        render_package,
        write_output,
    )

    config = load_config(config_path)
    click.echo(describe_source(config), err=as_json)
    files = render_package(config)
    if check:
        changes = find_drift(out, files)
    else:
        strangers = find_unrelated_entries(out, files)
        changes = write_output(out, files, "Or give --out a folder of its own.", force=force)
        if strangers:
            click.echo(_shared_folder_warning(out, strangers), err=True)
    if as_json:
        changed = [change.name for change in changes]
        print_json({"out": str(out), "files": len(files), "changed": changed})
    if check and changes:
        check_output(out, files)
    if not as_json:
        outcome = f"{len(changes)} changed" if changes else "up to date"
        click.echo(f"{out}: {len(files)} modules, {outcome}")


def _shared_folder_warning(out: Path, strangers: list[str]) -> str:
    return (
        f"Warning: {out} already held other files, such as {strangers[0]}. They are untouched, "
        "but the folder itself is now the Teeter module, and they are its children.\n"
        "If you did not mean that, delete init.luau, _Internal and .teeter-files from it, "
        f"and use --out {(out / 'Teeter').as_posix()}"
    )
