"""Options and output that commands have in common."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..files import check_symlinks

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_MAX_TABLE_WIDTH = 1000  # columns; wider than any table, so that no cell is truncated


class _Folder(click.Path):
    """Refuses an empty name, which is what an unset variable gives, and would mean `.`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value).strip():
            self.fail("it is empty. Name a folder, such as src/shared/Teeter.", param, ctx)
        return super().convert(value, param, ctx)


out_option = click.option(
    "--out",
    type=_Folder(file_okay=False, path_type=Path),
    default="luau_out",
    show_default=True,
    help="The folder that is the Teeter module, such as src/shared/Teeter.",
)
config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The tunings to use.  [default: teeter.toml, if there is one]",
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite or delete generated files that were modified."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)


def print_json(document: object) -> None:
    """Write a command's whole result to standard output."""
    click.echo(json.dumps(document, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write plain aligned columns: those of numbers to the right, the rest to the left."""
    from rich.console import Console
    from rich.table import Table

    table, body = Table(box=None, pad_edge=False), list(rows)
    for index, heading in enumerate(headings):
        is_numeric = all(row[index][:1] in "+-0123456789" for row in body)
        table.add_column(heading, justify="right" if is_numeric else "left", no_wrap=True)
    for row in body:
        table.add_row(*row)
    console = Console(width=_MAX_TABLE_WIDTH, color_system=None, markup=False, emoji=False)
    with console.capture() as capture:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in capture.get().rstrip().split("\n")))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show long work on standard error, and yield a function that counts units as done.

    A terminal gets a bar that vanishes at the end. A log gets one line.
    """
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        click.echo(f"{description}...", err=True)
        yield lambda _done: None
        return
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.advance(task, done)


def require_lab(feature: str, *modules: str) -> None:
    """Stop with the line that installs the `lab` extra, unless these modules of it are present."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise InputError(
            f"{feature} needs the lab extra ({', '.join(missing)} not installed).\n"
            'From a checkout of Teeter, run: pip install ".[lab]"'
        )


def check_plot(path: Path) -> None:
    """Stop before any work is done, unless `--plot` can draw this kind of file."""
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        allowed = ", ".join(_PLOT_SUFFIXES)
        raise click.BadParameter(f"{path} must end in one of {allowed}", param_hint="--plot")
    check_symlinks(path)
    require_lab("--plot", "matplotlib")
