"""The compiler agrees with Python, bit for bit, on seeded random programs."""

import pytest

from tests.compiler.package_fixture import (
    RUNTIMES,
    VECTORS,
    create_runtime,
    import_test_module,
    write_package,
)
from tests.compiler.program_generator import SHARED_SOURCE, generate_module

INPUTS = [(0.0, 0), (-0.0, -1), (0.3, 4), (-17.25, -6)]


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("first_seed", [0, 40])
def test_random_programs_are_bit_identical_to_python(tmp_path, runtime, first_seed):
    seeds = range(first_seed, first_seed + 40)
    files = {
        "vectors.py": VECTORS,
        "shared.py": SHARED_SOURCE,
        "programs.py": generate_module(seeds),
    }
    root = write_package(tmp_path, files)
    with import_test_module(root, "programs") as programs, create_runtime(runtime, root) as machine:
        for arguments in INPUTS:
            expected, actual = programs.run(*arguments), machine.call(programs.run, *arguments)
            assert sum(len(state.log) for state in expected) > 200
            for seed, expected_state, actual_state in zip(seeds, expected, actual, strict=True):
                assert repr(actual_state) == repr(expected_state), f"program {seed} on {arguments}"
