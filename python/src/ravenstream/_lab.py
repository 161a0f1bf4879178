"""A data directory or a cluster, with its runs."""

from __future__ import annotations

import atexit
import concurrent.futures
import os
import sys
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _ranks
from ._arguments import as_batch, as_settings, as_text, files
from ._errors import InputError, RavenError
from ._evaluators import Evaluation, Evaluator, Function
from ._journal import Journal
from ._log import Log
from ._run import Run
from ._server import LOGGER, OnDemand, Server, was_interrupted

if TYPE_CHECKING:
    from typing_extensions import Self

_OPEN: dict[tuple[Path, tuple[str, ...]], Lab] = {}
#: A file lock does not keep out its own process.
_LOGS: dict[tuple[Path, str], Log] = {}
#: The seconds that closing a lab waits for its live logs to be scored.
_LAST_SCORING = 60


def open(data: str | os.PathLike[str] | None = None, **options: Any) -> Lab:
    """Opens a data directory: by default RAVEN_DATA, or `.raven`. Nothing starts until a call needs it.

    The options are the command's flags, such as device="cuda", plugins="my.jar" or properties="cluster.properties".
    With pytorch=True, runs compute with this Python's PyTorch. The same arguments give the same lab.
    """
    path = Path(data or os.environ.get("RAVEN_DATA") or ".raven").expanduser().resolve()
    if options.get("pytorch") in (True, False):
        options["pytorch"] = sys.executable if options["pytorch"] else None
    flags = tuple(f"--{flag}={value}" for flag, value in sorted(as_settings(None, options).items()))
    return _OPEN.setdefault((path, flags), Lab(path, flags))


class Lab:
    """Get one from `open`. What it starts goes on in the background until it is closed, or Python exits."""

    __module__ = "ravenstream"

    def __init__(self, data: Path, flags: tuple[str, ...]) -> None:
        self.data = data
        self._is_cluster = any(
            os.environ.get(f"RAVEN_{name.upper()}") or any(flag.startswith(f"--{name}=") for flag in flags)
            for name in ("bootstrap", "properties")
        )
        self._followed: dict[str, Future[Any]] = {}
        self._evaluations: dict[str, Evaluation] = {}
        self._process = OnDemand(lambda: Server([f"--data={data}", *flags], answer=self._score))

    def log(
        self,
        name: str,
        *,
        model: str | None = None,
        train: Any = None,
        layout: str | None = None,
        values: str | None = None,
        live: bool | None = None,
        rank: int | None = None,
        settings: Mapping[str, Any] | None = None,
        **keywords: Any,
    ) -> Log:
        """Opens the log of a run that your own code trains. Opening it again carries on with it.

        Args:
            model: a label for the model.
            train: the training set, to count copies of. By default, the generated one that the settings choose.
            layout, values: how to read those of the log's arrays that do not say, as for `score`.
            live: whether this process has things scored as they come. By default it does, except in a Slurm job.
            rank: only 0 logs. By default it is found from PyTorch or the environment.
            settings, keywords: the dataset's, such as per_rule or held_out, and the training seed.
        """
        if not name.strip() or not name.isprintable() or len(name.encode("utf-16-le")) > 200:
            raise InputError(f"{name[:40]!r} is not a usable name; give 1 to 100 printable characters")
        if earlier := _LOGS.pop((self.data, name), None):
            earlier.close()
        about = {"model": model, "settings": as_settings(settings, keywords), "layout": layout, "values": values}
        log = _LOGS[self.data, name] = Log(
            name,
            lambda: (_ranks.find(name) if rank is None else rank) == 0,
            lambda: Journal(
                self.data, name, self._is_cluster, about, None if train is None else as_batch(train, "train")
            ),
        )
        if log._writes() and ("SLURM_JOB_ID" not in os.environ if live is None else live):
            self._follow_in_background(name)
        return log

    def train(
        self,
        name: str,
        model: str,
        *,
        recipes: Iterable[str] = (),
        train: Any = None,
        layout: str | None = None,
        values: str | None = None,
        settings: Mapping[str, Any] | None = None,
        **keywords: Any,
    ) -> Run:
        """Starts a run as `raven train` does, or resumes the one with this name and these settings.

        Args:
            model: a preset, such as "dit-tiny".
            recipes: further ways to sample, such as "ddim:steps=5,10".
            train: matrices to train on, in place of generated ones; `layout` and `values` say how to read them.
            settings: such as {"generate.count": 256}. Those without a dot can be keywords, such as per_rule=400.
        """
        with files() as own:
            self._server().call(
                "train",
                name=name,
                model=model,
                recipes=[recipes] if isinstance(recipes, str) else list(recipes),
                train=own.put("train", train),
                layout=layout,
                values=values,
                settings=as_settings(settings, keywords),
            )
        return Run(self, name)

    def run(self, name: str) -> Run:
        return Run(self, self._server().call("describe", run=name)["name"])

    def runs(self) -> list[Run]:
        """Oldest first."""
        return [Run(self, name) for name in self._server().call("runs")]

    def evaluate(self, evaluator: Evaluator | Function) -> Evaluation:
        """Starts a new consumer of every run's samples and completions: past ones first, and then those that come.

        It runs on a thread of this process, and replaces one of the same name. A run's `wait` waits for it too.
        """
        own = evaluator if isinstance(evaluator, Evaluator) else Evaluator(evaluator)
        if earlier := self._evaluations.get(own.name):
            earlier.stop()
        server = self._server()
        started = self._evaluations[own.name] = Evaluation(own, server)
        server.call("evaluate", name=own.name, version=None if own.version is None else as_text(own.version))
        return started

    def dashboard(self) -> str:
        """Serves the dashboard on loopback, and returns its address, which has the token."""
        return str(self._server().call("dashboard"))

    def close(self) -> None:
        """Gives live logs up to a minute to be scored, saves what is being trained, and ends the lab's processes.

        A later call starts them again.
        """
        self._close(wait=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *exception: object) -> None:
        self._close(wait=kind is not KeyboardInterrupt)

    def __repr__(self) -> str:
        return f"<lab {self.data}>"

    def _close(self, wait: bool) -> None:
        followed, self._followed = self._followed, {}
        try:
            if wait and self._process.is_running:
                self._await_scores(followed)
        except KeyboardInterrupt:
            wait = False
            raise
        finally:
            self._process.close(wait)
            self._evaluations = {}

    def _await_scores(self, followed: dict[str, Future[Any]]) -> None:
        deadline = time.monotonic() + _LAST_SCORING
        for name, following in followed.items():
            try:
                if following.exception(deadline - time.monotonic()) is None:
                    Run(self, name).wait(deadline - time.monotonic())
            except (TimeoutError, concurrent.futures.TimeoutError):
                LOGGER.warning("The log '%s' is kept, and raven up or its run's wait() will score the rest", name)
            except RavenError:
                pass  # The command has warned of what it refused, or the user has deleted the run.

    def _server(self) -> Server:
        return self._process.get()

    def _score(self, shard: dict[str, Any]) -> Any:
        return self._evaluations[shard["evaluator"]]._score(shard)

    def _raise_failures(self) -> None:
        for evaluation in list(self._evaluations.values()):
            evaluation._raise_failure()

    def _follow_in_background(self, name: str) -> None:
        def warn(why: BaseException | None) -> None:
            if why:
                LOGGER.warning("The log is kept in %s, and will be scored later, since %s", self.data, why)

        try:
            self._followed[name] = self._server().send("follow")
            self._followed[name].add_done_callback(lambda done: warn(done.exception()))
        except RavenError as error:
            warn(error)


@atexit.register
def _close_labs() -> None:
    for lab in _OPEN.values():
        lab._close(wait=not was_interrupted())
