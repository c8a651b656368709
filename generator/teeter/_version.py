"""The one place that holds Teeter's version."""

__version__ = "0.2.0"
