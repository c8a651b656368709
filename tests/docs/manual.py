"""The pages of the manual, and their fenced blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEXT = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(*languages):
    """Each page's blocks in these languages, for the pages that have any."""
    found = {
        name: [
            code
            for language, code in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
            if language in languages
        ]
        for name, text in TEXT.items()
    }
    return {name: codes for name, codes in found.items() if codes}
