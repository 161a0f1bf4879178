"""What a training loop logs. A call only appends to a file."""

from __future__ import annotations

import contextlib
import errno
import os
import threading
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ._arguments import as_batch
from ._errors import InputError
from ._journal import Journal
from ._server import LOGGER

if TYPE_CHECKING:
    from typing_extensions import Self

_LAST_STEP = 2**53
#: NumPy gives no number when it could write only part of an array.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, None)


class Log:
    """A run that is trained by your own code. Get one from `Lab.log`.

    Once a call has returned, killing the process loses nothing. A disk that fails gives a warning, and no exception.
    """

    __module__ = "ravenstream"

    def __init__(self, name: str, is_rank_0: Callable[[], bool], open_journal: Callable[[], Journal]) -> None:
        self.name = name
        self._is_rank_0 = is_rank_0
        self._open_journal = open_journal
        self._journal: Journal | None = None
        self._is_closed = False
        self._process: int | None = None
        self._warned: set[str] = set()
        self._drawn: set[tuple[str, int]] = set()
        if self._writes():
            try:
                self._journal = open_journal()
            except OSError as error:
                if error.errno not in _NO_ROOM:
                    raise
                self._warn_of_disk(error)

    def scalars(self, step: int, *mappings: Mapping[str, Any], **named: Any) -> None:
        """Logs numbers, or tensors of one number. A mapping can hold names like "val/loss". None is left out."""
        if self._writes():
            given = {str(name): value for part in (*mappings, named) for name, value in part.items()}
            numbers = {name: _number(name, value) for name, value in given.items() if value is not None}
            entry = {"step": _whole("step", step, 0), "time": time.time(), "scalars": numbers}
            self._write(lambda journal: entry)

    def samples(self, step: int, x: Any, *, layout: str | None = None, values: str | None = None) -> None:
        """Logs all of a step's generated matrices, in any layout that `score` takes."""
        self._matrices("samples", step, x, {"layout": layout, "values": values})

    def completions(
        self, step: int, x: Any, *, particles: int = 1, layout: str | None = None, values: str | None = None
    ) -> None:
        """Logs answers to the first puzzles of the test split, with `particles` adjacent ones to each."""
        reading = {"layout": layout, "values": values, "particles": _whole("particles", particles, 1)}
        self._matrices("completions", step, x, reading)

    def close(self) -> None:
        self._is_closed = True
        with self._lock:
            if self._journal:
                self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<log {self.name}: {'closed' if self._is_closed else 'open' if self._writes() else 'not rank 0'}>"

    def _writes(self) -> bool:
        if self._is_closed:
            raise InputError(f"the log '{self.name}' is closed; open it again with lab.log")
        # A forked worker has a rank of its own.
        if self._process != os.getpid():
            # A signal's handler may log in the middle of a call.
            self._lock = threading.RLock()
            self._process, self._is_writer = os.getpid(), self._is_rank_0()
        return self._is_writer

    def _matrices(self, kind: str, step: int, x: Any, reading: dict[str, Any]) -> None:
        if self._writes():
            step, array = _whole("step", step, 0), as_batch(x, "x")
            self._write(lambda journal: {"step": step, "matrices": {"file": journal.save(array), **reading}})
            if (kind, step) in self._drawn:
                self._warn(f"{kind} that are logged again at a step replace its earlier ones; join batches first")
            self._drawn.add((kind, step))

    def _write(self, entry: Callable[[Journal], dict[str, Any]]) -> None:
        with self._lock:
            try:
                self._journal = self._journal or self._open_journal()
                self._journal.append(entry(self._journal))
                if self._journal.is_deleted():
                    self._warn("it has been deleted, so what is logged now is lost")
            except OSError as error:
                self._warn_of_disk(error)

    def _warn_of_disk(self, error: OSError) -> None:
        self._warn(f"what is logged now is lost, since it cannot be written: {error.strerror or 'the disk is full'}")

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            LOGGER.warning("the log '%s': %s", self.name, problem)


def _whole(name: str, given: Any, least: int) -> int:
    number = _number(name, given)
    if not number.is_integer() or not least <= number < _LAST_STEP:
        raise InputError(f"{name} is {given!r}; give a whole number from {least}")
    return int(number)


def _number(name: str, given: Any) -> float:
    with contextlib.suppress(TypeError, ValueError, RuntimeError, OverflowError):
        plain = given.item() if hasattr(given, "item") else given
        if not isinstance(plain, (str, bytes)):
            return float(plain)
    shape = f" of the shape {tuple(given.shape)}" if hasattr(given, "shape") else ""
    raise InputError(f"{name} is a {type(given).__name__}{shape}; give one number")
