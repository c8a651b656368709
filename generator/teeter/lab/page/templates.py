"""Loads the Jinja templates in `web/`, which escape every value that they insert."""

from functools import cache
from typing import Any

import jinja2

_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)


def render_page(**context: Any) -> str:
    """Return the whole page."""
    return _ENVIRONMENT.get_template("page.html.j2").render(context)


def render_fragment(macro_name: str, **arguments: Any) -> str:
    """Return the HTML of one macro in `fragments.html.j2`."""
    return str(getattr(_load_fragments(), macro_name)(**arguments))


@cache
def _load_fragments() -> object:
    return _ENVIRONMENT.get_template("fragments.html.j2").module
