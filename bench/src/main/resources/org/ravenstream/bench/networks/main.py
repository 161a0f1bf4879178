"""The other side of `raven bench`: the same networks in PyTorch.

Usage: main.py CASE RESULT eager|compiled DEVICE. It prints the loss of the case's first batch. Then, for each line that
it reads, it does the case's work once, saves what came of it to RESULT, and prints the seconds that the work took and
the most bytes that it has held.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch

DEVICE = torch.device(sys.argv[4])

# These modules make their tables as they load.
with DEVICE:
    import diffusion
    import set_sampler
    import training
    from case import Case, Compiler
    from dit import Dit
    from gpt2 import Gpt2
    from set_model import SetModel
    from unet import UNet

NETWORKS: dict[str, Callable[[Case], training.Network]] = {"set": SetModel, "dit": Dit, "edm": UNet, "gpt2": Gpt2}
SOLVERS = {"ddim": diffusion.ddim, "tds": diffusion.tds, "ancestral": set_sampler.ancestral}


def peak_bytes() -> int:
    """0 where the system does not say."""
    if DEVICE.type == "cuda":
        return torch.cuda.max_memory_allocated(DEVICE)
    status = Path("/proc/self/status")
    return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0]) if status.exists() else 0


def prepare(case: Case, compiler: Compiler) -> Callable[[], torch.Tensor]:
    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
    network = NETWORKS[case.settings["model"].split("-")[0]](case)
    with torch.no_grad():
        first = network.prepare(case.inputs["cells"][: case.integer("batch")])
        print(network.loss(case.inputs | first, False).item(), flush=True)
    if "solver" not in case.settings:
        return training.steps(case, network, compiler)
    for weight in case.weights.values():
        weight.requires_grad_(False)
    return SOLVERS[case.settings["solver"]](case, compiler)


def main(case_file: str, result_file: str, mode: str) -> None:
    case = Case.read(case_file, DEVICE)
    torch.set_num_threads(case.integer("threads"))
    torch.manual_seed(0)
    with DEVICE:
        work = prepare(case, torch.compile if mode == "compiled" else lambda function: function)
    # A default device slows every call, so training names the device itself.
    if "solver" in case.settings and DEVICE.type != "cpu":
        torch.set_default_device(DEVICE)
    for _ in sys.stdin:
        start = time.perf_counter()
        result = work().cpu()
        seconds = time.perf_counter() - start
        Path(result_file).write_text(json.dumps(result.flatten().tolist()))
        print(seconds, peak_bytes(), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:4])
