"""Generates the serializers in `Net/Packing.luau`, which write and read every network message.

They are derived from the message dataclasses, so no field can be omitted.
"""

import dataclasses
import struct
import typing
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Any

from ..compiler import get_flat_fields, to_module_path
from ..model.character import messages
from ..model.maths.packed import Packed, Unsent
from ..model.tuning.tunings import Impact, PoiseProfile, Preset

MESSAGES: list[type] = [
    record
    for record in vars(messages).values()
    if dataclasses.is_dataclass(record) and isinstance(record, type)
    if record.__module__ == messages.__name__
]

_TUNINGS = (Preset, Impact, PoiseProfile)  # serialized as a numeric id


@dataclass(slots=True)
class _Serializer:
    """The write and read functions of one record, as lines of Luau."""

    name: str
    type: str
    writes: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    has_flags: bool = False
    unused: str = ""  # "_" for a record with no fields


def build_serializer_context() -> dict[str, Any]:
    """Return the template variables, under the key `packing`."""
    serializers: dict[type, _Serializer] = {}
    for message in MESSAGES:
        _add_serializer(message, serializers)
    paths = sorted({to_module_path(record.__module__.split(".")[1:]) for record in serializers})
    return {
        "packing": {
            "requires": [(path.rpartition("/")[2], f"../{path}") for path in paths],
            "records": list(serializers.values()),
            "messages": [serializers[message] for message in MESSAGES],
        }
    }


def _add_serializer(record: type, serializers: dict[type, _Serializer]) -> None:
    """Add the serializer of `record`, after those of nested records. Flags share its first byte."""
    if record in serializers:
        return
    module = to_module_path(record.__module__.split(".")[-1:])
    serializer = _Serializer(record.__name__, f"{module}.{record.__name__}")
    hints = typing.get_type_hints(record, include_extras=True)
    flags: list[str] = []
    for flat in get_flat_fields(record):
        metadata = getattr(hints[flat.path.partition(".")[0]], "__metadata__", ())
        if any(isinstance(annotation, Unsent) for annotation in metadata):
            continue
        packed = next(
            (annotation for annotation in metadata if isinstance(annotation, Packed)), None
        )
        field_path, hint, bit = f"record.{flat.key}", flat.hint, 2 ** len(flags)
        is_optional = isinstance(hint, UnionType)
        if hint is bool or is_optional:
            flags.append(f"(if {field_path} then {bit} else 0)")
        if hint is bool:
            serializer.reads.append(f"{field_path} = bit32.btest(flags, {bit})")
            continue
        if is_optional:
            [hint] = (option for option in typing.get_args(hint) if option is not NoneType)
        writes, reads = _generate_field_code(field_path, hint, packed, serializers)
        serializer.writes += (
            _format_block(f"if {field_path} then", writes) if is_optional else writes
        )
        serializer.reads += (
            _format_block(f"if bit32.btest(flags, {bit}) then", reads) if is_optional else reads
        )
    if flags:
        serializer.has_flags = True
        serializer.writes[:0] = [
            "local flags = 0",
            *(f"flags += {flag[1:-1]}" for flag in flags),
            "Wire.writeCount(writer, flags)",
        ]
    serializer.unused = "" if serializer.writes else "_"
    serializers[record] = serializer


def _format_block(opening: str, lines: list[str]) -> list[str]:
    return [opening, *(f"\t{line}" for line in lines), "end"]


def _generate_field_code(
    field_path: str, hint: Any, packed: Packed | None, serializers: dict[type, _Serializer]
) -> tuple[list[str], list[str]]:
    """Return the Luau lines that write `field_path`, and the lines that read it."""
    if typing.get_origin(hint) is list:
        writes, reads = _generate_field_code(
            f"{field_path}[index]", typing.get_args(hint)[0], packed, serializers
        )
        return (
            [
                f"Wire.writeCount(writer, #{field_path})",
                *_format_block(f"for index = 1, #{field_path} do", writes),
            ],
            [
                f"{field_path} = {{}}",
                *_format_block("for index = 1, Wire.readCount(reader) do", reads),
            ],
        )
    if hint in _TUNINGS:
        write = f'Wire.writeTuning(writer, {field_path}, "{hint.__name__}")'
        read = f'Wire.readTuning(reader, "{hint.__name__}")'
    elif dataclasses.is_dataclass(hint) and isinstance(hint, type):
        _add_serializer(hint, serializers)
        write, read = f"write{hint.__name__}(writer, {field_path})", f"read{hint.__name__}(reader)"
    elif packed:
        low, high = _get_integer_range(packed.format)
        scale = "" if packed.steps == 1 else f" {{}} {packed.steps:g}"
        steps = f"math.clamp(math.round({field_path}{scale.format('*')}), {low}, {high})"
        write = f'Wire.write(writer, "<{packed.format}", {steps})'
        read = f'Wire.read(reader, "<{packed.format}"){scale.format("/")}'
    elif hint is float:
        write, read = f"Wire.writeNumber(writer, {field_path})", "Wire.readNumber(reader)"
    elif isinstance(hint, type) and issubclass(hint, int):
        write, read = f"Wire.writeNumber(writer, {field_path}, 1)", "Wire.readNumber(reader, 1)"
    elif isinstance(hint, type) and issubclass(hint, str):
        write, read = f"Wire.writeValue(writer, {field_path})", "Wire.readValue(reader)"
    else:
        raise TypeError(
            f"Cannot serialize field {field_path}: unsupported type {hint}. "
            f"Add an encoder to {__name__}."
        )
    return [write], [f"{field_path} = {read}"]


def _get_integer_range(pack_format: str) -> tuple[int, int]:
    """Return the minimum and maximum of the `string.pack` integer format `pack_format`."""
    bits = 8 * (int(pack_format[1:]) if pack_format[1:] else struct.calcsize(f"<{pack_format}"))
    return (
        (0, 2**bits - 1) if pack_format[0].isupper() else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    )
