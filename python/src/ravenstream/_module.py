"""A run's network as a `torch.nn.Module`. Networks are written once, in Java, which describes each as a graph."""

from __future__ import annotations

import base64
import functools
import warnings
from collections import namedtuple
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch.utils.hooks import RemovableHandle

from ._graph import Graph
from ._inputs import Inputs

#: Asks Java for a network's inputs, as arrays or tensors by name, given matrices as the user gave them.
Encode = Callable[[Any], Mapping[str, Any]]


def load(description: dict[str, Any], weights_path: str | Path, encode: Encode | None = None) -> Network:
    """Builds a network on the CPU. It keeps no hold on the file."""
    return Network(description, safetensors.torch.load_file(weights_path), encode)


class Part(torch.nn.Module):
    """Holds the weights whose names begin alike. A layer is a part too, through which its activations pass."""

    def __init__(self) -> None:
        super().__init__()
        self.is_layer = False

    def forward(self, activations: torch.Tensor) -> torch.Tensor:
        if not self.is_layer:
            raise TypeError("this part only holds weights; call the whole module, or its hidden()")
        return activations

    def __getitem__(self, name: str | int) -> torch.nn.Module:
        try:
            return self.get_submodule(str(name))
        except AttributeError:
            raise KeyError(f"there is no '{name}'; give one of {', '.join(self._names())}") from None

    def __iter__(self) -> Iterator[torch.nn.Module]:
        return self.children()

    def register_forward_hook(self, *args: Any, **kwargs: Any) -> RemovableHandle:
        self._warn_unless_layer()
        return super().register_forward_hook(*args, **kwargs)

    def register_forward_pre_hook(self, *args: Any, **kwargs: Any) -> RemovableHandle:
        self._warn_unless_layer()
        return super().register_forward_pre_hook(*args, **kwargs)

    def extra_repr(self) -> str:
        own = [*self.named_parameters(recurse=False), *self.named_buffers(recurse=False)]
        return ", ".join(f"{name}={tuple(tensor.shape)}" for name, tensor in own)

    def _names(self) -> list[str]:
        layers = [name for name, part in self.named_modules() if name and part.is_layer]
        return layers or [name for name, _ in self.named_children()]

    def _warn_unless_layer(self) -> None:
        if not self.is_layer:
            warnings.warn(
                "this part only holds weights, so its hook never runs; hook module.layers[NAME]", stacklevel=3
            )


class Network(torch.nn.Module):
    """A trained network, whose `state_dict()` has the names of its checkpoint. Printing it shows how to call it.

    It always computes in evaluation mode: `train()` turns on no dropout, and moves no running statistics. A call returns a
    tensor, or a named tuple if the network has several outputs.

    Each of `layer_names` is a submodule, `layers[name]`, that takes hooks. `hidden` returns all their activations.
    """

    layers: Part
    _like: torch.Tensor

    def __init__(self, description: dict[str, Any], weights: Mapping[str, torch.Tensor], encode: Encode | None) -> None:
        super().__init__()
        self._encoder = _Encoder(encode)
        outputs, layers = dict(description["outputs"]), dict(description["layers"])
        self.output_names: tuple[str, ...] = tuple(outputs)
        self.layer_names: tuple[str, ...] = tuple(layers)
        self._graph = Graph(description["lines"], list(outputs.values()), layers.values())
        arguments = {name: source for name, source in description["arguments"].items() if name in self._graph.needs}
        self._input_of = {name: source["input"] for name, source in arguments.items() if "input" in source}
        self._inputs = Inputs(description["model"], description["inputs"], set(self._input_of.values()))

        for parameter in description["parameters"]:
            self._add_weight(parameter, weights)
        self._path_of = {name: source["parameter"] for name, source in arguments.items() if "parameter" in source}
        for name, source in arguments.items():
            if "constant" in source:
                self._path_of[name] = f"_constant_{name}"
                self.register_buffer(self._path_of[name], _decode(source), persistent=False)
        # It follows the module's moves, and so tells where inputs belong.
        self.register_buffer("_like", torch.zeros((), dtype=torch.float32), persistent=False)

        self._layers_at: dict[str, list[str]] = {}
        self._part(["layers"])
        for layer, value in layers.items():
            self._part(["layers", *layer.split(".")]).is_layer = True
            self._layers_at.setdefault(value, []).append(layer)
        self.eval()

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        outputs = self._run(args, kwargs, None)
        return outputs[0] if len(outputs) == 1 else _tuple_of(self.output_names)(*outputs)

    def hidden(self, *args: Any, **kwargs: Any) -> dict[str, torch.Tensor]:
        """Takes the arguments of a call, and returns each layer's activations, as (batch, position, feature)."""
        activations: dict[str, torch.Tensor] = {}
        self._run(args, kwargs, activations)
        return activations

    def encode(self, matrices: Any) -> Any:
        """The first argument of a call, for an array or a tensor of matrices: a tensor, or a dict of tokens."""
        if self._encoder.ask is None:
            raise RuntimeError("this module has no run to encode its matrices; use encode() of a new run.module()")
        return self._inputs.first_argument(self._encoder.ask(matrices), self._like)

    def extra_repr(self) -> str:
        return f"{self._inputs.usage()}.\nIt returns {', '.join(self.output_names)}."

    def _run(
        self, args: tuple[Any, ...], kwargs: dict[str, Any], activations: dict[str, torch.Tensor] | None
    ) -> list[torch.Tensor]:
        if self._like.dtype not in (torch.float32, torch.float64):
            raise TypeError(
                f"{self._like.dtype} would round the network's indices; keep float32, and use torch.autocast"
            )
        inputs = self._inputs.bind(args, kwargs, self._like)
        arguments = {name: inputs[key] for name, key in self._input_of.items()}
        # Weights are looked up at each call, since moving, pruning and torch.func all replace them.
        arguments |= {name: self._weight(path) for name, path in self._path_of.items()}

        def watch(name: str, value: Any) -> Any:
            for layer in self._layers_at.get(name, ()):
                hooked = self.layers[layer](value)
                if hooked is not value and name not in self._graph.causes:
                    raise RuntimeError(f"the layer '{layer}' can only be read, since no output is computed from it")
                value = hooked
                if activations is not None:
                    activations[layer] = value
            return value

        return self._graph.run(arguments, watch)

    def _weight(self, name: str) -> Any:
        *path, leaf = name.split(".")
        return getattr(self._part(path), leaf)

    def _add_weight(self, described: dict[str, Any], weights: Mapping[str, torch.Tensor]) -> None:
        name, shape = described["name"], tuple(described["shape"])
        if name not in weights or weights[name].shape != shape:
            raise ValueError(f"the checkpoint has no tensor {name} of the shape {shape}")
        *path, leaf = name.split(".")
        owner = self._part(path)
        # The file's tensors may be mapped from it.
        values = weights[name].to(torch.float32, copy=True)
        if described["trainable"]:
            owner.register_parameter(leaf, torch.nn.Parameter(values))
        else:
            owner.register_buffer(leaf, values)

    def _part(self, path: list[str]) -> Any:
        """The submodule at a path, which is made if need be."""
        owner: Any = self
        for name in path:
            # add_module would refuse a plugin's weights that are named like a method, such as hidden.weight.
            if name not in owner._modules:
                owner._modules[name] = Part()
            owner = owner._modules[name]
        return owner


class _Encoder:
    """The way to Java. Copies of a module share it, and a pickle leaves it behind."""

    def __init__(self, ask: Encode | None) -> None:
        self.ask = ask

    def __deepcopy__(self, memo: dict[int, Any]) -> _Encoder:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _Encoder, (None,)


def _decode(constant: dict[str, Any]) -> torch.Tensor:
    values = bytearray(base64.b64decode(constant["constant"]))
    return torch.frombuffer(values, dtype=torch.float32).reshape(constant["shape"]).clone()


@functools.cache
def _tuple_of(names: tuple[str, ...]) -> Any:
    fields = namedtuple("Outputs", names)  # type: ignore[misc]
    # Pickle cannot find this class by name, so a saved result is a plain tuple.
    return type("Outputs", (fields,), {"__reduce__": lambda self: (tuple, (list(self),))})
