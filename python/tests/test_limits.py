import signal
import subprocess
import sys
from threading import Event, Thread

import pytest

import hoopsnake


def test_limits_raise_their_errors():
    with pytest.raises(hoopsnake.TimeLimitError, match=r"time limit of 0\.05 s"):
        hoopsnake.count("14x300", timeout=0.05)
    with pytest.raises(hoopsnake.MemoryLimitError, match=r"needs about .* under max_memory"):
        hoopsnake.count("20x20", max_memory=10**7)
    for limit in [{"threads": 0}, {"timeout": -1}, {"timeout": float("nan")}, {"max_memory": 0}]:
        with pytest.raises(hoopsnake.InputError):
            hoopsnake.count("3x3", **limit)


def test_progress_is_reported_and_may_stop_the_work():
    fractions = []

    def watch(fraction):
        # There is no fraction while the count is still being planned.
        fractions.extend([] if fraction is None else [fraction])
        if len(fractions) == 3:
            raise LookupError

    with pytest.raises(LookupError):
        hoopsnake.count("15x3000", progress=watch)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] < 1


def test_progress_can_be_shown(capsys):
    with pytest.raises(hoopsnake.TimeLimitError):
        hoopsnake.count("15x3000", progress=True, timeout=1)
    assert "%" in capsys.readouterr().err


def test_other_threads_run_meanwhile():
    # The callback never yields, so the other thread can run only if the call lets go of the GIL.
    begun, has_run, pulses = Event(), [], []
    thread = Thread(target=lambda: has_run.append(begun.wait()))

    def watch(_):
        pulses.append(begun.set())
        if has_run or len(pulses) == 100:
            raise LookupError(bool(has_run))

    thread.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(LookupError, match="True"):
            hoopsnake.count("15x3000", progress=watch)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.parametrize(
    "call",
    [
        "count('15x30000', progress=begun)",
        "list(count_many(['15x30000'] * 9, progress=begun))",
        "generate('yajilin', '50x50', difficulty='expert', progress=begun)",
    ],
)
def test_ctrl_c_stops_a_call(call):
    script = f"""
import signal
from hoopsnake import *
signal.signal(signal.SIGINT, signal.default_int_handler)
begun = lambda _: print(flush=True)
{call}"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            process.kill()
