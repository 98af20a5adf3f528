"""The time that a call takes, and the time and memory of a command in all its processes (Linux only)."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_SAMPLE_SECONDS = 0.25
_PARENT, _RESIDENT_PAGES = 1, 21  # fields of /proc/PID/stat, counted from after the name


def seconds(work, *arguments) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def run_quoth(*arguments: object) -> dict[str, float]:
    """Run the command line. `peak_mb` samples and adds up resident memory, so shared pages count more than once."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "quoth", *map(str, arguments)], stdout=subprocess.DEVNULL)
    samples, has_ended = [0], threading.Event()

    def sample() -> None:
        while not has_ended.wait(min(0.01 * len(samples), _SAMPLE_SECONDS)):  # often at first, for short commands
            samples.append(_resident_bytes(process.pid))

    threading.Thread(target=sample, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    has_ended.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return {
        "seconds": round(time.perf_counter() - started, 3),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 3),
        "peak_mb": round(max(samples) / 1e6),
    }


def _resident_bytes(pid: int) -> int:
    """Of a process and its children."""
    pages = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # processes end at any time
            fields = path.read_bytes().rpartition(b")")[2].split()
            if pid in (int(path.parent.name), int(fields[_PARENT])):
                pages += int(fields[_RESIDENT_PAGES])
    return pages * os.sysconf("SC_PAGE_SIZE")


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
