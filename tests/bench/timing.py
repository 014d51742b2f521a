"""Programs to record, and the means to time whole processes."""

import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# With Mesa's no-op driver the figures are the tools' own cost, as under a GPU that is never the bottleneck.
NO_DRAWING = {"GALLIUM_NOOP": "1"}
# Less than this cannot be told from the noise of starting a process.
SHORTEST_S = 0.005
# Runs that have taken this long together are not repeated.
ENOUGH_S = 1.5
# For a program that never swaps, and so never ends.
LONGEST_S = 60


@dataclass(frozen=True)
class Program:
    name: str
    frames: int
    command: list
    api: str = "gl"  # apitrace has to be told

    @property
    def retrace(self):
        return "eglretrace" if self.api == "egl" else "glretrace"


def screen_saver(name, frames):
    command = [f"/usr/libexec/xscreensaver/{name}", "--delay", "0", "-geometry", "320x240"]
    return Program(name, frames, command, "egl")


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    runs: int

    @property
    def glreel(self):
        return self.build / "bin/glreel"

    def seconds(self, command, environment=None, statuses=(0,), output=None):
        """The best of the runs. `output` is removed before each, since freeing a large file takes time."""
        times = []
        while len(times) < self.runs and sum(times) < ENOUGH_S:
            if output:
                output.unlink(missing_ok=True)
            start = time.perf_counter()
            result = subprocess.run(
                ["timeout", str(LONGEST_S), *command],
                cwd=self.folder,
                env=os.environ | {"HOME": str(self.folder)} | (environment or {}),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
            times.append(time.perf_counter() - start)
            if result.returncode not in statuses:
                raise SystemExit(f"{command} ended with {result.returncode}: {result.stderr[-300:].decode()}")
        return min(times)

    def record(self, program):
        """Returns the seconds alone, and for glreel and for apitrace the trace and the seconds that recording adds."""
        # Set last, so that the recorders' own launchers do not load it.
        preload = f'LD_PRELOAD="$0:$LD_PRELOAD" BENCH_FRAMES={program.frames} exec "$@"'
        command = ["sh", "-c", preload, self.build / "tests/libfixed_run.so", *program.command]
        alone_s = self.seconds(command, NO_DRAWING)
        ours, theirs = (self.folder / f"{program.name}-{program.frames}.{kind}" for kind in ("reel", "trace"))
        recorders = {
            ours: [self.glreel, "record", "-o", ours, "--"],
            theirs: ["apitrace", "trace", "--api", program.api, "-o", theirs, "--"],
        }
        return alone_s, [
            (trace, max(self.seconds(recorder + command, NO_DRAWING, output=trace) - alone_s, SHORTEST_S))
            for trace, recorder in recorders.items()
        ]


def run_in_scratch_folder(description, work):
    """Hands `work` the build folder that the command line names, and an empty one."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        work(build, Path(folder))


def figure(value):
    return f"{value:.3f}" if value < 0.1 else f"{value:.2f}" if value < 100 else f"{value:.0f}"


def cell(ours, theirs=None):
    return figure(ours) if theirs is None else f"{figure(ours)} / {figure(theirs)} ({theirs / ours:.1f}x)"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")
