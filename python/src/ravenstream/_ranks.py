"""Which process of a distributed job this is."""

import os
import sys

from ._server import LOGGER

#: These number a job's tasks, which need not train one model.
_OF_TASKS = ("SLURM_PROCID", "OMPI_COMM_WORLD_RANK", "PMI_RANK")


def find(run: str) -> int:
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return int(distributed.get_rank())
    if (rank := _given("RANK")) is not None:
        return rank
    # Lightning's workers have only these, and inherit their parent's task number.
    if rank := _given("LOCAL_RANK") or _given("NODE_RANK") or _given("GROUP_RANK"):
        return rank
    for variable in _OF_TASKS:
        if rank := _given(variable):
            LOGGER.warning("%s is %s, so this task logs nothing to '%s'; give rank=0 if it should", variable, rank, run)
            return rank
    return 0


def _given(variable: str) -> int | None:
    text = os.environ.get(variable, "")
    return int(text) if text.isdecimal() else None
