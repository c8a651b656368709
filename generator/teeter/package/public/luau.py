"""Prints the declarations as Luau. Its functions are called from `templates/package/`."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from ...compiler.names import to_camel_case, to_pascal_case
from .decorators import Library, Object, Options
from .parser import Member, Table, Value

WIDTH = 100


def class_block(table: Table) -> str:
    """Return the Moonwave doc comment that introduces `table`, a library or an object."""
    return _print_doc_comment([f"@class {table.name}"], table.description)


def members(table: Table, first_statement: str = "", receiver: Iterable[str] = ()) -> str:
    """Return the statements that define the members of `table` on a local of the same name.

    Each method starts with `first_statement`, and passes `receiver` to its implementation.
    """
    return "\n\n".join(
        _print_member(table, member, first_statement, [*receiver]) for member in table.members
    )


def type_of(table: Table) -> str:
    """Return the exported type of `table`, a record or an object, with a record's doc comment."""
    lines = [f"export type {table.name} = {{"]
    for member in table.members:
        lines += [f"\t--- {line}" for line in _wrap_first_paragraph(member.description, WIDTH - 8)]
        comment = (
            f" -- {_print_doc_type(member.value)}"
            if member.value and member.value.kind.luau == "any"
            else ""
        )
        lines.append(f"\t{member.name}: {_print_member_type(table, member)},{comment}")
    fields = [
        f".{member.name} {_print_doc_type(member.value)} -- {member.description}".removesuffix(
            " -- "
        )
        for member in table.members
        if member.value
    ]
    tags = [f"@interface {table.name}", "@within Teeter", *fields]
    block = [] if table.role is Object else [_print_doc_comment(tags, table.description)]
    return "\n".join([*block, *lines, "}"])


def constructor(table: Table) -> str:
    """Return a Luau function that builds the object `table` from one callback per member."""
    docs = [_print_member_doc(table, member) for member in table.members if member.value]
    lines = [class_block(table), *docs, f"function Objects.new{table.name}(work: {{"]
    body = [f"local {table.name} = {{}}"]
    for member in table.members:
        parameters = ", ".join(map(_print_parameter, member.parameters))
        results = _print_result_types([member.value] if member.value else member.results)
        lines.append(f"\t{member.name}: ({parameters}) -> {results},")
        if not member.value:
            check = f'Arguments.colon(self, "{to_camel_case(table.name)}:{member.name}()")'
            body.append(_print_function(table, member, f"work.{member.name}", check, []))
    body = [*body, f"return view({table.name}, work)"] if body[1:] else ["return view({}, work)"]
    return "\n".join([*lines, f"}}): {table.name}", _indent_text("\n\n".join(body)), "end"])


def option_keys(tables: Iterable[Table]) -> str:
    """Return one entry per options table in `tables`, which lists its valid keys."""
    entries = []
    for table in tables:
        if table.role is Options:
            keys = [*(member.name for member in table.members), *table.ignored]
            entries.append(
                _print_list(f"{table.name} = {{", [f"{key} = true" for key in keys], "},", 1)
            )
    return _indent_text("\n".join(entries))


def prepend_type_aliases(code: str, names: Iterable[str]) -> str:
    """Return `code`, preceded by a local alias for each type in `names` that it references."""
    uncommented_code = re.sub(r"--\[=\[.*?\]=\]", "", code, flags=re.DOTALL)
    mentioned = re.findall(r"(?<![.\w])[A-Z]\w+\b(?![.(:]| =)", uncommented_code)
    used = [name for name in names if name in mentioned]
    return "".join(f"type {name} = Types.{name}\n" for name in used) + "\n" + code


def _print_member(table: Table, member: Member, first_statement: str, receiver: list[str]) -> str:
    value = member.value
    if not (value or member.is_signal or member.is_self_validating):
        return _print_function(table, member, member.implementation, first_statement, receiver)
    if table.role is Object or (value and value.kind.writable):
        return _print_member_doc(table, member)
    source = value.table.name if value and value.table else member.implementation
    statement = f"{table.name}.{member.name} = {source}"
    if member.is_signal:
        statement += f" :: {_print_member_type(table, member)}"
    elif member.is_self_validating:
        statement = _print_list(
            f"{statement} :: (",
            _print_parameters(table, member),
            f") -> {_print_result_types(member.results)}",
        )
    return f"{_print_member_doc(table, member)}\n{statement}"


def _print_function(
    table: Table, member: Member, implementation: str, first_statement: str, receiver: list[str]
) -> str:
    body = [
        first_statement,
        member.peer and f'Arguments.on{member.peer}("{member.name}")',
        member.guard,
    ]
    forwarded_arguments = [*receiver]
    for parameter in member.parameters:
        body += _generate_argument_checks(parameter, parameter.name, forwarded_arguments)
    body.append(
        _print_list(
            f"{'return ' if member.results else ''}{implementation}(", forwarded_arguments, ")", 1
        )
    )
    results = f": {_print_result_types(member.results)}" if member.results else ""
    head = _print_list(
        f"function {table.name}.{member.name}(", _print_parameters(table, member), f"){results}"
    )
    return "\n".join(
        [_print_member_doc(table, member), head, _indent_text("\n".join(filter(None, body))), "end"]
    )


def _generate_argument_checks(
    value: Value, argument: str, forwarded_arguments: list[str]
) -> Iterator[str]:
    """Yield the statements that validate `argument`, and append to `forwarded_arguments`."""
    api_type, is_field = value.kind, "." in argument
    extra = f", {api_type.extra}" if api_type.extra else ""
    if value.table and value.table.role is Options:
        forwarded_arguments.append("given")
        yield f"local given = Arguments.options({argument}, KEYS.{value.table.name})"
        for field in value.table.members:
            assert field.value
            yield from _generate_argument_checks(
                field.value, f"given.{field.name}", forwarded_arguments
            )
    elif api_type.find:
        forwarded_arguments.append(
            to_camel_case(value.name) if is_field else f"found{to_pascal_case(value.name)}"
        )
        yield f"local {forwarded_arguments[-1]} = Arguments.{api_type.find}({argument}{extra})"
    elif api_type.check:
        if not is_field:
            forwarded_arguments.append(
                argument + {None: "", False: " == true", True: " ~= false"}[value.default]
            )
        check = f'Arguments.{api_type.check}("{value.name}", {argument}{extra})'
        yield f"if {argument} ~= nil then\n\t{check}\nend" if value.optional else check
    else:
        raise TypeError(
            f"nothing checks `{argument}`: give it a type from value_types.py that has a check"
        )


def _print_member_doc(table: Table, member: Member) -> str:
    tags = [f"@within {table.name}", *([f"@{member.peer.lower()}"] if member.peer else [])]
    if member.value:
        tags.append(f"@prop {member.name} {_print_doc_type(member.value)}")
    elif member.is_signal:
        listener_parameters = ", ".join(
            f"{value_spec.name}: {_print_doc_type(value_spec)}" for value_spec in member.parameters
        )
        tags.append(f"@prop {member.name} Signal<({listener_parameters})>")
    elif table.role is Library and not member.is_self_validating:  # moonwave reads the signature
        overridden = (value_spec for value_spec in member.parameters if value_spec.kind.doc_type)
        tags += [
            f"@param {value_spec.name} {_print_doc_type(value_spec)}" for value_spec in overridden
        ]
    else:
        tags.append(f"@{'method' if table.role is Object else 'function'} {member.name}")
        tags += [
            f"@param {value_spec.name} {_print_doc_type(value_spec)}"
            for value_spec in member.parameters
        ]
        tags += [f"@return {_print_doc_type(value_spec)}" for value_spec in member.results]
    return _print_doc_comment(tags, member.description)


def _print_doc_comment(tags: list[str], description: str) -> str:
    lines = list(tags)
    for paragraph in filter(None, description.split("\n\n")):
        is_code = paragraph.startswith("```")
        lines += [
            "",
            *([paragraph.replace("    ", "\t")] if is_code else _wrap_first_paragraph(paragraph)),
        ]
    return "--[=[\n" + _indent_text("\n".join(lines)) + "\n]=]"


def _print_member_type(table: Table, member: Member) -> str:
    if member.value:
        return _print_type(member.value)
    if member.is_signal:
        return f"Signal.Signal<{', '.join(map(_print_type, member.parameters)) or '()'}>"
    return (
        f"({', '.join(_print_parameters(table, member))}) -> {_print_result_types(member.results)}"
    )


def _print_parameters(table: Table, member: Member) -> list[str]:
    receiver = [f"self: {table.name}"] if table.role is Object else []
    return [*receiver, *map(_print_parameter, member.parameters)]


def _print_parameter(value: Value) -> str:
    return f"{value.name}: {_print_type(value)}"


def _print_result_types(results: Iterable[Value]) -> str:
    types = [_print_type(result) for result in results]
    return types[0] if len(types) == 1 else f"({', '.join(types)})"


def _print_type(value: Value, luau_type: str = "") -> str:
    luau_type = luau_type or value.kind.luau
    if not value.optional:
        return luau_type
    return f"({luau_type})?" if "|" in luau_type else f"{luau_type}?"


def _print_doc_type(value: Value) -> str:
    return _print_type(value, value.kind.doc_type)


def _print_list(opening: str, items: list[str], closing: str, depth: int = 0) -> str:
    """Return `items` between `opening` and `closing`, on one line or else one per line."""
    padding = " " if opening.endswith("{") else ""
    line = f"{opening}{padding}{', '.join(items)}{padding}{closing}"
    if 4 * depth + len(line) <= WIDTH:
        return line
    return "\n".join([opening, _indent_text(",\n".join(items) + ("," if padding else "")), closing])


def _wrap_first_paragraph(text: str, width: int = WIDTH - 4) -> list[str]:
    return textwrap.wrap(text.partition("\n\n")[0], width, break_on_hyphens=False)


def _indent_text(text: str) -> str:
    return textwrap.indent(text, "\t")
