"""Replaces a set of files so that a failure or a kill leaves no partially written file.

All files are first written to a staging directory, and then each is moved into position by one
rename. A failed rename is rolled back. After a kill, the next run completes the update.

A running `rojo serve` (7.7) crashes on an event for a file or directory that no longer exists. The
staging directory is therefore outside the watched tree, and an empty directory is removed only
after a delay.
"""

import errno
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .templates import Files

FileOperation = tuple[str, bytes | None]
"""A relative path and its new content, or None to remove it."""

_ROJO_PROJECT_GLOB = "*.project.json*"
_STAGING_SUFFIX = ".teeter-partial"
_ROJO_EVENT_DELAY_SECONDS = 0.3  # Rojo receives a change event after 0.05 s


def write_files(directory: Path, files: Files) -> None:
    """Write `files` under `directory`, without overwrite checks. For temporary directories."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)


@contextmanager
def create_staging_directory(directory: Path) -> Iterator[Path]:
    """Yield an empty directory on the file system of `directory`, unwatched by Rojo if possible."""
    *preferred, fallback = _list_staging_candidates(directory)
    staging_directory = next(filter(_try_create_directory, preferred), fallback)
    try:
        staging_directory.mkdir(parents=True, exist_ok=True)
        yield staging_directory
    finally:
        shutil.rmtree(staging_directory, ignore_errors=True)


def remove_staging_directories(directory: Path) -> None:
    """Remove the staging directories that a killed run left for `directory`."""
    for staging_directory in _list_staging_candidates(directory):
        shutil.rmtree(staging_directory, ignore_errors=True)


def _list_staging_candidates(directory: Path) -> list[Path]:
    """Return one path per level, from the Rojo project root (or the parent) down to `directory`."""
    top = _find_rojo_project_root(directory) or directory.parent
    ancestors = [
        ancestor for ancestor in reversed(directory.parents) if ancestor.is_relative_to(top)
    ]
    outside = [
        ancestor / f".{'.'.join(directory.relative_to(ancestor).parts)}{_STAGING_SUFFIX}"
        for ancestor in ancestors
    ]
    return [*outside, directory / _STAGING_SUFFIX]


def _try_create_directory(path: Path) -> bool:
    """Create the directory `path`. Return False if it is not permitted or already exists."""
    try:
        path.mkdir(parents=True)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST):
            raise
        return False
    return True


def _find_rojo_project_root(directory: Path) -> Path | None:
    for parent in directory.parents:
        if any(parent.glob(_ROJO_PROJECT_GLOB)):
            return parent
        if os.path.ismount(parent):
            break
    return None


def _may_be_watched_by_rojo(directory: Path) -> bool:
    return _find_rojo_project_root(directory) is not None or any(
        directory.rglob(_ROJO_PROJECT_GLOB)
    )


def apply_file_operations(
    directory: Path, staging_directory: Path, operations: Sequence[FileOperation]
) -> None:
    """Apply `operations` to `directory` in order. If one fails, roll back the earlier ones."""
    targets = [directory / name for name, _ in operations]
    # Stage the new and the old contents first, so that a rollback needs no free disk space.
    new_paths = _stage_contents(staging_directory / "new", [content for _, content in operations])
    backup_paths = _stage_contents(
        staging_directory / "old",
        [path.read_bytes() if path.is_file() else None for path in targets],
    )
    started_count = 0
    try:
        for source, target in zip(new_paths, targets, strict=True):
            started_count += 1
            _replace_or_remove_file(source, target)
    except BaseException:
        for index in reversed(range(started_count)):
            with suppress(OSError):
                _replace_or_remove_file(backup_paths[index], targets[index])
        raise
    finally:
        _remove_empty_directories(directory, [name for name, _ in operations])


def _stage_contents(staging_directory: Path, contents: Sequence[bytes | None]) -> list[Path | None]:
    write_files(
        staging_directory, {str(i): data for i, data in enumerate(contents) if data is not None}
    )
    return [None if data is None else staging_directory / str(i) for i, data in enumerate(contents)]


def _replace_or_remove_file(source: Path | None, target: Path) -> None:
    if source is None:
        target.unlink(missing_ok=True)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)


def _remove_empty_directories(directory: Path, names: Sequence[str]) -> None:
    parents = {directory / parent for name in names for parent in Path(name).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        with suppress(OSError):
            if not any(parent.iterdir()):
                time.sleep(_ROJO_EVENT_DELAY_SECONDS if _may_be_watched_by_rojo(directory) else 0)
                parent.rmdir()
