"""The inside of a worker process."""

import multiprocessing
import os
import shutil
import signal
import sys
import threading
from contextlib import suppress

MEMORY_LIMIT = 1 << 30


def settle_in(niceness: int, scratch: str) -> None:
    """Runs once in each new worker, before NumPy is imported."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler in Python cannot interrupt compiled code
    os.chdir(scratch)  # DDS writes dump.txt wherever it stands
    os.dup2(2, 1)  # stdout belongs to the console's JSON
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # the system's own limit may be lower, or fixed
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    threading.Thread(target=_die_with_parent, args=(scratch,), daemon=True).start()


def _die_with_parent(scratch: str) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
