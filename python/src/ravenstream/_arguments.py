"""Turns what users pass into what the command takes."""

from __future__ import annotations

import contextlib
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError, RavenError


def as_array(given: Any, name: str) -> NDArray[Any]:
    """Takes an array, a tensor on any device, or lists of them."""
    # A user who has tensors has imported PyTorch already.
    torch = sys.modules.get("torch")
    if torch and isinstance(given, torch.Tensor):
        tensor = given.detach().cpu()
        # NumPy has no bfloat16 or float8.
        given = (tensor.float() if tensor.is_floating_point() and tensor.element_size() < 4 else tensor).numpy()
    elif isinstance(given, (list, tuple)) and given and hasattr(given[0], "shape"):
        given = [as_array(part, name) for part in given]
        # Batches are joined, as those of a file are. Single matrices are stacked.
        if given[0].ndim > 3 or given[0].shape[1:] == (81, 3):
            with contextlib.suppress(ValueError):
                given = np.concatenate(given)
    try:
        array = np.asarray(given)
    except ValueError:
        raise InputError(f"{name} has parts of different shapes; give one array") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} is a {type(given).__name__} of {array.dtype}; give an array or a tensor of numbers")
    return array


def as_batch(given: Any, name: str) -> NDArray[Any]:
    """The same, where a single grid stands for a batch of one."""
    array = as_array(given, name)
    return array[np.newaxis] if array.shape == (3, 9, 9) else array


def as_settings(dotted: Mapping[str, Any] | None, keywords: Mapping[str, Any]) -> dict[str, str]:
    """A keyword has an underscore for each hyphen of its setting. None leaves the default."""
    given = {**(dotted or {}), **keywords}
    return {key.replace("_", "-"): as_text(value) for key, value in given.items() if value is not None}


def as_text(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return str(value).lower()
    if isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", None) != 0:
        return ",".join(map(as_text, value)) or "none"
    return str(value.item() if hasattr(value, "item") else value)


class Files:
    """The files of one call, each named after its argument."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> str:
        return str(self.folder / name)

    def put(self, name: str, given: Any) -> str | None:
        if given is None:
            return None
        with open(self.path(name), "wb") as out:
            np.save(out, as_batch(given, name))
        return self.path(name)


@contextlib.contextmanager
def files() -> Iterator[Files]:
    with tempfile.TemporaryDirectory(prefix="ravenstream-", ignore_cleanup_errors=True) as folder:
        try:
            yield Files(Path(folder))
        except RavenError as error:
            error.args = (str(error).replace(f"{folder}/", ""),)
            raise
