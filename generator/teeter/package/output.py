"""Compares an output directory with the generated files, and updates it."""

import difflib
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ..errors import CheckFailed, InputError
from ..files import check_symlinks
from .atomic_write import (
    FileOperation,
    apply_file_operations,
    create_staging_directory,
    remove_staging_directories,
)
from .manifest import MANIFEST_NAME, Manifest, has_notice, read_output_file
from .templates import Files

_MAX_DIFF_LINES_PER_FILE = 30  # in a drift report
_MAX_REPORT_LINES = 120
_MAX_LISTED_FILES = 30  # in one error message

# Rojo allows one of these per directory, and converts the directory to that script.
_INIT_SCRIPTS = [
    f"init{kind}.{extension}"
    for kind in ("", ".server", ".client")
    for extension in ("lua", "luau")
]


@dataclass(frozen=True, slots=True)
class FileDifference:
    """A file whose content on disk differs from the generated content. None means no file."""

    name: str
    actual: bytes | None
    expected: bytes | None

    def describe(self) -> list[str]:
        """Return one line for a missing or stale file, or a unified diff for a changed file."""
        if self.actual is None:
            return [f"{self.name} is missing"]
        if self.expected is None:
            return [f"{self.name} is no longer generated"]
        actual, expected = (
            content.decode(errors="replace").split("\n") for content in (self.actual, self.expected)
        )
        labels = f"{self.name} (on disk)", f"{self.name} (generated)"
        return list(difflib.unified_diff(actual, expected, *labels, n=2, lineterm=""))


def find_drift(output_directory: Path, files: Files) -> list[FileDifference]:
    """Compare `output_directory` with `files`, ignoring line endings and non-generated files."""
    check_symlinks(output_directory / MANIFEST_NAME)
    manifest = Manifest.read(output_directory)
    drift = []
    for name in sorted(files.keys() | manifest.names):
        path, expected = output_directory / name, files.get(name)
        check_symlinks(path)
        actual = read_output_file(path)
        is_stale = actual is not None and (
            manifest.is_unmodified(name, actual) or has_notice(actual)
        )
        if actual != expected and (expected is not None or is_stale):
            drift.append(FileDifference(name, actual, expected))
    return drift


def check_output(output_directory: Path, files: Files) -> None:
    """Raise CheckFailed with a diff unless `output_directory` matches `files`."""
    if not (drift := find_drift(output_directory, files)):
        return
    fix = "Run `teeter generate`, with the same --out and --config."
    if not output_directory.is_dir():
        raise CheckFailed(f"There is no package in {output_directory}. {fix}")
    lines = [
        line
        for change in drift
        for line in _truncate_lines(change.describe(), _MAX_DIFF_LINES_PER_FILE)
    ]
    summary = f"{output_directory} is out of date in {len(drift)} of its files. {fix}"
    raise CheckFailed("\n".join([*_truncate_lines(lines, _MAX_REPORT_LINES), summary]))


def _truncate_lines(lines: list[str], limit: int) -> list[str]:
    if len(lines) <= limit:
        return lines
    return [*lines[: limit - 1], f"... and {len(lines) - limit + 1} more lines"]


def find_unrelated_entries(output_directory: Path, files: Files) -> list[str]:
    """Return the visible top-level entries not in `files`, or none if there is a manifest."""
    if not output_directory.is_dir() or (output_directory / MANIFEST_NAME).exists():
        return []
    generated_names = {name.partition("/")[0] for name in files}
    return sorted(
        name
        for path in output_directory.glob("[!.]*")
        if (name := path.name) not in generated_names
    )


def write_output(
    output_directory: Path, files: Files, hint: str = "", *, force: bool = False
) -> list[FileDifference]:
    """Update `output_directory` to contain `files`, and return the changes.

    Raises InputError, with the directory unchanged, if `check_overwrite` does or a write fails.
    """
    check_symlinks(output_directory)
    try:
        resolved_directory = output_directory.resolve()
        with _create_directory_lock(resolved_directory):
            drift = check_overwrite(output_directory, files, hint, force=force)
            _apply_changes(resolved_directory, files, drift)
    except OSError as error:
        raise InputError(
            f"Cannot write to {output_directory}: {error}. Check that the folder is writable, "
            "that the disk has room and that no program has the file open."
        ) from error
    return drift


def check_overwrite(
    output_directory: Path, files: Files, hint: str = "", *, force: bool = False
) -> list[FileDifference]:
    """Return the changes that writing `files` would make, or raise InputError if one loses data.

    `force` allows overwriting or deleting a generated file that was modified. A file that Teeter
    did not generate is never overwritten, and `hint` adds another remedy to that error.
    """
    manifest, drift = Manifest.read(output_directory), find_drift(output_directory, files)
    manifest_names = manifest.names
    modified_names, foreign_names = [], _find_path_conflicts(output_directory, files, drift)
    for change in drift:
        if change.actual is None or manifest.is_unmodified(change.name, change.actual):
            continue
        if change.name not in manifest_names and not has_notice(change.actual):
            foreign_names.add(change.name)
        elif not force:
            modified_names.append(change.name)

    def format_paths(names: Iterable[str]) -> list[str]:
        return _truncate_lines(
            [f"  {output_directory / n}" for n in sorted(names)], _MAX_LISTED_FILES
        )

    lines = []
    if modified_names:
        lines += [
            f"These generated files were modified, or are missing from {MANIFEST_NAME}:",
            *format_paths(modified_names),
            "Copy any edits that you need, and run the command again with --force to discard "
            "them. A merge or a formatter also modifies generated files.",
        ]
    if foreign_names:
        lines += [
            "These files conflict with the output, and Teeter did not generate them:",
            *format_paths(foreign_names),
            f"Move or delete them, and run the command again. {hint}".rstrip(),
        ]
    if any(Path(name).name == "wally.toml" for name in (*modified_names, *foreign_names)):
        lines.append("wally.toml is made from [package] in teeter.toml: make your changes there.")
    if lines:
        raise InputError(f"Nothing was written to {output_directory}. " + "\n".join(lines))
    return drift


def _create_directory_lock(output_directory: Path) -> FileLock:
    """Return the lock that serializes concurrent writes to `output_directory`."""
    key = hashlib.sha256(bytes(output_directory)).hexdigest()[:16]
    # Users may share the temporary directory, and cannot open each other's lock files.
    user = "" if sys.platform == "win32" else os.geteuid()
    return FileLock(Path(tempfile.gettempdir(), f"teeter{user}-{key}.lock"))


def _find_path_conflicts(
    output_directory: Path, files: Files, drift: list[FileDifference]
) -> set[str]:
    """Return directories at file paths, files at directory paths, and other init scripts."""
    names = set()
    for name in (change.name for change in drift if change.actual is None):
        if (output_directory / name).exists():
            names.add(name)
        names |= {p.as_posix() for p in Path(name).parents[:-1] if (output_directory / p).is_file()}
    if "init.luau" in files:
        names |= {n for n in _INIT_SCRIPTS if n not in files and (output_directory / n).exists()}
    return names


def _apply_changes(output_directory: Path, files: Files, drift: list[FileDifference]) -> None:
    old_manifest, new_manifest = Manifest.read(output_directory), Manifest.from_files(files)
    remove_staging_directories(output_directory)
    if not drift and old_manifest == new_manifest:
        return
    with create_staging_directory(output_directory) as staging_directory:
        # Until the last step the manifest lists both versions, so a kill orphans no file.
        first = (MANIFEST_NAME, bytes(old_manifest | new_manifest))
        last = (MANIFEST_NAME, bytes(new_manifest))
        apply_file_operations(
            output_directory, staging_directory, [first, *_plan_operations(files, drift), last]
        )


def _plan_operations(files: Files, drift: list[FileDifference]) -> list[FileOperation]:
    """Return removals, then writes. On Windows and macOS, removing `a.luau` removes `A.luau`."""
    removals: list[FileOperation] = [
        (change.name, None) for change in drift if change.expected is None
    ]
    changed_names = {change.name.casefold() for change in drift}
    return removals + [(name, files[name]) for name in files if name.casefold() in changed_names]
