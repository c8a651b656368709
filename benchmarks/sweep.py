"""How much faster `sweep` is than the Python model, on each machine here, and its memory.

python benchmarks/sweep.py [STUMBLES]
"""

import os
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from teeter.compiler import Dialect
from teeter.lab.scripted import batch
from teeter.lab.scripted.walking import Walk
from teeter.lab.sweep import SweepRow, measure, open_machine
from teeter.model.maths.clock import TICK_RATE
from teeter.model.surroundings.scenes import SceneName
from teeter.model.tuning.tunings import Preset
from teeter.package.tools import is_tool_available
from teeter.parity import Lune, Lupa, Machine, compile_with_model

TARGET = 40  # times the Python model, where LuaJIT exists


def machines() -> Iterator[Callable[[], Machine]]:
    if Lupa.has_jit():
        yield partial(open_machine, SceneName.FLAT)
    if is_tool_available("lune"):
        yield lambda: Lune(compile_with_model([batch], Dialect.LUAU), native=True)
    yield lambda: Lupa(compile_with_model([batch], Dialect.LUA51))


def processor_seconds() -> float:
    """Of this process and, except on Windows, of the Lune processes that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def run(start: Callable[[], Machine], stumbles: int) -> tuple[str, SweepRow]:
    with start() as machine:
        return machine.name, measure(machine, "Default", Preset(), 1.0, Walk.NONE, range(stumbles))


def in_python(stumbles: int) -> tuple[float, ...]:
    """The same loop that the machines run, uncompiled, with every distance kept."""
    most, far = sys.maxsize, float("inf")
    tally = batch.play(batch.Batch(Preset(), 1.0, Walk.NONE, 0, stumbles, most, most, 0.0, far))
    ticks, steps = (
        [value for value, count in enumerate(counts) for _ in range(count)]
        for counts in (tally.by_ticks, tally.by_steps)
    )
    seconds = median(tick / TICK_RATE for tick in ticks)
    return tally.falls / stumbles, seconds, median(steps), median(tally.distances)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main(stumbles: int = 100_000) -> None:
    print(f"{stumbles:,} stumbles of Default at intensity 1, in processor time, compiling included")
    started = processor_seconds()
    expected = in_python(stumbles)
    baseline = processor_seconds() - started
    print(f"{'python':12}{baseline:7.2f} s")

    for start in machines():
        started = processor_seconds()
        name, row = run(start, stumbles)
        seconds = processor_seconds() - started
        figures = row.fall_rate, row.median_seconds, row.median_steps, row.median_distance
        notes = "same results" if figures == expected else "DIFFERENT RESULTS"
        if name == "luajit":
            notes += (
                f"; target {TARGET} times: {'met' if baseline / seconds >= TARGET else 'MISSED'}"
            )
        print(f"{name:12}{seconds:7.2f} s {baseline / seconds:6.1f} times  {notes}")

    with open_machine() as machine:
        for count in (stumbles // 10, stumbles, stumbles * 10):
            work = partial(measure, machine, "Default", Preset(), 1.0, Walk.NONE, range(count))
            print(f"Python's peak memory for {count:,}: {peak_megabytes(work):.1f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
