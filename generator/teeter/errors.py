"""The exceptions that the CLI reports as a message, without a traceback."""


class InputError(ValueError):
    """The user's input is invalid. The message names the cause and the fix."""


class CheckFailed(Exception):
    """The input is valid, but a check on it failed."""
