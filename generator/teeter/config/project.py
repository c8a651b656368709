"""Loads teeter.toml: a project's tunings and its package metadata."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from .._version import __version__
from ..model.tuning.tunings import Impact, PoiseProfile, Preset
from .error_messages import format_value, join_key_path, normalize_key
from .fields import NAME, TextFormat
from .toml_source import parse_toml, read_source
from .tuning_types import IMPACTS, MAX_TUNINGS, POISE, PRESETS, TUNING_TYPES, Tunings, TuningType
from .validator import Validator

FILE_NAME = "teeter.toml"

T = TypeVar("T")

_WALLY_NAME = TextFormat(
    r"^[a-z0-9-]{1,64}/[a-z0-9-]{1,64}$",
    '"scope/name", each part 1 to 64 lower-case letters, digits or hyphens',
)
_NUMBER = r"(0|[1-9][0-9]{0,17})"
_LABEL = rf"({_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_VERSION = TextFormat(
    rf"^{_NUMBER}\.{_NUMBER}\.{_NUMBER}(-{_LABEL}(\.{_LABEL})*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$",
    'a semantic version in quotes, such as "1.2.0"',
)
_DESCRIPTION = TextFormat(
    r"^[^\x00-\x08\x0b-\x1f\x7f]{0,1000}$",
    "text of up to 1000 characters, with no control characters but tabs and line breaks",
)
_URL = TextFormat(r"^[a-z+]+://[^\x00-\x1f\x7f]{1,500}$", "the URL of a git repository")


@dataclass(frozen=True, slots=True)
class Package:
    """What goes into wally.toml."""

    name: Annotated[str, _WALLY_NAME] = "teeter/teeter"
    """The Wally scope and name. To publish, the scope must be your GitHub name."""
    version: Annotated[str, _VERSION] = __version__
    """The version to publish."""
    description: Annotated[str, _DESCRIPTION] = (
        "GTA-style hit reactions: flinch, stumble, fall, get up"
    )
    """Shown on the package's Wally page."""
    registry: Annotated[str, _URL] = "https://github.com/UpliftGames/wally-index"
    """The Wally index to publish to."""


@dataclass(frozen=True, slots=True)
class Config:
    """A project's validated configuration, including the built-in tunings."""

    presets: Tunings[Preset]
    poise: Tunings[PoiseProfile]
    impacts: Tunings[Impact]
    package: Package
    path: Path | None = None  # the source file, if any


def load_config(path: Path | str | None = None) -> Config:
    """Load `path`, or else teeter.toml in the working directory, or else only the built-ins.

    Raises a `ConfigError` that lists every validation error.
    """
    if path is None and not os.path.lexists(FILE_NAME):
        note = _describe_missing_file()
        presets, poise, impacts = (
            Tunings(tuning_type, tuning_type.built_in, note) for tuning_type in TUNING_TYPES
        )
        return Config(presets, poise, impacts, Package())
    file = Path(FILE_NAME if path is None else path)
    return parse_config(read_source(file).text, file)


def describe_source(config: Config) -> str:
    """Return a sentence that names the file from which `config` was loaded, if any."""
    return f"Read {config.path}" if config.path else _describe_missing_file()


def _describe_missing_file() -> str:
    note = f"There is no {FILE_NAME} in {Path.cwd()}, so only the built-in tunings are in use."
    # Windows hides the .txt that Notepad adds, and a terminal is often open in a subdirectory.
    candidates = [
        Path(f"{FILE_NAME}.txt"),
        *(directory / FILE_NAME for directory in Path.cwd().parents),
    ]
    readable_candidate = next((path for path in candidates if os.access(path, os.R_OK)), None)
    return (
        f"{note} To use {readable_candidate}, pass it to --config." if readable_candidate else note
    )


def parse_config(text: str, path: Path | None = None) -> Config:
    """Parse and validate `text`, the content of `path`. Empty text yields the built-ins."""
    source = path or Path(FILE_NAME)
    document = parse_toml(text, source)
    validator = Validator(source)
    validator.validate_format(document)
    sections = ["package", *(tuning_type.section for tuning_type in TUNING_TYPES)]
    spellings = validator.validate_keys("", document, ["format", *sections])

    def read_section(name: str) -> tuple[str, dict[str, Any]]:
        written_key = spellings.get(name, name)
        return written_key, validator.validate_table(written_key, document.get(written_key, {}))

    package = Package(**validator.validate_fields(*read_section("package"), Package))
    presets = _SectionResolver(validator, PRESETS, *read_section(PRESETS.section)).resolve()
    validator.reference_targets["Preset"] = (PRESETS.noun, presets)
    poise = _SectionResolver(validator, POISE, *read_section(POISE.section)).resolve()
    impacts = _SectionResolver(validator, IMPACTS, *read_section(IMPACTS.section)).resolve()
    validator.raise_errors()
    return Config(presets, poise, impacts, package, path)


class _SectionResolver(Generic[T]):
    """Resolves the tunings of one type in a file, which may extend each other in any order."""

    def __init__(
        self, validator: Validator, tuning_type: TuningType[T], path: str, tables: dict[str, Any]
    ) -> None:
        if len(tables) > MAX_TUNINGS:
            validator.error_messages.append(
                f"{path} has {len(tables)} entries: the limit is {MAX_TUNINGS}"
            )
            tables = {}
        self.validator, self.tuning_type, self.path = validator, tuning_type, path
        self.tables = {
            name: validator.validate_table(join_key_path(path, name), tables[name])
            for name in tables
        }
        self.names = dict.fromkeys([*tuning_type.built_in, *tables])
        self.parents = {name: self._resolve_parent(name) for name in tables}

    def resolve(self) -> Tunings[T]:
        """Return all tunings of the section, building each after its parent."""
        built_in, default = self.tuning_type.built_in, self.tuning_type.default
        resolved = {name: tuning for name, tuning in built_in.items() if name not in self.tables}
        for first_name in self.tables:
            chain: list[str] = []
            current: str | None = first_name
            while current is not None and current not in resolved and current not in chain:
                chain.append(current)
                current = self.parents[current]
            if current in chain:
                cycle = " extends ".join(
                    map(format_value, [*chain[chain.index(current) :], current])
                )
                self.validator.add_error(
                    self._get_extends_path(chain[-1]), current, f"goes in a circle: {cycle}"
                )
            for name in reversed(chain):
                base = resolved.get(self.parents[name] or "", built_in.get(name, built_in[default]))
                path, table = join_key_path(self.path, name), self.tables[name]
                resolved[name] = self.validator.validate_tuning(
                    path, table, self.tuning_type, base, extra_keys=["extends"]
                )
        return Tunings(
            self.tuning_type, {name: resolved[name] for name in self.names}, parents=self.parents
        )

    def _get_extends_path(self, name: str) -> str:
        return join_key_path(join_key_path(self.path, name), "extends")

    def _resolve_parent(self, name: str) -> str | None:
        """Return the name of the parent of `name`, or None for the unmodified built-in."""
        validator = self.validator
        tuning_type = self.tuning_type
        path = join_key_path(self.path, name)
        if not re.fullmatch(NAME.pattern, name):
            validator.error_messages.append(f"{path}: the name must be {NAME.allowed}")
        parent = next(
            (v for k, v in self.tables[name].items() if normalize_key(k) == "extends"), None
        )
        if parent is None:
            for built_in_name in tuning_type.built_in:
                if built_in_name != name and normalize_key(built_in_name) == normalize_key(name):
                    quoted_name = format_value(built_in_name)
                    hint = f"write {quoted_name} to adjust the built-in, or add `extends`"
                    validator.error_messages.append(f"{path}: too like a built-in's name; {hint}")
            return None if name in tuning_type.built_in else tuning_type.default

        if not isinstance(parent, str):
            validator.add_error(
                self._get_extends_path(name),
                parent,
                f"must be the name of another {tuning_type.noun}",
            )
            return None
        if not validator.validate_reference(
            self._get_extends_path(name), parent, tuning_type.noun, self.names
        ):
            return None
        return None if parent == name and name in tuning_type.built_in else parent
