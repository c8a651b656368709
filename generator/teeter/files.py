"""Atomic file writes, and validation of symbolic links in paths."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import InputError


def check_symlinks(path: Path) -> None:
    """Raise InputError if `path` or one of its parents is a dangling or circular symbolic link.

    `Path.exists` returns False for such a link, which would be mistaken for a missing file.
    """
    for link in filter(os.path.islink, [*reversed(path.parents), path]):
        try:
            link.stat()
        except PermissionError:
            return  # reported when the file is opened
        except OSError as error:
            is_missing = isinstance(error, FileNotFoundError | NotADirectoryError)
            cause = "which does not exist" if is_missing else "and the links go round in a loop"
            raise InputError(
                f"{link} is a link to {link.readlink()}, {cause}. Mend the link or delete it."
            ) from None


def write_atomically(path: Path, content: bytes) -> None:
    """Write `content` to `path` atomically, by renaming a temporary file in the same directory.

    Creates missing parent directories. Preserves the permissions of an existing file, and follows a
    symbolic link. Raises InputError on failure, leaving any existing file unchanged.
    """
    check_symlinks(path)
    if os.path.lexists(path) and not path.is_file():
        raise InputError(f"Cannot save {path}: it is not an ordinary file. Choose another name.")
    if os.path.lexists(path) and not os.access(path, os.W_OK):
        raise InputError(f"Cannot save {path}: it is read-only.")
    resolved_path = path.resolve()
    temporary_path = resolved_path.with_name(f".teeter-{os.getpid()}.partial")
    try:
        resolved_path.parent.mkdir(parents=True, exist_ok=True)
        with temporary_path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if resolved_path.exists():
            shutil.copymode(resolved_path, temporary_path)
        temporary_path.replace(resolved_path)
    except OSError as error:
        raise InputError(
            f"Cannot save {path}: {error.strerror or error}. Check that its folder is writable, "
            "that the disk has room and that no program has the file open."
        ) from error
    finally:
        with suppress(OSError):
            temporary_path.unlink()
