"""Reads the files that we wrote into a folder, and saves their matrices again in many ways."""

import argparse
import collections
import os
import sys
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

folder = Path(sys.argv[1])
grid = np.load(folder / "ours.npy")
rules = np.load(folder / "ours.rules.npy")
assert grid.shape == (40, 3, 9, 9) and rules.tolist() == list(range(40))
for ours in (np.load(folder / "ours.npz"), safetensors.torch.load_file(folder / "ours.safetensors")):
    assert ours["matrices"].tolist() == grid.tolist() and ours["rules"].tolist() == rules.tolist()

out = folder / "forms"
out.mkdir()
tensor = torch.from_numpy(grid)


class Trap:
    def __reduce__(self):
        return os.mkdir, (str(folder / "trap"),)


class Subclass(torch.Tensor):
    pass


for name in ["int8", "int16", "int32", "int64", "float16", "float32", "float64", "bfloat16", "float8_e4m3fn"]:
    typed = tensor.float().to(getattr(torch, name))
    torch.save(typed, out / f"{name}.pt")
    safetensors.torch.save_file({"x": typed, "rules": torch.arange(40)}, out / f"{name}.safetensors")
for protocol in (2, 3, 4, 5):
    others = [
        argparse.Namespace(heads=4),
        Trap(),
        {1, 2},
        frozenset([3]),
        b"x",
        np.arange(3),
        Path("p"),
        2**80,
        1j,
        None,
    ]
    others += [torch.device("cpu"), torch.float16, torch.ones(2, dtype=torch.cfloat), collections.deque([1]), {(1,): 2}]
    state = collections.OrderedDict(others=others, run=({"samples": tensor},))
    torch.save(state, out / f"protocol-{protocol}.pt", pickle_protocol=protocol)
torch.save(torch.nn.Parameter(tensor.float()), out / "parameter.pth")
torch.save(tensor.as_subclass(Subclass), out / "subclass.pt")
torch.save(tensor.contiguous(memory_format=torch.channels_last), out / "channels-last.pt")
torch.save(torch.cat([tensor + 1, tensor]).repeat_interleave(2, dim=3)[40:, :, :, ::2], out / "view.pt")
torch.save(list(tensor.split(16)), out / "batches.pt")
torch.save({"step": 3, "samples": list(tensor.to(torch.uint8).split(7))}, out / "unsigned-batches.pt")
one_hot = [tensor[:, [channel]] == torch.arange(count).view(-1, 1, 1) for channel, count in enumerate([7, 10, 10])]
torch.save(0.3 + 0.15 * torch.cat(one_hot, 1), out / "one-hot.pt")
np.savez(out / "plain.npz", grid, names=np.array(["a"]), objects=np.array([{}]), step=3)
np.savez_compressed(out / "packed.npz", x=np.asfortranarray(grid.astype(">f8")))
with open(out / "version-3.npy", "wb") as file:
    np.lib.format.write_array(file, grid.astype(">i4"), version=(3, 0))

torch.save(list(tensor.permute(0, 2, 3, 1)), folder / "singles.pt")
torch.save((tensor, tensor + 1), folder / "pair.pt")
torch.save({"samples": grid, "noise": torch.randn(tensor.shape)}, folder / "rivals.pt")

every_byte = torch.arange(256, dtype=torch.uint8)
numbers = {name: every_byte.view(getattr(torch, name)) for name in ("float8_e4m3fn", "float8_e5m2")}
for name in ["float16", "bfloat16", "uint8", "uint16", "uint32", "uint64"]:
    numbers[name] = every_byte.clone().view(getattr(torch, name))
numbers["bool"] = every_byte > 7
numbers["broadcast"] = torch.arange(3.0).expand(4, 3)
torch.save({name: [x.clone() if x.dim() == 1 else x, x.double()] for name, x in numbers.items()}, folder / "numbers.pt")
