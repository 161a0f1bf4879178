"""What a training loop logs. A call only appends to a file."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from ._arguments import as_batch
from ._command import PROTOCOL
from ._errors import InputError
from ._journal import Journal
from ._server import LOGGER

if TYPE_CHECKING:
    from typing_extensions import Self

_LAST_STEP = 2**53


class Log:
    """A run that is trained by your own code. Get one from `Lab.log`.

    Once a call has returned, killing the process loses nothing. A disk that fails gives a warning, and no exception.
    """

    __module__ = "ravenstream"

    def __init__(self, name: str, journal: Journal | None, about: dict[str, Any], train: NDArray[Any] | None) -> None:
        self.name = name
        self._is_closed = False
        self._lock = threading.Lock()
        self._warned: set[str] = set()
        self._drawn: set[tuple[str, int]] = set()
        self._journal = journal
        if journal:
            saved = None if train is None else {"file": journal.save(train)}
            journal.append({"open": {"protocol": PROTOCOL, **about, "train": saved}})

    def scalars(self, step: int, values: Mapping[str, Any] | None = None, /, **named: Any) -> None:
        """Logs numbers, or tensors of one number. A mapping can hold names like "val/loss". None is left out."""
        with self._writing() as journal:
            if journal:
                given = {**(values or {}), **named}
                numbers = {str(name): _number(name, value) for name, value in given.items() if value is not None}
                journal.append({"step": _step(step), "time": time.time(), "scalars": numbers})

    def samples(self, step: int, x: Any, *, layout: str | None = None, values: str | None = None) -> None:
        """Logs all of a step's generated matrices, in any layout that `score` takes."""
        self._matrices("samples", step, x, {"layout": layout, "values": values})

    def completions(
        self, step: int, x: Any, *, particles: int = 1, layout: str | None = None, values: str | None = None
    ) -> None:
        """Logs answers to the first puzzles of the test split, with `particles` adjacent ones to each."""
        self._matrices("completions", step, x, {"layout": layout, "values": values, "particles": int(particles)})

    def close(self) -> None:
        with self._lock:
            if self._journal:
                self._journal.close()
            self._journal, self._is_closed = None, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<log {self.name}: {'closed' if self._is_closed else 'open' if self._journal else 'not rank 0'}>"

    def _matrices(self, kind: str, step: int, x: Any, reading: dict[str, Any]) -> None:
        with self._writing() as journal:
            if journal:
                step = _step(step)
                journal.append({"step": step, "matrices": {"file": journal.save(as_batch(x, "x")), **reading}})
                if (kind, step) in self._drawn:
                    self._warn(f"{kind} that are logged again at a step replace its earlier ones; join batches first")
                self._drawn.add((kind, step))

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Journal | None]:
        with self._lock:
            if self._is_closed:
                raise InputError(f"the log '{self.name}' is closed; open it again with lab.log")
            try:
                yield self._journal
                if self._journal and self._journal.is_deleted():
                    self._warn("it has been deleted, so what is logged now is lost")
            except OSError as error:
                self._warn(f"what is logged now is lost, since it cannot be written: {error.strerror or 'disk full'}")

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            LOGGER.warning("the log '%s': %s", self.name, problem)


def _step(given: Any) -> int:
    step = _number("step", given)
    if not step.is_integer() or not 0 <= step < _LAST_STEP:
        raise InputError(f"the step is {given!r}; give a whole number from 0")
    return int(step)


def _number(name: str, given: Any) -> float:
    with contextlib.suppress(TypeError, ValueError, RuntimeError, OverflowError):
        plain = given.item() if hasattr(given, "item") else given
        if not isinstance(plain, (str, bytes)):
            return float(plain)
    shape = f" of the shape {tuple(given.shape)}" if hasattr(given, "shape") else ""
    raise InputError(f"{name} is a {type(given).__name__}{shape}; give one number")
