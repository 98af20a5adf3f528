"""Open ONNX Runtime sessions. Nothing else imports that library, because it must be silenced first."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from quoth.cores import usable_cores

_MOST_THREADS = 4  # for one call; its matrices are too small for more
_SPIN_MICROSECONDS = "50"  # bridges the gaps between a call's operators, then frees the core for other questions


def import_runtime() -> Any:
    """ONNX Runtime with its telemetry off. As built, it keeps a device id and reports to its makers."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the program had started it before us
    return onnxruntime


def open_session(path: Path) -> Any:
    runtime = import_runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = min(usable_cores(), _MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "1")
    options.add_session_config_entry("session.intra_op.spin_duration_us", _SPIN_MICROSECONDS)
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    session = runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    # A forked process must never free it: that would wait for ever on threads that only the parent has.
    after_fork(lambda: ctypes.pythonapi.Py_IncRef(ctypes.py_object(session)))
    return session


def after_fork(action: Callable[[], object]) -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=action)
