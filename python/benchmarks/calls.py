"""Times the package's calls. Usage: calls.py DATA RUN, such as `.raven demo` after `raven demo`."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

import ravenstream as rs

MATRICES = 2048


def report(what: str, target_ms: float, calls: int, call: Callable[[int], object]) -> None:
    times = []
    for number in range(calls):
        start = time.perf_counter()
        call(number)
        times.append(1000 * (time.perf_counter() - start))
    # The first third warms up.
    warm = times[calls // 3 :]
    median, tail = statistics.median(warm), np.percentile(warm, 99)
    verdict = "met" if tail < target_ms else "MISSED"
    print(f"{what}: first {times[0]:.3g} ms, median {median:.3g}, 99% {tail:.3g}; under {target_ms:g} {verdict}")


def main(data: str, name: str) -> None:
    floats = rs.generate(per_rule=60)[:MATRICES] + np.float32(0.1)
    report(f"score, {MATRICES} matrices of float32", 50, 90, lambda _: rs.score(floats))
    with tempfile.TemporaryDirectory(dir=".") as folder, rs.open(folder).log("timed", live=False) as log:
        report("log.scalars, 3 numbers", 5, 9000, lambda step: log.scalars(step, loss=0.5, lr=1e-3, norm=2.0))
        report(f"log.samples, {MATRICES} matrices of float32", 5, 150, lambda step: log.samples(step, floats))
    with rs.open(data) as lab:
        run = lab.run(name)
        report(f"metrics, {len(run.metrics())} rows", 1000, 12, lambda _: run.metrics())


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
