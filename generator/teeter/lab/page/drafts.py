"""A designer's unsaved edits to presets or impacts, and the two ways out of the page for them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from typing import Generic, TypeVar

from ...config import (
    FILE_NAME,
    Config,
    Field,
    Tunings,
    TuningType,
    apply_changes,
    diff_fields,
    format_register_call,
    get_fields,
    load_config,
    set_fields,
)
from ...config.error_messages import format_value, join_key_path, normalize_key
from ...config.fields import MAX_NAME_LENGTH
from ...config.toml_source import MAX_FILE_BYTES
from ...errors import InputError
from ...model.tuning.checks import Conflict
from .typed import read_number

T = TypeVar("T")

Entry = str | bool
"""What a field's control holds: the text as it was typed or chosen, or a tick."""

Value = float | bool | str


def value_of(field: Field, entry: Entry) -> Value | None:
    """What an entry stands for, or None if that is no choice or an invalid value."""
    if isinstance(entry, bool):
        return entry
    if field.shape == "choice":
        return entry if entry in field.choices else None
    number = read_number(entry)
    return number if number is not None and field.low <= number <= field.high else None


@dataclass(slots=True)
class Draft:
    """All that has been entered for one tuning, right or wrong."""

    save_as: str
    entries: dict[str, Entry] = field(default_factory=dict)  # by key
    finite: dict[str, Entry] = field(default_factory=dict)  # what infinity took the place of


class Drafts(Generic[T]):
    """The file's tunings of one kind, one of them open. Each keeps its draft meanwhile."""

    def __init__(self, path: Path | None, kind: TuningType[T], name: str) -> None:
        """`path` is as for `load_config`. Raises InputError if the file or the name is wrong."""
        self._path, self.file = path, path or Path(FILE_NAME)
        self.kind, self.fields = kind, {each.key: each for each in get_fields(kind.record)}
        self._content = self._read()
        self.config: Config = load_config(path)
        self.tunings[name]  # refuses an unknown name
        self.chosen = name
        self.file_problem = ""  # while there is one, `config` is the last that could be read
        self._drafts: dict[str, Draft] = {}

    @property
    def tunings(self) -> Tunings[T]:
        """As they are saved."""
        tunings: Tunings[T] = getattr(self.config, self.kind.section)
        return tunings

    @property
    def name(self) -> str:
        """The open tuning: the chosen one, for as long as it is in the file."""
        return self.chosen if self.chosen in self.tunings else self.kind.default

    @property
    def draft(self) -> Draft:
        return self._drafts.setdefault(self.name, Draft(self.name))

    def _read(self) -> bytes | None:
        with suppress(OSError):
            if self.file.is_file():
                with self.file.open("rb") as file:
                    return file.read(MAX_FILE_BYTES + 1)
        return None

    def follow_file(self) -> bool:
        """Take in any change to the file, beneath the edits. Says whether there was one."""
        content = self._read()
        if content == self._content:
            return False
        self._content = content
        try:
            config = load_config(self._path)
        except InputError as error:
            self.file_problem = str(error)
            return True
        self._adopt(config)
        return True

    def _adopt(self, config: Config) -> None:
        """An entry that only repeated the old saved value is no edit, and follows the new one."""
        for name in self._drafts.keys() & self.tunings.keys():
            self._drafts[name].entries = self.edits(name)
        self.config, self.file_problem = config, ""

    def saved(self, key: str, name: str | None = None) -> Value | None:
        """A field's value in the file. None is a choice that has not been made."""
        value: Value | None = getattr(self.tunings[name or self.name], self.fields[key].name)
        return value

    def entry(self, key: str) -> Entry:
        """What a field's control shows."""
        saved = self.saved(key)
        if self.fields[key].shape == "choice":
            return self.draft.entries.get(key, str(saved or ""))
        return self.draft.entries.get(
            key, saved if isinstance(saved, bool) else format_value(saved)
        )

    def set_endless(self, key: str, endless: bool) -> None:
        """Make a field infinite, or give it back the number that it had."""
        draft = self.draft
        if not endless:
            number = self.saved(key) if self.saved(key) != inf else self.fields[key].default
            draft.entries[key] = draft.finite.pop(key, format_value(number))
        elif value_of(self.fields[key], self.entry(key)) != inf:
            draft.finite[key], draft.entries[key] = self.entry(key), "inf"

    def edits(self, name: str) -> dict[str, Entry]:
        """A tuning's entries that do not stand for its saved values."""
        entries = self._drafts[name].entries if name in self._drafts else {}
        return {
            key: entry
            for key, entry in entries.items()
            if value_of(self.fields[key], entry) != self.saved(key, name)
        }

    def _parse_edits(self, name: str) -> tuple[dict[str, Value | None], list[str]]:
        """Return the valid edits of `name` by key, and an error message for each invalid one.

        A value of None clears a choice.
        """
        changes, errors = {}, []
        for key, entry in self.edits(name).items():
            value, is_cleared = value_of(self.fields[key], entry), entry == ""
            if value is not None or (is_cleared and self.fields[key].shape == "choice"):
                changes[key] = value
            else:
                errors.append(
                    f"{key} must be {self.fields[key].allowed}, and is {format_value(entry)}."
                )
        return changes, errors

    def _apply_changes(self, name: str, changes: dict[str, Value | None]) -> T:
        values = {self.fields[key].name: value for key, value in changes.items()}
        return replace(self.tunings[name], **values)  # type: ignore[type-var]

    def find_conflict(self) -> Conflict | None:
        """Return two fields of the open tuning that contradict each other, if all else is valid."""
        changes, errors = self._parse_edits(self.name)
        return None if errors else self.kind.find_conflict(self._apply_changes(self.name, changes))

    def tuning(self, name: str | None = None) -> T:
        """That one or the open one, edited. Raises InputError if the edits do not hold together."""
        name = name or self.name
        changes, errors = self._parse_edits(name)
        if errors:
            raise InputError("\n".join(errors))
        values = {key: value for key, value in changes.items() if value is not None}
        return apply_changes(self.kind, self._apply_changes(name, changes), values)

    def _find_base(self, tuning: T, candidates: list[str]) -> str:
        """Return the first of `candidates` that `tuning` can extend.

        Neither a file nor Luau can clear an inherited choice, so the base must not have set it.
        """
        for name in candidates:
            if None not in diff_fields(tuning, self.tunings[name]).values():
                return name
        changes = diff_fields(tuning, self.tunings[candidates[0]])
        keys = ", ".join(key for key, value in changes.items() if value is None)
        raise InputError(
            f"{keys} is inherited from {format_value(candidates[0])}. "
            f"Choose None there, or save this {self.kind.noun} under a new name."
        )

    def target(self) -> str:
        """The name under Save as, tidied. Raises InputError if it cannot be used."""
        name = " ".join(self.draft.save_as.split())
        if self.name in (self.draft.save_as, name):
            return self.name
        if not name:
            raise InputError("Type a name under Save as.")
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            raise InputError(f"A name has up to {MAX_NAME_LENGTH} characters, all of them visible.")
        if twin := next(
            (each for each in self.tunings if normalize_key(each) == normalize_key(name)), None
        ):
            raise InputError(
                f"Another {self.kind.noun} is already named {format_value(twin)}. "
                "Choose a new name."
            )
        return name

    def heirs(self) -> list[str]:
        """The tunings that extend the open one, however far back."""
        tunings = self.tunings
        return [name for name in tunings if self.name in tunings.get_ancestors(name)]

    def has_unsaved_input(self) -> bool:
        """Return whether the open tuning has an edit, or a new name under Save as."""
        return bool(self.edits(self.name)) or self.draft.save_as != self.name

    def format_unsaved_edits(self) -> list[str]:
        """Return a line in TOML's dotted-key syntax for each unsaved edit of each tuning."""
        lines = []
        for name in self._drafts.keys() & self.tunings.keys():
            for key, entry in self.edits(name).items():
                value = value_of(self.fields[key], entry)
                path = join_key_path(join_key_path(self.kind.section, name), key)
                lines.append(f"{path} = {format_value(entry if value is None else value)}")
        return sorted(lines)

    def discard(self) -> None:
        """Go back to the open tuning as it is saved."""
        self._drafts.pop(self.name, None)

    def save(self) -> list[str]:
        """Write the edits into the tuning, or into a new one that extends it, and open that.

        Returns the names of the tunings that this changed, its own first; none if there was nothing
        to save. Raises InputError, with the draft kept, unless just what is shown can be saved.
        """
        name, shown = self.name, self.tuning()
        self.follow_file()
        if self.file_problem:
            raise InputError(self.file_problem)
        if self.name != name or self.tuning() != shown:
            raise InputError(f"{self.file} has just changed. Look at the values, and save again.")
        target, before, ancestors = self.target(), self.tunings, self.tunings.get_ancestors(name)
        extends = None if target == name else self._find_base(shown, [name, *ancestors, *before])
        changes = diff_fields(shown, before[extends or name])
        if target == name and not changes:
            return []
        if target == name and ancestors and None in changes.values():
            self._find_base(shown, ancestors[:1])  # raises if the parent sets the cleared choice
        self._adopt(set_fields(self._path, self.kind, target, changes, extends))
        for each in (name, target):
            self._drafts.pop(each, None)
        self.chosen, after = target, self.tunings
        return [
            target,
            *(each for each in before if each != target and before[each] != after[each]),
        ]

    def luau(self) -> str:
        """The call that registers it, written against a built-in so that it needs no file."""
        tunings = self.tunings
        root = [self.name, *tunings.get_ancestors(self.name)][-1]
        base = self._find_base(self.tuning(), [root, *self.kind.built_in])
        # The package may hold that built-in as it ships, or as the file adjusts it.
        return format_register_call(
            self.target(), self.tuning(), base, self.kind.built_in[base], tunings[base]
        )
