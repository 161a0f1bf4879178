"""A `raven pipe` process. Calls and replies are lines of JSON; arrays go through files."""

from __future__ import annotations

import atexit
import concurrent.futures
import contextlib
import itertools
import json
import logging
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import IO, Any, cast

from . import _command
from ._errors import CommandError, InputError, RavenError

LOGGER = logging.getLogger("ravenstream")
_STACK_FRAME = re.compile(r"\s+(at |\.\.\. |Suppressed: )|Caused by: ")
_PREFIX = "raven: "
#: A Ctrl-C that another thread receives does not end a wait, so waits are this short.
_TICK = 0.05

Answer = Callable[[dict[str, Any]], Any]


class Server:
    """Starts without waiting. Any thread may call it, and a call that is interrupted is simply abandoned."""

    def __init__(self, flags: Sequence[str] = (), environment: Mapping[str, str] = {}, answer: Answer | None = None):
        self._command = _command.find()
        self._owner = os.getpid()
        self._numbers = itertools.count()
        self._greeted: Future[Any] = Future()
        self._awaited: dict[int, Future[Any]] = {}
        self._outbox: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._answerer = answer
        self._last_words = ""
        self._end: RavenError | None = None
        try:
            # In a session of its own, Ctrl-C does not reach it. It ends when this process does.
            self._process = subprocess.Popen(
                [*self._command, "pipe", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, **environment},
                start_new_session=True,
                # A buffer's lock could be held by one of our threads when the user forks.
                bufsize=0,
            )
        except OSError as error:
            raise CommandError(f"cannot start {self._command[0]}: {error.strerror}") from None
        self._listener = _start(self._listen)
        _start(self._read)
        _start(self._write)

    @property
    def is_usable(self) -> bool:
        """A forked child has none of the threads that serve it."""
        return self._end is None and os.getpid() == self._owner

    def send(self, call: str, /, **arguments: Any) -> Future[Any]:
        number = next(self._numbers)
        reply = self._awaited[number] = Future()
        self._outbox.put({"call": call, "id": number, **arguments})
        if self._end is not None:
            self._fail_calls(self._end)
        return reply

    def call(self, call: str, /, **arguments: Any) -> Any:
        return result_of(self.send(call, **arguments))

    def close(self, wait: bool = True) -> None:
        """It saves what it is training, and stops its broker unless another command uses that."""
        if os.getpid() == self._owner:
            self._end = self._end or CommandError("the lab has been closed; open it again")
            self._outbox.put(None)
            if wait:
                self._process.wait()

    def _write(self) -> None:
        with contextlib.suppress(BrokenPipeError), _buffered(self._process.stdin, "wb") as out:
            # Until it greets, it may start itself afresh, and would lose what it had read.
            if self._greeted.exception() is None:
                for message in itertools.chain(iter(self._outbox.get, None), [{"close": True}]):
                    out.write(json.dumps(message).encode() + b"\n")
                    out.flush()
        cast(IO[bytes], self._process.stdin).close()

    def _read(self) -> None:
        with cast(IO[bytes], self._process.stdout), _buffered(self._process.stdout, "rb") as lines:
            for line in lines:
                # Java and libtorch may print here too.
                with contextlib.suppress(ValueError):
                    if line.startswith(b"{"):
                        self._route(json.loads(line))
                    elif line.strip() and not self._greeted.done():
                        # A JVM that cannot start says why here.
                        self._last_words = line.decode(errors="replace").strip()
        code = self._process.wait()
        self._listener.join(1)
        self._finish(self._why_it_ended(code))

    def _route(self, message: dict[str, Any]) -> None:
        if "reply" in message and (reply := self._awaited.pop(message["reply"], None)):
            if "error" in message:
                reply.set_exception((InputError if message["input"] else RavenError)(message["error"]))
            else:
                reply.set_result(message["result"])
        elif "question" in message and (answer := self._answerer):
            # A user's function that hangs holds up no other.
            _start(lambda: self._answer(answer, message))
        elif "note" in message:
            LOGGER.info("%s", message["note"])
        elif message.get("protocol") == _command.PROTOCOL:
            self._greeted.set_result(None)
        elif "protocol" in message:
            found = f"RavenStream {message['version']} speaks protocol {message['protocol']}, not {_command.PROTOCOL}"
            self._finish(_command.misfit(self._command, found))

    def _why_it_ended(self, code: int) -> RavenError:
        if not self._greeted.done() and (code == 0 or "'pipe'" in self._last_words):
            return _command.misfit(self._command, "it has no command 'pipe'")
        if not self._greeted.done() and code == 2:
            return InputError(self._last_words)
        how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
        return CommandError(f"raven {how}" + (f": {self._last_words}" if self._last_words and code > 0 else ""))

    def _finish(self, why: RavenError) -> None:
        self._end = self._end or why
        if not self._greeted.done():
            self._greeted.set_exception(why)
        self._fail_calls(self._end)
        self._outbox.put(None)

    def _fail_calls(self, why: RavenError) -> None:
        for number in list(self._awaited):
            if reply := self._awaited.pop(number, None):
                reply.set_exception(type(why)(*why.args))

    def _listen(self) -> None:
        """What the command would tell a terminal becomes warnings. Its last words become the error, if it ends."""
        with cast(IO[bytes], self._process.stderr), _buffered(self._process.stderr, "rb") as lines:
            for raw in lines:
                line = raw.decode(errors="replace").rstrip()
                if line and not _STACK_FRAME.match(line):
                    self._last_words = line.removeprefix(_PREFIX)
                    if self._greeted.done() or not line.startswith(_PREFIX):
                        LOGGER.warning("%s", line)

    def _answer(self, answer: Answer, message: dict[str, Any]) -> None:
        try:
            self._outbox.put({"reply": message["id"], "result": answer(message["question"])})
        except BaseException as error:  # noqa: BLE001 - Java waits for a reply whatever a user's code does.
            self._outbox.put({"reply": message["id"], "error": f"{type(error).__name__}: {error}"})


def result_of(reply: Future[Any], check: Callable[[], None] = lambda: None) -> Any:
    """Waits, until `check` raises."""
    while not concurrent.futures.wait([reply], _TICK).done:
        check()
    return reply.result()


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="ravenstream", daemon=True)
    thread.start()
    return thread


def _buffered(pipe: IO[bytes] | None, mode: str) -> IO[bytes]:
    return open(cast(IO[bytes], pipe).fileno(), mode, closefd=False)


class OnDemand:
    """A server that starts when it is first needed, and again if it has ended or this process has forked."""

    def __init__(self, start: Callable[[], Server]) -> None:
        self._start = start
        self._server: Server | None = None
        self._lock = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._server is not None and self._server.is_usable

    def get(self) -> Server:
        with self._lock:
            if self._server is None or not self._server.is_usable:
                self._server = self._start()
            return self._server

    def close(self, wait: bool = True) -> None:
        server, self._server = self._server, None
        if server:
            server.close(wait)


def was_interrupted() -> bool:
    """Whether Python is exiting on Ctrl-C. Servers then end by themselves, a moment after it."""
    return isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)


#: For calls that need no lab, and so no libtorch either.
WITHOUT_LAB = OnDemand(lambda: Server(environment={"RAVEN_PYTORCH": ""}))
atexit.register(lambda: WITHOUT_LAB.close(wait=not was_interrupted()))
