"""Saves a network's weights as the averaged ones of a checkpoint like those of DiT's training script."""

import argparse
import sys

import safetensors.torch
import torch

averaged = safetensors.torch.load_file(sys.argv[1])
parameters = [torch.nn.Parameter(tensor.clone()) for tensor in averaged.values()]
optimiser = torch.optim.AdamW(parameters, lr=0.1)
sum(parameter.sum() for parameter in parameters).backward()
optimiser.step()
raw = {"module." + name: parameter.detach() for name, parameter in zip(averaged, parameters)}
args = argparse.Namespace(model="DiT-S/1", epochs=3)
torch.save({"model": raw, "ema": averaged, "opt": optimiser.state_dict(), "args": args}, sys.argv[2])
