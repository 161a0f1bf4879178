"""What `raven bench` hands over: one safetensors file of weights, data and settings."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

Tensors = dict[str, Tensor]
Compiler = Callable[[Callable[..., Tensor]], Callable[..., Tensor]]

MEANS = torch.tensor([1.5, 2.5, 2.5]).view(3, 1, 1)
DEVIATIONS = torch.tensor([2.5, 3.5, 3.5]).view(3, 1, 1)


@dataclass(frozen=True)
class Case:
    settings: dict[str, str]
    weights: Tensors
    inputs: Tensors
    device: torch.device

    @staticmethod
    def read(path: str, device: torch.device) -> "Case":
        """It needs nothing but torch, which may be all that a GPU machine has. Every array is float32."""
        with open(path, "rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            numbers = torch.frombuffer(bytearray(file.read()), dtype=torch.float32)
        settings = header.pop("__metadata__")
        tensors = {
            name: numbers[slice(*(at // 4 for at in entry["data_offsets"]))].view(entry["shape"]).to(device, copy=True)
            for name, entry in header.items()
        }

        def under(prefix: str) -> Tensors:
            return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

        return Case(settings, under("trainable.") | under("frozen."), under("input."), device).training(
            set(under("trainable."))
        )

    def training(self, names: set[str]) -> "Case":
        for name in names:
            self.weights[name].requires_grad_()
        return self

    def integer(self, key: str) -> int:
        return int(self.settings[key])

    def decimal(self, key: str) -> float:
        return float(self.settings[key])

    def linear(self, name: str, x: Tensor) -> Tensor:
        return F.linear(x, self.weights[name + ".weight"], self.weights.get(name + ".bias"))


def to_pictures(cells: Tensor) -> Tensor:
    """From (matrix, cell) in the order panel, slot, channel, to normalised (matrix, channel, 9, 9)."""
    return (cells.view(-1, 3, 3, 3, 3, 3).permute(0, 5, 1, 3, 2, 4).reshape(-1, 3, 9, 9) - MEANS) / DEVIATIONS


def to_cells(pictures: Tensor) -> Tensor:
    values = (pictures * DEVIATIONS + MEANS).round().clamp(-128, 127)
    return values.view(-1, 3, 3, 3, 3, 3).permute(0, 2, 4, 3, 5, 1).reshape(-1, 243)
