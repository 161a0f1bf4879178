"""Checks the arguments of a network's call, and turns them into its graph's inputs."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Mapping
from typing import Any

import torch

_LABELS = "labels"


class Inputs:
    """What a network takes, as Java describes it. The first argument sets the size of the batch."""

    def __init__(self, model: str, described: list[dict[str, Any]], needed: set[str]) -> None:
        self._model = model
        self._described = described
        self._needed = needed
        self._takes_tokens = described[0]["kind"] == "tokens"
        self._signature = inspect.Signature(
            [inspect.Parameter(one["name"], inspect.Parameter.POSITIONAL_OR_KEYWORD) for one in described]
        )

    def usage(self) -> str:
        meanings = "; ".join(f"{one['name']} is {one['meaning']}{_form(one)}" for one in self._described)
        return f"{self._model} is called as module{self._signature}, where {meanings}"

    def first_argument(self, encoded: Mapping[str, Any], like: torch.Tensor) -> Any:
        """Makes the first argument of a call from the arrays that Java encoded."""
        tensors = {name: self._tensor(name, array).to(like) for name, array in encoded.items()}
        if self._takes_tokens:
            return tensors
        first = self._described[0]
        return tensors[first["name"]].long() if first["most"] else tensors[first["name"]]

    def bind(self, args: tuple[Any, ...], kwargs: dict[str, Any], like: torch.Tensor) -> dict[str, torch.Tensor]:
        """The graph's inputs by name, with the type and device of `like`."""
        try:
            given = self._signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise TypeError(f"{error}. {self.usage()}") from None
        first, *others = self._described
        if self._takes_tokens:
            inputs = self._tokens(given[first["name"]])
        else:
            batch = self._batch(first, given[first["name"]])
            # A network that is not conditional has the one label 0.
            inputs = {first["name"]: batch, _LABELS: like.new_zeros(len(batch))}
        for one in others:
            inputs[one["name"]] = self._numbers(one, given[one["name"]], len(inputs[_LABELS]))
        return {name: tensor.to(like) for name, tensor in inputs.items()}

    def _tokens(self, given: Any) -> dict[str, torch.Tensor]:
        if not isinstance(given, Mapping) or not self._needed | {_LABELS} <= given.keys():
            raise TypeError(f"these are not this network's tokens. {self.usage()}")
        return {name: self._tensor(name, value) for name, value in given.items()}

    def _batch(self, described: dict[str, Any], given: Any) -> torch.Tensor:
        name, shape = described["name"], described["shape"]
        tensor = self._tensor(name, given)
        found = list(tensor.shape[1:])
        if described["kind"] == "prefix" and found:
            found[0] = max(found[0], shape[0])
        if found != shape or len(tensor) == 0:
            raise ValueError(f"{name} has the shape {tuple(tensor.shape)}. {self.usage()}")
        if described["kind"] == "floats" and not tensor.is_floating_point():
            raise TypeError(f"{name} has whole numbers. {self.usage()}")
        return self._in_range(described, tensor)

    def _numbers(self, described: dict[str, Any], given: Any, count: int) -> torch.Tensor:
        name = described["name"]
        tensor = self._tensor(name, given)
        if tensor.numel() not in (1, count):
            raise ValueError(f"{name} has {tensor.numel()} numbers for a batch of {count}. {self.usage()}")
        return self._in_range(described, tensor.reshape(-1).expand(count))

    def _in_range(self, described: dict[str, Any], tensor: torch.Tensor) -> torch.Tensor:
        """An index that is out of range would leave a GPU unusable until Python restarts."""
        if described["most"]:
            values = tensor.float()
            least, most = (torch.tensor(described[end], device=values.device) for end in ("least", "most"))
            wrong = (values < least) | (values > most) | (values != values.round())
            if _surely_any(wrong):
                raise ValueError(f"{described['name']} has the value {values[wrong][0]:g}. {self.usage()}")
        return tensor

    def _tensor(self, name: str, given: Any) -> torch.Tensor:
        if isinstance(given, torch.Tensor):
            return given
        try:
            if isinstance(given, float):
                return torch.tensor(given, dtype=torch.float64)
            # PyTorch takes no reversed NumPy array, but it takes a copy of one.
            return torch.tensor(copy.copy(given))
        except (TypeError, ValueError, RuntimeError):
            raise TypeError(f"{name} is a {type(given).__name__}, and no array of numbers. {self.usage()}") from None


def _surely_any(flags: torch.Tensor) -> bool:
    try:
        return bool(flags.any())
    except RuntimeError:  # torch.vmap lets no code depend on a value.
        return False


def _form(described: dict[str, Any]) -> str:
    axes = ", ".join(map(str, described["shape"]))
    ranges = ", ".join(f"{least} to {most}" for least, most in zip(described["least"], described["most"]))
    form = {
        "floats": f"floats of the shape (B, {axes})",
        "prefix": f"the shape (B, up to {axes})",
        "number": "one number, or B of them",
        "tokens": "a dict of tensors",
    }[described["kind"]]
    return f" [{form}, whole and from {ranges}]" if ranges else f" [{form}]"
