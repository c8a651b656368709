"""Input limits of the commands, the Python API and the lab page.

docs/reference/lab.md and config.md list them for users. The limits of a tuning's fields are in
`model/tuning/tunings.py`, and `MAX_INTENSITY` is in `model/rules/shove.py`.
"""

MAX_SEED = 2**53  # absolute value; the largest integer that a Luau number holds exactly
MAX_DIRECTION_COMPONENT = 1_000_000  # absolute value
MAX_SWEEP_SEEDS = 1_000_000_000  # for each row, on flat ground
MAX_SCENE_SWEEP_SEEDS = 1_000_000  # for each row in any other scene, where each tick casts rays
MAX_SWEEP_VALUES = 2_000  # in each list of presets, inputs or intensities
MAX_VERIFY_SEEDS = 100_000
MAX_NUMBER_LENGTH = 100  # characters of a number in a text box of the lab page
MAX_TEXT_BOX_LENGTH = 1_000  # characters
MAX_OUTPUT_FILE_BYTES = 64 * 1024 * 1024  # of an existing file in an output directory
