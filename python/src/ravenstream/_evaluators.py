"""Python functions as evaluators."""

from __future__ import annotations

import base64
import functools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, overload

import numpy as np

from . import _matrices
from ._errors import CommandError, RunError
from ._matrices import Matrices
from ._server import LOGGER, Server
from ._waiting import Progress, looks

Function = Callable[[Matrices], Any]


class Evaluator:
    """A function from one matrix to booleans or numbers by name. Calling it calls the function."""

    __module__ = "ravenstream"

    def __init__(self, function: Function, name: str | None = None, version: int | None = None) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self.name: str = name or getattr(function, "__name__", "").strip("_").lower().replace("_", "-")
        self.version = version

    def __call__(self, matrix: Matrices) -> Any:
        return self._function(matrix)


@overload
def evaluator(function: Function, /, *, name: str | None = None, version: int | None = None) -> Evaluator: ...


@overload
def evaluator(*, name: str | None = None, version: int | None = None) -> Callable[[Function], Evaluator]: ...


def evaluator(
    function: Function | None = None, /, *, name: str | None = None, version: int | None = None
) -> Evaluator | Callable[[Function], Evaluator]:
    """Marks a function for `Lab.evaluate`. Its booleans become shares, and its numbers means.

    Args:
        name: by default the function's, with hyphens for underscores.
        version: with one, what that version has scored is kept. Without, each `evaluate` scores all history afresh.
    """
    if function is None:
        return lambda later: Evaluator(later, name, version)
    return Evaluator(function, name, version)


class Evaluation:
    """An evaluator at work on a lab's samples, until it is stopped or the lab is closed."""

    __module__ = "ravenstream"

    def __init__(self, evaluator: Evaluator, server: Server) -> None:
        self.evaluator = evaluator
        self._server = server
        self._failure: BaseException | None = None
        self._is_stopped = False

    def wait(self, timeout: float | None = None, *, progress: bool = True) -> Evaluation:
        """Returns once every sample so far is scored. If the function has raised, so does this."""
        name = self.evaluator.name
        if self._is_stopped or not self._server.is_usable:
            raise CommandError(f"the evaluator '{name}' has stopped; call evaluate again")
        with Progress(progress) as shown:
            for done in looks(lambda: self._server.send("coverage", name=name), timeout, name):
                shown.show(f"{name}: {done['scored']} of {done['drawn']} shards", done["over"])
                self._raise_failure()
                if done["over"]:
                    break
        if done["refused"]:
            raise RunError(f"the evaluator '{name}' refused {done['refused']} shards; raven dead-letters says why")
        return self

    def stop(self) -> None:
        """Its figures so far stay."""
        if not self._is_stopped and self._server.is_usable:
            self._server.call("stop-evaluator", name=self.evaluator.name)
        self._is_stopped = True

    def __repr__(self) -> str:
        return f"<evaluator {self.evaluator.name}: {'stopped' if self._is_stopped else 'scoring'}>"

    def _raise_failure(self) -> None:
        if self._failure and not self._is_stopped:
            raise RunError(f"the evaluator '{self.evaluator.name}' raised {self._failure!r}") from self._failure

    def _score(self, shard: dict[str, Any]) -> dict[str, list[bool | float]]:
        grids = np.frombuffer(bytearray(base64.b64decode(shard["matrices"])), np.int8).reshape(-1, *_matrices.GRID)
        figures: dict[str, list[bool | float]] = defaultdict(list)
        try:
            for grid, rows in zip(grids, shard["rules"], strict=True):
                result = self.evaluator(_matrices.with_rules(grid, rows))
                for name, value in (result if isinstance(result, Mapping) else {self.evaluator.name: result}).items():
                    if value is not None:
                        figures[str(name)].append(_plain(name, value))
        except BaseException as error:
            if self._failure is None:
                LOGGER.warning("the evaluator '%s' raised %r; wait() shows where", self.evaluator.name, error)
                self._failure = error
            raise
        return figures


def _plain(name: str, value: Any) -> bool | float:
    plain = value.item() if hasattr(value, "item") else value
    if not isinstance(plain, (int, float)) or not math.isfinite(plain):
        raise ValueError(f"'{name}' is {value!r}; give a boolean, a finite number, or None to leave the matrix out")
    return plain if isinstance(plain, bool) else float(plain)
