"""Waits so that Ctrl-C returns at once, and shows how far things have come."""

from __future__ import annotations

import html
import math
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from ._server import result_of

if TYPE_CHECKING:
    from typing_extensions import Self

_LOOK_EVERY = 0.2
#: So that a short timeout still sees a run that has finished.
_ANSWER_GRACE = 2.0
_REDRAW_EVERY = 3.0


def looks(ask: Callable[[], Future[Any]], timeout: float | None, what: str) -> Iterator[Any]:
    """Yields the answers to one question, asked again and again."""
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)

    def check(grace: float) -> None:
        if time.monotonic() > deadline + grace:
            raise TimeoutError(f"{what} is not done after {timeout:g} s, and goes on; wait again")

    while True:
        yield result_of(ask(), lambda: check(_ANSWER_GRACE))
        check(0)
        time.sleep(_LOOK_EVERY)


class Progress:
    """A notebook gets a display that is updated, a terminal one line, and a batch job's log nothing."""

    def __init__(self, is_wanted: bool, as_html: Callable[[], str] | None = None) -> None:
        self._as_html = as_html
        self._line = ""
        self._drawn_at = -math.inf
        ipython: Any = sys.modules.get("IPython")
        in_notebook = is_wanted and ipython and hasattr(ipython.get_ipython(), "kernel")
        self._display = ipython.display.display({"text/plain": ""}, raw=True, display_id=True) if in_notebook else None
        self._in_terminal = is_wanted and not in_notebook and sys.stderr.isatty()

    def show(self, line: str, is_last: bool) -> None:
        if self._in_terminal:
            self._line = line
            print(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
        elif self._display and (is_last or time.monotonic() > self._drawn_at + _REDRAW_EVERY):
            picture = self._as_html() if self._as_html and not is_last else html.escape(line)
            self._display.update({"text/plain": line, "text/html": picture}, raw=True)
            self._drawn_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._line:
            print(file=sys.stderr)
