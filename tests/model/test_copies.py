"""A Character can be copied and sent whole, whatever fields it comes to have."""

import dataclasses
import enum
import random
import subprocess
import typing
from copy import deepcopy
from pathlib import Path
from types import NoneType, UnionType

import pytest

from teeter.config import parse_config
from teeter.model.character.character import Character, copy_of
from teeter.model.character.messages import Snapshot
from teeter.model.maths.packed import Packed, Unsent
from teeter.model.tuning.tunings import Impact, PoiseProfile, Preset
from teeter.package.serializers import MESSAGES
from teeter.parity.plan import tuning_for
from teeter.parity.scenarios import brawl
from teeter.parity.values import luau_literal
from tests.tools import require_tool

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_made_at_any_tick_plays_on_to_the_same_bits(seed):
    tuning = tuning_for(parse_config(""), seed)
    record, saved, played = brawl.start(seed, tuning), [], []
    for _ in range(150):
        saved.append((deepcopy(dataclasses.replace(record, server=None)), copy_of(record.server)))
        brawl.step(record, tuning)
        played.append(repr(record))
    for tick, (restored, character) in enumerate(saved):
        restored.server = character
        for expected in played[tick : tick + 8]:
            brawl.step(restored, tuning)
            assert repr(restored) == expected


def filled(hint, dice, packed=None):
    """A value of a type, in which every field, however deep, is there and is its own number."""
    if typing.get_origin(hint) is typing.Annotated:
        inner, *notes = typing.get_args(hint)
        return filled(inner, dice, next((n for n in notes if isinstance(n, Packed)), None))
    if typing.get_origin(hint) in (UnionType, typing.Union):
        return filled(next(a for a in typing.get_args(hint) if a is not NoneType), dice, packed)
    if typing.get_origin(hint) is list:
        return [filled(typing.get_args(hint)[0], dice, packed) for _ in range(2)]
    if hint in (Preset, PoiseProfile, Impact):
        return hint()
    if dataclasses.is_dataclass(hint):
        hints = typing.get_type_hints(hint, include_extras=True)
        return hint(**{name: filled(kind, dice, packed) for name, kind in hints.items()})
    if issubclass(hint, enum.Enum):
        return dice.choice(list(hint))
    if hint is bool:
        return dice.random() < 0.5
    if packed:
        return hint(dice.randrange(1, 127) / packed.steps)
    if hint is str:
        return "text"
    if hint is int:
        return dice.choice([-1, 1]) * dice.randrange(1, 2**40)
    return dice.choice([dice.uniform(-9, 9), dice.randrange(-999, 999) / 100, 1e300, float("inf")])


def sent(value):
    """A value without the fields that are marked as held by no message."""
    if isinstance(value, list):
        return [sent(item) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    kept = {}
    for name, hint in typing.get_type_hints(type(value), include_extras=True).items():
        is_unsent = any(isinstance(note, Unsent) for note in getattr(hint, "__metadata__", ()))
        kept[name] = None if is_unsent else sent(getattr(value, name))
    return type(value)(**kept)


def test_no_field_escapes_the_packing_or_the_copy_in_luau(tmp_path):
    dice = random.Random(1)
    messages = [filled(kind, dice) for kind in MESSAGES * 8]
    assert any(isinstance(m, Snapshot) and isinstance(m.character, Character) for m in messages)
    rows = (
        f'{{"{type(message).__name__}", {luau_literal(message)}, {luau_literal(sent(message))}}}'
        for message in messages
    )
    (tmp_path / "messages.luau").write_text(f"return {{{', '.join(rows)}}}", encoding="utf-8")
    command = [require_tool("lune"), "run", "tests/model/copies", str(tmp_path / "messages.luau")]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, f"{len(messages)} messages\n"), done.stderr
