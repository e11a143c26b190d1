"""Speed and memory, each beside a peer or a baseline in the same run: `python -m benchmarks.NAME`."""

import os

for _library in ("OPENBLAS", "OMP", "MKL"):
    os.environ[f"{_library}_NUM_THREADS"] = "1"
