"""The package's exceptions."""


class RavenError(Exception):
    """Something that RavenStream could not do, with the command's message."""

    __module__ = "ravenstream"


class InputError(RavenError, ValueError):
    """An argument was refused."""

    __module__ = "ravenstream"


class CommandError(RavenError):
    """The `raven` command is missing, does not fit this package, or has ended."""

    __module__ = "ravenstream"


class RunError(RavenError):
    """What was waited for failed, was paused, or was partly refused."""

    __module__ = "ravenstream"
