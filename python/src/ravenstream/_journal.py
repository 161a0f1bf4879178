"""The files of a log, which Java's `LogFolder` and `LogJournal` read."""

from __future__ import annotations

import contextlib
import errno
import fcntl
import hashlib
import io
import json
import os
import time
import uuid
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._command import PROTOCOL
from ._errors import InputError

#: Readers try the lock too, for a moment.
_LOCK_TRIES = 100


class Journal:
    """Lines that are only ever appended, and the arrays that they name. One process writes it at a time."""

    def __init__(
        self, data: Path, name: str, for_cluster: bool, about: dict[str, Any], train: NDArray[Any] | None
    ) -> None:
        self._folder = data / "journals" / hashlib.sha256(name.encode()).hexdigest()[:32]
        data.mkdir(0o700, parents=True, exist_ok=True)
        for folder in (self._folder.parent, self._folder):
            folder.mkdir(0o700, exist_ok=True)
        self._lock = io.FileIO(self._folder / "writer.lock", "a")
        with contextlib.ExitStack() as unless_opened:
            unless_opened.enter_context(self._lock)
            self._take_lock(name)
            if for_cluster:
                (self._folder / "for-cluster").touch()
            # The journal's presence says that these are whole.
            if not (self._folder / "journal.jsonl").exists():
                (self._folder / "name").write_bytes(name.encode())
                (self._folder / "id").write_text(uuid.uuid4().hex)
            saved = None if train is None else {"file": self._save_once(train)}
            self._lines = unless_opened.enter_context(io.FileIO(self._folder / "journal.jsonl", "a"))
            # A kill or a full disk may have cut the last line.
            self._is_line_open = True
            self.append({"open": {"protocol": PROTOCOL, **about, "train": saved}})
            unless_opened.pop_all()

    def _take_lock(self, name: str) -> None:
        for _ in range(_LOCK_TRIES):
            try:
                fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            except OSError as error:
                if error.errno not in (errno.EACCES, errno.EAGAIN):
                    return  # This file system has no locks.
            time.sleep(0.005)
        raise InputError(
            f"another process is logging to '{name}'; give each run its own name, or each process its rank"
        )

    def append(self, entry: dict[str, Any]) -> None:
        rest = b"\n" * self._is_line_open + json.dumps(entry).encode() + b"\n"
        self._is_line_open = True
        while rest:
            rest = rest[self._lines.write(rest) :]
        self._is_line_open = False

    def save(self, array: NDArray[Any]) -> str:
        """Returns a name that no other array has."""
        path = self._folder / f"{uuid.uuid4().hex}.npy"
        try:
            np.save(path, array)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return path.name

    def _save_once(self, array: NDArray[Any]) -> str:
        """A script gives its training set again each time that it resumes."""
        digest = hashlib.sha256(f"{array.dtype}{array.shape}".encode() + array.tobytes())
        path = self._folder / f"train_{digest.hexdigest()[:32]}.npy"
        if not path.exists():
            (self._folder / self.save(array)).replace(path)
        return path.name

    def is_deleted(self) -> bool:
        return os.fstat(self._lines.fileno()).st_nlink == 0

    def close(self) -> None:
        with contextlib.closing(self._lock):
            self._lines.close()
