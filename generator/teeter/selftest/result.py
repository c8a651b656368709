"""Reads the self-test's progress and result from an engine's log."""

import re
from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_pascal

from ..errors import InputError
from .process import EngineError

Status = Literal["pass", "FAIL", "noted", "not run", "differs"]

MARKER_PREFIX = "@teeter-"
_CHUNK = re.compile(rf"{MARKER_PREFIX}result (\d+)/(\d+) ((?:[0-9a-f]{{2}})+) end")
_PROGRESS = re.compile(r"Teeter self-test: (\[\d+/\d+\] .*)")
_MANUAL_RUN_HINT = "To see the engine's whole output, open SelfTest.rbxl in Studio and press Play."


class _Message(BaseModel):
    """A table that the place's server encodes as JSON, with PascalCase keys."""

    model_config = ConfigDict(alias_generator=to_pascal, frozen=True)


class Finding(_Message):
    """One measurement of a check. With no `expected`, it is only a note."""

    label: str
    measured: str
    expected: str | None = None
    failed: bool


class Row(_Message):
    """The result of one check."""

    name: str
    status: Status
    detail: str
    findings: list[Finding]


class Report(_Message):
    """The result of a complete run. `text` is the Markdown table."""

    package: str
    engine_version: str
    client_count: int
    selected_count: int
    rows: list[Row]
    text: str

    def count_rows(self, status: Status) -> int:
        """Return the number of rows that have `status`."""
        return sum(row.status == status for row in self.rows)


class _Aborted(_Message):
    error: str


class _UnmatchedFilter(_Message):
    unmatched_filter: str
    check_names: list[str]


class ResultReader:
    """Reassembles the chunks that ResultOutput.luau prints, and passes on progress lines."""

    def __init__(self, on_progress: Callable[[str], None]) -> None:
        self._on_progress = on_progress
        self._chunks: dict[int, bytes] = {}
        self._chunk_count = 0

    def read_line(self, line: str) -> None:
        """Process one `line` of the log. The engine may have added a prefix to it."""
        if chunk := _CHUNK.search(line):
            self._chunks[int(chunk[1])] = bytes.fromhex(chunk[3])
            self._chunk_count = int(chunk[2])
        elif progress := _PROGRESS.search(line):
            self._on_progress(progress[1])

    def has_chunks(self) -> bool:
        """Return whether any part of the result has arrived."""
        return bool(self._chunks)

    def is_complete(self) -> bool:
        """Return whether every part of the result has arrived."""
        return self.has_chunks() and len(self._chunks) == self._chunk_count

    def parse_report(self) -> Report:
        """Return the report, which has a row for every selected check.

        Raise InputError if a filter matched no check, and EngineError if there is no such report.
        """
        if not self.is_complete():
            raise EngineError(
                f"The engine lost output: its log has {len(self._chunks)} of the result's "
                f"{self._chunk_count} chunks. Run the command again. {_MANUAL_RUN_HINT}"
            )
        document = b"".join(chunk for _, chunk in sorted(self._chunks.items()))
        adapter = TypeAdapter[Report | _Aborted | _UnmatchedFilter](
            Report | _Aborted | _UnmatchedFilter
        )
        try:
            message = adapter.validate_json(document)
        except ValidationError as error:
            raise EngineError(
                f"The engine returned a malformed result of {len(document)} bytes "
                f"({error.errors()[0]['msg']}). Run the command again. {_MANUAL_RUN_HINT}"
            ) from None
        if isinstance(message, _Aborted):
            raise EngineError(f"The self-test did not finish: {message.error}\n{_MANUAL_RUN_HINT}")
        if isinstance(message, _UnmatchedFilter):
            groups = dict.fromkeys(name.partition(":")[0] for name in message.check_names)
            raise InputError(
                f"--only {message.unmatched_filter!r} matches none of the "
                f"{len(message.check_names)} checks. Give part of a check's name, or one of the "
                f"groups: {', '.join(groups)}."
            )
        if not message.rows or len(message.rows) != message.selected_count:
            raise EngineError(
                f"The result has {len(message.rows)} rows for {message.selected_count} selected "
                f"checks. Run the command again. {_MANUAL_RUN_HINT}"
            )
        return message
