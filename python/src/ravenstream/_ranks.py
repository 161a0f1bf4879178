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
    for variable in ("RANK", "LOCAL_RANK", *_OF_TASKS):
        rank = os.environ.get(variable, "")
        if rank.isdecimal():
            # Lightning's children inherit their parent's task number, and have only a local rank.
            if variable == "LOCAL_RANK" and int(rank) == 0:
                continue
            if variable in _OF_TASKS and int(rank):
                LOGGER.warning("%s is %s, so this task logs nothing to '%s'; rank=0 makes it", variable, rank, run)
            return int(rank)
    return 0
