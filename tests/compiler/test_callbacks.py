"""A callback behaves in Lua as in Python, and invalidates cached loads."""

import pytest

from tests.compiler.package_fixture import (
    IMPORTS,
    RUNTIMES,
    create_runtime,
    import_test_module,
    write_package,
)

SOURCE = """
@dataclass
class Counter:
    count: float = 0.0

@dataclass
class Job:
    callback: Callable[[Counter], None]

def double_count(counter: Counter) -> None:
    counter.count *= 2.0

def _call_twice(job: Job, counter: Counter) -> float:
    callback = job.callback
    before = counter.count + counter.count
    callback(counter)
    callback(counter)
    return before + counter.count

def run_job(count: float) -> float:
    return _call_twice(Job(double_count), Counter(count))
"""


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_callback_mutates_its_record_argument(tmp_path, runtime):
    root = write_package(tmp_path, {"jobs.py": IMPORTS + SOURCE})
    with import_test_module(root, "jobs") as jobs, create_runtime(runtime, root) as machine:
        assert machine.call(jobs.run_job, 3.0) == jobs.run_job(3.0) == 18.0
