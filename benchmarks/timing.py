"""Timing in turn, so that a busy moment costs every contender alike."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

LSRL = [sys.executable, "-m", "lsrl"]
_SHORTEST_TIMING = 0.02

# A child's peak memory counts its parent's, so a small process starts the one that is measured.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(bool(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def in_turn(*functions, rounds=7):
    """The median time of one call of each function."""
    repeats = [max(1, int(_SHORTEST_TIMING / _warm_time(function))) for function in functions]
    times = [[] for _ in functions]
    for _ in range(rounds):
        for function, count, taken in zip(functions, repeats, times, strict=True):
            taken.append(_time(function, count))
    return [statistics.median(taken) for taken in times]


def processes_in_turn(*commands, rounds=5):
    """The median time and peak memory of each whole process."""
    for command in commands:
        _run(command)
    runs = [[_run(command) for command in commands] for _ in range(rounds)]
    return [Run(*map(statistics.median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.3g} ms"


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _warm_time(function):
    first = _time(function, 1)
    return first if first > 1 else _time(function, 1)


def _time(function, count):
    start = time.perf_counter()
    for _ in range(count):
        function()
    return (time.perf_counter() - start) / count


def _run(command):
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(os.fspath, command)]
    done = subprocess.run(launch, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Run(seconds, peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
