"""Finds the `raven` command."""

import os
import shlex
import shutil

from ._errors import CommandError

#: Of the calls and of a log's journal. `LogJournal` has the same number.
PROTOCOL = 1

_CURE = (
    "In the checkout or archive that this package came from, set RAVEN_COMMAND to ./raven or bin/raven, or put that on "
    "the path. It needs Java 17 or later; docs/install.md there says how to install it."
)


def find() -> list[str]:
    """RAVEN_COMMAND is a program's path, or else a command line."""
    given = os.environ.get("RAVEN_COMMAND", "").strip()
    whole = shutil.which(os.path.expanduser(given or "raven"))
    if whole:
        return [whole]
    if not given:
        raise CommandError(f"the raven command is not on the path. {_CURE}")
    try:
        words = shlex.split(given)
    except ValueError:
        words = []
    if not words or not shutil.which(words[0]):
        raise CommandError(f"RAVEN_COMMAND is {given!r}, which is no program. {_CURE}")
    return words


def misfit(command: list[str], found: str) -> CommandError:
    return CommandError(f"the versions of this package and of {shlex.join(command)} do not fit: {found}. {_CURE}")
