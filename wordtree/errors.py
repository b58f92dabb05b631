"""The errors that cross modules."""


class InputError(ValueError):
    """A word, option or file can't be used. The message is one line that names the cause."""


class StoppedError(Exception):
    """A search was told to stop, or ran out of effort. It stored nothing that it had not proved."""
