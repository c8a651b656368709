"""What `teeter build` adds to the SelfTest place: Python's traces, and the code to replay them."""

import posixpath
import re
import struct
from collections.abc import Iterator, Sequence
from types import ModuleType

from ..compiler import Dialect, to_pascal_case
from ..config import Config
from ..package import Files
from ..package.dummy import render_dummy_files
from .machines import compile_with_model, hand_written_sources
from .plan import quick_plan
from .registry import SCENARIOS
from .scenarios.tuning import Tuning
from .traces import Recorder, Shape, Trace, shape_of
from .values import luau_literal

_BUDGET = 20_000  # numbers for each scenario, past which it gets no further run
_LONGEST_RUN = 70_000  # numbers, at which a run is cut short
_SHORTEST_COPY = 3  # numbers

_PLAYERS = ("Parity/Replay.luau", "Parity/Shipped.luau")
_INTERNAL = 'game:GetService("ReplicatedStorage").Packages.Teeter._Internal'


def self_test_files(config: Config) -> Files:
    """Return the generated files of the place, by their paths in its project."""
    everything = compile_with_model(SCENARIOS, Dialect.LUAU) | hand_written_sources()
    sources = {
        path: _using_the_package(path, text)
        for path, text in everything.items()
        if path in _PLAYERS or path.startswith("Parity/Scenarios/")
    }
    index, layouts = "", dict[str, int]()
    for scenario, tunings in quick_plan(config).items():
        name = scenario.__name__.rpartition(".")[2]
        module = to_pascal_case(name)
        shape = _shape_literal(shape_of(scenario), layouts)
        sources[f"Parity/Traces/{module}.luau"] = _recording(scenario, shape, tunings)
        index += (
            f'\t{{ Name = "{name}", load = function(): (any, any)\n'
            f'\t\treturn require("./Scenarios/{module}"), require("./Traces/{module}")\n'
            "\tend },\n"
        )
    sources["Parity/Recordings.luau"] = f"--!strict\nreturn {{\n{index}}}\n"
    rows = "".join(f"layouts[{number}] = {parts}\n" for parts, number in layouts.items())
    sources["Parity/Layouts.luau"] = f"--!nocheck\nlocal layouts = {{}}\n{rows}return layouts\n"
    files = {f"SelfTest/{path}": text.encode() for path, text in sources.items()}
    return files | render_dummy_files()


def pack_numbers(numbers: Sequence[float]) -> str:
    """Write numbers as words, keeping every bit. Checks/Traces.luau reads them back.

    A word is a number's 64 bits in hex, without trailing zeros. Or it is `back:count`, which
    repeats `count` numbers from `back` places earlier, since most of a tick is like the last.
    """
    bits = struct.unpack(f"{len(numbers)}Q", struct.pack(f"{len(numbers)}d", *numbers))
    words: list[str] = []
    seen: dict[tuple[int, ...], int] = {}
    place = 0
    while place < len(bits):
        start = bits[place : place + _SHORTEST_COPY]
        back, count = place - seen.get(start, place), 0
        seen[start] = place
        while back and place + count < len(bits):
            if bits[place + count] != bits[place + count - back]:
                break
            count += 1
        words.append(f"{back}:{count}" if count else f"{bits[place]:016x}".rstrip("0") or "0")
        place += count or 1
    return " ".join(words)


def _using_the_package(path: str, source: str) -> str:
    """Point a module's requires of the model and the tunings at the package in the place."""

    def redirect(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
        if target.startswith("Parity/"):
            return found[0]
        return f"require({_INTERNAL}.{target.replace('/', '.')})"

    return re.sub(r'require\("(.+?)"\)', redirect, source)


def _record(scenario: ModuleType, tunings: list[Tuning]) -> Iterator[Trace]:
    recorder, held = Recorder(scenario), 0
    for seed, tuning in enumerate(tunings):
        trace = recorder.record(seed, tuning, _LONGEST_RUN)
        yield trace
        held += len(trace.numbers)
        if held >= _BUDGET:
            return


def _shape_literal(shape: Shape, layouts: dict[str, int]) -> str:
    """Write a shape with its parts by their number in `layouts`, since scenarios share records."""
    parts = ", ".join(_shape_literal(part, layouts) for part in shape.parts)
    number = layouts.setdefault(f"{{{parts}}}", len(layouts) + 1)
    kind, name, key = map(luau_literal, (shape.kind, shape.name, shape.key))
    return f"{{Kind = {kind}, Name = {name}, Key = {key}, Parts = layouts[{number}]}}"


def _recording(scenario: ModuleType, shape: str, tunings: list[Tuning]) -> str:
    """Write a scenario's shape and traces. Tunings go by name, so the package's own are proved."""
    lines = ["--!nocheck", 'local layouts = require("../Layouts")']
    lines.append(f"return {{ Shape = {shape}, Traces = {{")
    for trace in _record(scenario, [tuning for tuning in tunings if tuning.preset_name]):
        used = trace.tuning
        lines.append(
            f"\t{{ Seed = {trace.seed}, Texts = {luau_literal(trace.texts)}, Tuning = {{ "
            f"PresetName = {luau_literal(used.preset_name)}, "
            f"ProfileName = {luau_literal(used.profile_name)}, "
            f"ImpactName = {luau_literal(used.impact_name)} }},\n"
            f'\t\tNumbers = "{pack_numbers(trace.numbers)}" }},'
        )
    return "\n".join([*lines, "} }\n"])
