"""Normalizes -0.0 in numeric input: files, command-line flags, the lab and the Python API."""


def normalize_zero(number: float) -> float:
    """Return `number`, with -0.0 replaced by 0.0. The two are equal but have different bits."""
    return number + 0.0
