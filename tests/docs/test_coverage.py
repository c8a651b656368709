"""Fails when something public is missing from the manual or the typings, or a link is dead."""

import json
import re
import subprocess

import click
import pytest

import teeter
from teeter.cli import main
from teeter.config import parse_config
from teeter.package.npm import render_npm_files
from teeter.package.public.parser import parse_public_api
from tests.docs.manual import PAGES, ROOT, TEXT
from tests.tools import require_tool


def undocumented(names, *pages):
    """The names that stand in no code span or block of these pages."""
    text = "\n".join(TEXT[page] for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}\b", code)]


def test_the_check_bites():
    assert undocumented(["Begin", "Begi", "Somersault"], "api.md") == ["Begi", "Somersault"]


@pytest.fixture(scope="module")
def members():
    """What each public table of the running package holds."""
    require_tool("rojo")
    command = [require_tool("lune"), "run", "tests/docs/members"]
    members = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert "Hit" in members["Teeter"]
    assert {"AddPoiseDamage", "OnPoiseBroken"} <= set(members["PoisePool"])
    return members


def exported_types():
    source = (ROOT / "luau_out/init.luau").read_text(encoding="utf-8")
    return re.findall(r"^export type (\w+)", source, re.M)


def test_every_luau_member_and_type_is_documented(members):
    tunings = ("Preset", "PoiseProfile", "Tier", "Impact")
    assert undocumented([name for kind in tunings for name in members[kind]], "fields.md") == []
    names = [name for kind, held in members.items() if kind not in tunings for name in held]
    # Options and live views cannot be listed while running, but they have only what is declared.
    names += [member.name for table in parse_public_api().values() for member in table.members]
    assert undocumented([*names, *exported_types()], "api.md", "poise.md") == []


def test_every_luau_member_and_type_has_its_typing(members):
    text = render_npm_files(parse_config(""), {})["Teeter/index.d.ts"].decode()
    bodies = dict(re.findall(r"^\tinterface (\w+).*? \{\n(.*?)^\t\}", text, re.M | re.S))
    for kind, held in members.items():
        typed = dict(re.findall(r"^\t\t(?:readonly )?(\w+)(\??)[:(]", bodies[kind], re.M))
        assert set(held) - set(typed) == set(), f"{kind} has members with no typing"
        promised = {name for name, optional in typed.items() if not optional}
        assert promised - set(held) == set(), f"{kind} has typings with no member"
    assert set(exported_types()) - {*bodies, *re.findall(r"^\ttype (\w+)", text, re.M)} == set()


def test_every_python_member_is_documented():
    assert undocumented(teeter.__all__, "python-api.md") == []


def test_every_command_and_option_is_documented():
    context = click.Context(main)
    names = main.list_commands(context)
    assert undocumented(names, "commands.md") == []
    commands = [main.get_command(context, name) for name in names]
    options = {flag for command in commands for option in command.params for flag in option.opts}
    assert undocumented([flag for flag in options if flag.startswith("--")], *TEXT) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXT[page.name]):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", title).replace(" ", "-").lower() for title in headings]
            slugs += re.findall(r'<a id="(.*?)">', target.read_text(encoding="utf-8"))
            assert anchor in slugs, f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES]
    assert len(TEXT) == len(PAGES), "each page has a name of its own"
    assert [path for path in paths if path not in TEXT["README.md"]] == ["README.md"]
