import os
import signal
import time

import pytest
from conftest import TINY, eventually, finish, processes_on, script

import ravenstream as rs

WAIT = f"""
    import signal
    # A shell starts background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    run = rs.open(sys.argv[1], device="cpu").train("long", "dit-tiny", settings={TINY}, steps=10**6)
    try:
        print("waiting", flush=True)
        run.wait()
    except KeyboardInterrupt:
        print(run.state, flush=True)
    run.wait()
"""


def fake_raven(folder, body):
    program = folder / "fake raven"
    program.write_text(f"#!/bin/sh\n{body}\n")
    program.chmod(0o700)
    return str(program)


def test_ctrl_c_ends_only_the_wait_and_a_kill_leaves_no_process(tmp_path):
    python = script(WAIT, tmp_path)
    assert python.stdout.readline() == "waiting\n"
    time.sleep(1)

    os.killpg(python.pid, signal.SIGINT)

    assert python.stdout.readline().strip() in ("queued", "training")
    assert len(processes_on(tmp_path)) == 3
    python.kill()
    python.communicate()
    eventually(lambda: processes_on(tmp_path) == [])


def test_scoring_needs_no_pytorch_and_goes_on_in_a_forked_child():
    source = """
        import os
        x = rs.generate(1)
        if os.fork() == 0:
            print(rs.score(x)["c3"])
            sys.exit()
        os.wait()
        print(rs.score(x)["c3"], {"torch", "pandas"} & set(sys.modules))
    """

    assert finish(script(source))[0] == "1.0\n1.0 set()\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "is not on the path.*docs/install.md"),
        ("echo \"raven: Unmatched argument at index 0: 'pipe'\" >&2; exit 2", "do not fit.*no command 'pipe'"),
        ("""echo '{"protocol": 99, "version": "9.0"}'; cat >/dev/null""", "do not fit: RavenStream 9.0"),
        ("echo 'raven: java was not found' >&2; echo '\tat a.B(B.java)' >&2; exit 1", "1: java was not found$"),
    ],
)
def test_a_missing_or_unfit_command_is_explained(body, message, tmp_path, monkeypatch):
    if body:
        monkeypatch.setenv("RAVEN_COMMAND", fake_raven(tmp_path, body))
    else:
        monkeypatch.delenv("RAVEN_COMMAND")
        monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(rs.CommandError, match=message):
        rs.open(tmp_path).runs()


def test_an_unknown_option_is_refused(tmp_path):
    with pytest.raises(rs.InputError, match="--device"):
        rs.open(tmp_path, devise="cpu").runs()
