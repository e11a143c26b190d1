"""Work that misbehaves on request, for real worker processes."""

import os
import signal
import time

from bot.answers.job import Job
from bot.question import Answer


def solve(question, stage):
    job, name = Job(question, stage), question.command
    if name == "salvage" and not job.try_slow():
        return Answer("", "what was cheap", partial=True)
    if name in ("hang", "slow"):
        job.go_slow()
    if name in ("hang", "salvage"):
        time.sleep(600)
    if name == "slow":
        while not os.path.exists(question.options["until"]):  # noqa: PTH110
            time.sleep(0.01)
    if name == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "hog":
        bytearray(8 << 30)
    return Answer("", f"{os.getpid()} {time.monotonic_ns()}")
