"""Reads the contents of directories, for tests of the code that writes them."""


def read_all_files(directory):
    """Return the content of every file under `directory`, by relative path."""
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def read_files_except_manifest(directory):
    """Return `read_all_files(directory)` without the manifest."""
    return {
        name: data for name, data in read_all_files(directory).items() if name != ".teeter-files"
    }
