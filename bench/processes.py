"""The command, as a process of its own."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

COMMAND = [Path(sys.executable).with_name("affectcore")]


def command(*arguments):
    return partial(
        subprocess.run, [*COMMAND, *map(str, arguments)], check=True, capture_output=True
    )


def peak_memory(*arguments):
    """Seconds and megabytes. A small parent starts it, since a child inherits the peak."""
    code = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    code += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", code, *COMMAND, *map(str, arguments)])
    return f"{time.perf_counter() - start:.1f} s, {int(peak.split()[-1]) / 1024:.0f} MB"
