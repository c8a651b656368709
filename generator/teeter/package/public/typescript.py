"""Prints the declarations of the API, the tunings and the settings as typings for roblox-ts."""

import json
import re
import textwrap
from collections.abc import Iterable
from typing import Any

from ...compiler import to_pascal_case
from ...config import Config, Field, Tunings, get_fields
from ...model.character.modes import State
from ...model.skeleton.joints import JOINTS
from ...model.tuning.settings import Settings
from ...model.tuning.tunings import Tier
from .decorators import Library, Object
from .parser import Member, Table, Value, parse_public_api


def build_typings_context(config: Config) -> dict[str, Any]:
    """Return the template variables of `templates/npm/Teeter/index.d.ts.j2` for `config`."""
    tables = parse_public_api()
    tuning_sets: list[Tunings[Any]] = [config.presets, config.poise, config.impacts]
    records: list[type] = [*(tunings.kind.record for tunings in tuning_sets), Tier]
    return {
        "states": {to_pascal_case(state.name): state.value for state in State},
        "joints": [row.name for row in JOINTS],
        "interfaces": [
            *map(print_table_interface, tables.values()),
            _print_record_interface(Settings, "Settings", is_complete=False),
            *(
                _print_record_interface(record, record.__name__, is_complete=True)
                for record in records
            ),
            *(
                _print_record_interface(record, f"{record.__name__}Overrides", is_complete=False)
                for record in records
            ),
            *map(_print_registry_interface, tuning_sets),
        ],
        "teeter": _print_doc_comment(tables["Teeter"].description)
        + "declare const Teeter: Teeter.Teeter;",
    }


def print_table_interface(table: Table) -> str:
    """Return the TypeScript interface of `table`."""
    lines = []
    for member in table.members:
        peer_note = f" {member.peer} only." if member.peer else ""
        lines.append(
            _print_doc_comment(member.description, peer_note) + _print_member(table, member)
        )
    return _print_interface(table.name, table.description, lines)


def _print_member(table: Table, member: Member) -> str:
    if value := member.value:
        modifier = (
            "readonly " if table.role in (Library, Object) and not value.kind.writable else ""
        )
        return f"{modifier}{member.name}{'?' if value.optional else ''}: {_print_type(value)};"
    parameters = _print_parameters(member.parameters)
    if member.is_signal:
        return f"readonly {member.name}: Signal<[{parameters}]>;"
    results = [_print_optional_type(result) for result in member.results] or ["void"]
    return_type = results[0] if len(results) == 1 else f"LuaTuple<[{', '.join(results)}]>"
    if table.role is Object:
        return f"{member.name}({parameters}): {return_type};"
    return f"readonly {member.name}: ({parameters}) => {return_type};"


def _print_parameters(values: tuple[Value, ...]) -> str:
    declarations = []
    for index, value in enumerate(values):
        name = "current" if value.name == "new" else value.name  # a TypeScript keyword
        can_be_omitted = all(later.optional for later in values[index:])
        declarations.append(
            f"{name}?: {_print_type(value)}"
            if can_be_omitted
            else f"{name}: {_print_optional_type(value)}"
        )
    return ", ".join(declarations)


def _print_type(value: Value) -> str:
    return value.kind.typescript or value.kind.doc_type or value.kind.luau


def _print_optional_type(value: Value) -> str:
    return f"{_print_type(value)} | undefined" if value.optional else _print_type(value)


def _print_record_interface(record: type, name: str, is_complete: bool) -> str:
    """Return the interface `name`: all of `record` if `is_complete`, or else its overrides."""
    lines = []
    for field in get_fields(record):
        is_required = field.required or (is_complete and field.default is not None)
        limits = (
            f" It must be {field.allowed}." if field.shape == "number" and not is_complete else ""
        )
        key = f"{'readonly ' if is_complete else ''}{field.key}{'' if is_required else '?'}"
        lines.append(
            f"{_print_doc_comment(field.description, limits)}"
            f"{key}: {_print_field_type(field, is_complete)};"
        )
    changes = f"The fields that are to change. {record.__doc__}"
    return _print_interface(name, (record.__doc__ or "") if is_complete else changes, lines)


def _print_field_type(field: Field, is_complete: bool) -> str:
    return {
        "text": "string",
        "choice": " | ".join(map(json.dumps, field.choices)),
        "list": f"readonly {field.type.__name__}{'' if is_complete else 'Overrides'}[]",
    }.get(field.shape, field.shape)


def _print_registry_interface(tunings: Tunings[Any]) -> str:
    record = tunings.kind.record.__name__
    lines = [f"readonly {json.dumps(name)}: {record};" for name in tunings]
    registered = f"readonly [registered: string]: {record} | undefined;"
    return _print_interface(f"{record}s", "", [*lines, registered])


def _print_interface(name: str, description: str, lines: Iterable[str]) -> str:
    body = textwrap.indent("\n".join(lines), "\t")
    return f"{_print_doc_comment(description)}interface {name} {{\n{body}\n}}"


def _print_doc_comment(description: str, suffix: str = "") -> str:
    """Return `description` and `suffix` as a doc comment, without the Luau examples."""
    text = re.sub(r"\bnil\b", "undefined", description.partition("```")[0])
    lines = textwrap.wrap(" ".join((text + suffix).split()), 85, break_on_hyphens=False)
    if len(lines) > 1:
        return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return "".join(f"/** {line} */\n" for line in lines)
