"""Each stated limit is refused by name, in processes that may use little memory and little processor time."""

import json
import os
import resource
import subprocess
import sys

from tests.stand_in.kibitz import ROOT
from tests.support import BOARD, POKER_HAND

PROCESSOR_SECONDS, BYTES = 15, 600 << 20


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))


def test_every_limit_is_refused_under_a_cap(env, tmp_path):
    (tmp_path / "big.pbn").write_text(BOARD * (1 + (5 << 20) // len(BOARD)))
    (tmp_path / "long.txt").write_text(
        POKER_HAND.format(number=1).replace("*** FLOP", "Hero: checks\n" * 6000 + "*** FLOP")
    )
    limits = {
        f"/hands save name:{'x' * 81}": "80",
        f"/hands save name:x note:{'x' * 1001}": "1,000",
        f"/postmortem file:{tmp_path}/big.pbn": "5 MB",
        f"/postmortem file:{tmp_path}/long.txt": "64 KB",
        f"/gauntlet odds:0.{'1' * 30}": "20",
        "/gauntlet odds:1e9999999": "1e9999999",
        "/outs outs:9 pot:1e9999999 bet:1": "1e9999999",
        f"/split missing:2 known:{' or '.join(f'{a}-{b}' for a in range(3) for b in range(7))}": "20",
        f"/gauntlet odds:{'50 ' * 14}": "13",
        f"/gauntlet odds:{'; '.join(f'P{n}: 50' for n in range(21))}": "20",
        f"/gauntlet odds:brawl 50 stages:{'1 ' * 100}": "99",
        "/gauntlet odds:brawl 50 stages:best of 999999999": "99",
        "/gauntlet odds:brawl 50 stages:101": "100",
        "/shirk team:101": "100",
        "/luck wins:1 of:1000001": "1,000,000",
        f"/results scores:{'1 2 ' * 500}3": "1,000",
        "/results scores:1 2": "3",
        "/results scores:4 4 4": "all equal",
        f"/equity hands:{' vs '.join(['random'] * 10)}": "9",
    }
    console = subprocess.run(
        [sys.executable, "-m", "bot", "console", "--json"],
        input="\n".join(limits),
        env=os.environ | env,
        cwd=ROOT,
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    for (line, limit), reply in zip(
        limits.items(), map(json.loads, console.stdout.splitlines()), strict=True
    ):
        assert not reply["ok"] and limit in reply["error"].splitlines()[0], (line[:60], reply)
