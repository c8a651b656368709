"""`teeter build`: generate, verify, and write everything that a game can install."""

from pathlib import Path

import click

from ..files import check_symlinks
from ._shared import config_option, force_option, json_option, print_json, progress

_BUILD = Path("build")


@click.command()
@force_option
@config_option
@json_option
def build(force: bool, config_path: Path | None, as_json: bool) -> None:
    """Generate the package, verify it, and write luau_out/ and build/.

    build/Teeter.rbxmx goes into Studio, build/package/ is ready for `wally publish`, and the .tgz
    is for `npm install` in a roblox-ts game. With Rojo and Wally on PATH, there are also
    Teeter.rbxm, the places and the Wally zip.
    """
    from ..config import describe_source, load_config
    from ..package import (
        PACKAGE_DIRECTORY,
        build_artifacts,
        check_overwrite,
        render_package,
        write_output,
    )
    from ..parity import check_parity, count_runs, quick_plan, self_test_files

    for folder in (Path(PACKAGE_DIRECTORY), _BUILD):  # before the slow part, and before any write
        check_symlinks(folder)
    config = load_config(config_path)
    click.echo(describe_source(config), err=as_json)
    package, plan = render_package(config), quick_plan(config)
    check_overwrite(Path(PACKAGE_DIRECTORY), package, force=force)
    with progress("Verifying", count_runs(plan)) as advance:
        report = check_parity(plan, package, advance)
    report.require_parity()
    with progress("Building"):
        built = build_artifacts(config, package, {"SelfTest": self_test_files(config)})
        check_overwrite(_BUILD, built.files, force=force)  # before either directory is written
        write_output(Path(PACKAGE_DIRECTORY), package, force=force)
        write_output(_BUILD, built.files, force=force)

    entries = sorted({"".join(name.partition("/")[:2]) for name in built.files})
    products = [f"{_BUILD}/{entry}" for entry in entries]
    if as_json:
        missing = {"left_out": built.skipped, "failed": list(built.failed)}
        print_json({"verified": report.scenarios, "built": products, **missing})
    else:
        runs, runtimes = report.scenarios["python"], ", ".join(report.scenarios)
        click.echo(f"Verified {runs} scenarios in {runtimes}")
        for runtime, reason in report.skipped.items():
            click.echo(f"  not in {runtime}: {reason}")
        click.echo(f"Generated {len(package)} modules in {PACKAGE_DIRECTORY}/")
        click.echo("\n  ".join(["Built", *products]))
        for tool, names in built.skipped.items():
            click.echo(f"With {tool} on PATH, build also makes {', '.join(names)}")
    built.require_success()
