"""Writes event files into FOLDER/theirs, and what TensorBoard reads in FOLDER/ours into FOLDER/read.json."""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.compat.proto import event_pb2, summary_pb2, tensor_pb2, types_pb2
from tensorboard.summary import Writer
from torch.utils.tensorboard import SummaryWriter

folder = Path(sys.argv[1])
theirs = str(folder / "theirs")

with SummaryWriter(theirs) as crashed:
    for step in range(4):
        crashed.add_scalar("train/loss", 8 - step, step)
    crashed.add_scalar("val_loss", float("nan"), 1)
    crashed.add_scalar("val_loss", 7, 3)
    crashed.add_scalar("损失", 0.1, 0, new_style=True, double_precision=True)
    crashed.add_scalar("grad norm", float("inf"), 0, new_style=True)
    crashed.add_histogram("weights", torch.arange(9.0), 0)
    crashed.add_text("note", "hello", 0)
    crashed.add_scalars("pair", {"a": 1}, 0)

with SummaryWriter(theirs, purge_step=2) as resumed:
    resumed.add_scalar("train/loss", 0.5, 2)
    # TensorFlow 2 writes a tensor's raw bytes, and TensorFlow 1 names the plugin only once.
    plugin = summary_pb2.SummaryMetadata(plugin_data={"plugin_name": "scalars"})
    tensors = [
        tensor_pb2.TensorProto(dtype=types_pb2.DT_FLOAT, tensor_content=np.float32(0.25).tobytes()),
        tensor_pb2.TensorProto(dtype=types_pb2.DT_INT64, int64_val=[-5]),
        tensor_pb2.TensorProto(dtype=types_pb2.DT_INT32, tensor_content=np.int32(6).tobytes()),
    ]
    for step, tensor in enumerate(tensors):
        value = summary_pb2.Summary.Value(tag="tensor", tensor=tensor, metadata=None if step else plugin)
        resumed.file_writer.add_event(event_pb2.Event(summary={"value": [value]}), step)

own = Writer(theirs)
own.add_scalar("own", 1.5, 9)
own.close()

ours = EventAccumulator(str(folder / "ours")).Reload()
read = {tag: " ".join(f"{one.step}={one.value}" for one in ours.Scalars(tag)) for tag in ours.Tags()["scalars"]}
(folder / "read.json").write_text(json.dumps(read))
