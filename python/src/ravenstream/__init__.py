"""Score, log, train and replay models of Raven's Progressive Matrices.

The rules, figures and plans are in the `raven` command, which this package starts when a call needs it.
"""

from ._errors import CommandError, InputError, RavenError, RunError
from ._evaluators import Evaluation, Evaluator, evaluator
from ._lab import Lab, open
from ._log import Log
from ._matrices import Matrices, Pictures, rules, show
from ._run import Replay, Run
from ._scoring import generate, score

__all__ = [
    "CommandError",
    "Evaluation",
    "Evaluator",
    "InputError",
    "Lab",
    "Log",
    "Matrices",
    "Pictures",
    "RavenError",
    "Replay",
    "Run",
    "RunError",
    "evaluator",
    "generate",
    "open",
    "rules",
    "score",
    "show",
]
