"""Scores every run's samples, past and to come, until Ctrl-C. Usage: evaluator.py [DATA] [--exit]"""

import sys
import threading

import ravenstream as rs


@rs.evaluator(version=3)  # Raise it when a figure changes its meaning.
def row_variety(matrix: rs.Matrices) -> dict[str, bool | float]:
    return {
        "three-valid-rows": all(matrix.rules),
        "repeated-row": len({row.tobytes() for row in matrix.nested}) < 3,
        "distinct-rules": len(set().union(*matrix.rules)),
    }


if __name__ == "__main__":
    with rs.open(*[word for word in sys.argv[1:] if word != "--exit"]) as lab:
        lab.evaluate(row_variety).wait()
        print("Scored all samples so far. raven plot RUN --metric three-valid-rows draws a figure.", flush=True)
        if "--exit" not in sys.argv:
            threading.Event().wait()
