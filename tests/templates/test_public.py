"""The public functions, as they are printed from their declarations."""

import json
import subprocess
from pathlib import Path

import pytest

from teeter.package.public import luau
from teeter.package.public.decorators import Library, Object, Options, client, server, signal
from teeter.package.public.parser import parse_public_api, parse_table
from teeter.package.public.value_types import Amount, AnyPart, Character, Vector
from tests.tools import require_tool


class GrabOptions(Options):
    by: AnyPart | None
    """What holds it."""


class Grab(Object):
    """One grab."""

    def release(self, velocity: Vector | None) -> None:
        """Lets go."""


class Grabbing(Library):
    @server
    def grab(self, character: Character, options: GrabOptions | None) -> Grab | None:
        """Takes hold."""

    @client
    def show_grab(self, seconds: Amount, loop: bool = False) -> None:
        """Shows it."""

    @signal
    def grabbed(self, character: Character, seconds: float) -> None:
        """Fires on a grab."""


class Unchecked(Library):
    def wait(self, seconds: float) -> None:
        """Takes any number."""


def test_a_declaration_becomes_a_function_that_checks_and_then_calls():
    printed = luau.members(parse_table(Grabbing))
    assert (
        "--[=[\n\t@within Grabbing\n\t@server\n\n\tTakes hold.\n]=]\n"
        "function Grabbing.Grab(character: Model, options: GrabOptions?): Grab?\n"
        '\tArguments.onServer("Grab")\n'
        '\tArguments.character("character", character)\n'
        "\tlocal given = Arguments.options(options, KEYS.GrabOptions)\n"
        '\tif given.By ~= nil then\n\t\tArguments.instance("By", given.By, "BasePart")\n\tend\n'
        "\treturn Grabbing.grab(character, given)\nend"
    ) in printed
    assert 'Arguments.onClient("ShowGrab")' in printed
    assert "\tGrabbing.showGrab(seconds, loop == true)\n" in printed
    assert "@prop Grabbed Signal<(character: Model, seconds: number)>" in printed
    assert "Release: (self: Grab, velocity: Vector3?) -> ()," in luau.type_of(parse_table(Grab))


def test_a_parameter_that_nothing_checks_is_refused():
    with pytest.raises(TypeError, match="nothing checks `seconds`"):
        luau.members(parse_table(Unchecked))


def test_every_argument_of_every_call_refuses_a_wrong_value_at_the_callers_line():
    require_tool("rojo")
    tables = parse_public_api()
    calls = [
        {
            "table": name,
            "name": member.name,
            "peer": member.peer,
            "parameters": [
                {
                    "takes": "nil" if each.optional else each.kind.check or each.kind.find,
                    "fields": [field.name for field in each.table.members] if each.table else [],
                }
                for each in member.parameters
            ],
        }
        for name in ("Teeter", "Poise", "PoiseRules", "PoisePool", "Balance")
        for member in tables[name].members
        if member.parameters and not (member.is_signal or member.is_self_validating)
    ]
    script = Path(__file__).with_name("wrong_arguments")
    command = [require_tool("lune"), "run", script, json.dumps(calls)]
    done = subprocess.run(command, cwd=script.parents[2], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout) > len(calls)
