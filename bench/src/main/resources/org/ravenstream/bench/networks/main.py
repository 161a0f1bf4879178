"""The other side of `raven bench`: the same networks in PyTorch.

Usage: main.py CASE RESULT eager|compiled. It prints the loss of the case's first batch. Then, for each line that it
reads, it does the case's work once, saves what came of it to RESULT, and prints the seconds that the work took.
"""

import sys
import time
from collections.abc import Callable

import diffusion
import set_sampler
import torch
import training
from case import Case, Compiler
from dit import Dit
from gpt2 import Gpt2
from safetensors.torch import save_file
from set_model import SetModel
from unet import UNet

NETWORKS: dict[str, Callable[[Case], training.Network]] = {"set": SetModel, "dit": Dit, "edm": UNet, "gpt2": Gpt2}
SOLVERS = {"ddim": diffusion.ddim, "tds": diffusion.tds, "ancestral": set_sampler.ancestral}


def main(case_file: str, result_file: str, mode: str) -> None:
    case = Case.read(case_file)
    torch.set_num_threads(case.integer("threads"))
    torch.manual_seed(0)
    compiler: Compiler = torch.compile if mode == "compiled" else lambda function: function
    network = NETWORKS[case.settings["model"].split("-")[0]](case)
    with torch.no_grad():
        first = network.prepare(case.inputs["cells"][: case.integer("batch")])
        print(network.loss(case.inputs | first, False).item(), flush=True)
    if "solver" in case.settings:
        for weight in case.weights.values():
            weight.requires_grad_(False)
        work = SOLVERS[case.settings["solver"]](case, compiler)
    else:
        work = training.steps(case, network, compiler)
    for _ in sys.stdin:
        start = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - start
        save_file({"result": result.contiguous()}, result_file)
        print(seconds, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
