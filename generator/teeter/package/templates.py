"""Locates the templates, and renders a directory of them."""

from collections.abc import Mapping
from pathlib import Path

import jinja2

Files = dict[str, bytes]
"""Contents by relative path, with `/` as the separator on every platform."""

_PYTHON_PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
# A wheel has the templates inside the Python package, and a checkout at the repository root.
_RESOURCE_ROOT = (
    _PYTHON_PACKAGE_DIRECTORY
    if (_PYTHON_PACKAGE_DIRECTORY / "templates").is_dir()
    else _PYTHON_PACKAGE_DIRECTORY.parents[1]
)
TEMPLATES, EXAMPLES = _RESOURCE_ROOT / "templates", _RESOURCE_ROOT / "examples"


def render_directory(directory: Path, context: Mapping[str, object]) -> Files:
    """Render each `X.j2` in `directory` as `X` and copy the other files, with LF line endings."""
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(directory),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    files = {}
    for name in jinja.list_templates():
        if name.startswith(".") or "/." in name:  # such as the Finder's .DS_Store
            continue
        if name.endswith(".j2"):
            text = jinja.get_template(name).render(context)
        else:
            text = (directory / name).read_text(encoding="utf-8")
        files[name.removesuffix(".j2")] = text.encode()
    return files


def prefix_paths(directory: str, files: Files) -> Files:
    """Return `files` with `directory` prepended to each path."""
    return {f"{directory}/{name}": content for name, content in files.items()}
