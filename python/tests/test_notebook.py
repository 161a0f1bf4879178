from conftest import TINY, eventually, processes_on
from jupyter_client import manager


def test_a_real_kernel_shows_progress_is_interrupted_and_leaves_no_process(tmp_path):
    kernel, client = manager.start_new_kernel()
    shown = []

    def interrupt_once_there_are_curves(message):
        page = message["content"].get("data", {}).get("text/html", "")
        if message["msg_type"] == "update_display_data" and "<img" in page and not shown:
            shown.append(page)
            kernel.interrupt_kernel()

    try:
        cell = f"""
import ravenstream as rs
run = rs.open({str(tmp_path)!r}, device="cpu").train("long", "dit-tiny", settings={TINY}, steps=10**6)
run.wait()
"""
        reply = client.execute_interactive(cell, output_hook=interrupt_once_there_are_curves, timeout=240)
        outputs = []
        client.execute_interactive("run.samples(0)[0]", output_hook=outputs.append, timeout=120)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)

    assert reply["content"]["ename"] == "KeyboardInterrupt"
    assert "long: training" in shown[0]
    assert any("<svg" in output["content"].get("data", {}).get("text/html", "") for output in outputs)
    eventually(lambda: processes_on(tmp_path) == [])
