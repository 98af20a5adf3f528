"""Open ONNX Runtime sessions. Nothing else imports that library, because it must be silenced first."""

import os
from pathlib import Path
from typing import Any

from quoth.reader.threads import threads_for_a_call


def import_runtime() -> Any:
    """ONNX Runtime with its telemetry off. As built, it keeps a device id and reports to its makers."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the program had started it before us
    return onnxruntime


def open_session(path: Path) -> Any:
    runtime = import_runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads_for_a_call()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other calls need the idle cores
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    return runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
