"""Times glreel beside apitrace, as whole processes, and prints a table. scripts/bench runs it."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

FRAMES = {"knot": 60, "assembly": 150, "sprites": 100, "video": 200}
# With Mesa's no-op driver the figures are the tools' own cost, as under a GPU that is never the bottleneck.
NO_DRAWING = os.environ | {"GALLIUM_NOOP": "1"}
SHORTEST_S = 0.01


def best_time(command, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, env=NO_DRAWING, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return min(times)


def measure(record, replay, dump, trace, alone_s, runs):
    added_s = max(best_time(record, runs) - alone_s, SHORTEST_S)
    return added_s, trace.stat().st_size / 1e6, best_time(replay, runs), best_time(dump, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("workloads", nargs="*", default=list(FRAMES))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    glreel = options.build / "bin/glreel"
    print("| Workload | Alone, s | Recording adds, s | Trace, MB | Replay, s | Dump, s |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "trace"
        for name in options.workloads:
            program = [options.build / "tests/workloads", name, str(FRAMES[name])]
            alone_s = best_time(program, options.runs)
            tools = [
                ([glreel, "record", "-o", trace, "--", *program], [glreel, "replay", trace], [glreel, "dump", trace]),
                (["apitrace", "trace", "-o", trace, *program], ["glretrace", "-b", trace], ["apitrace", "dump", trace]),
            ]
            ours, theirs = (measure(*commands, trace, alone_s, options.runs) for commands in tools)
            cells = (f"{mine:.2f} / {other:.2f} ({other / mine:.1f}x)" for mine, other in zip(ours, theirs))
            print(f"| {name} | {alone_s:.2f} | {' | '.join(cells)} |", flush=True)


main()
