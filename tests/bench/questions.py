"""Times seeking beside apitrace, pixel history beside plain replay, and diagnose. scripts/bench runs it."""

import os
import statistics
import subprocess
import time

from games import record_openarena
from timing import run_in_scratch_folder

FRAMES = 300
SOUGHT_FRAME = FRAMES - 2


def measure(*command, statuses=(0,)):
    """Returns seconds, and megabytes at the peak."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1e3


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def time_seeking(glreel, trace, folder):
    # Recording glreel's replay gives apitrace the same calls.
    theirs = folder / "openarena.trace"
    measure("apitrace", "trace", "-o", theirs, glreel, "replay", trace)
    print("| Reaching an OpenArena frame | Seconds | Peak MB |\n|---|---|---|")
    for label, command in [
        (f"glreel, frame {SOUGHT_FRAME}", [glreel, "replay", trace, "--frames", str(SOUGHT_FRAME)]),
        (f"glreel, all {FRAMES} frames", [glreel, "replay", trace]),
        (f"glretrace -b, all {FRAMES} frames", ["glretrace", "-b", theirs]),
    ]:
        seconds, megabytes = measure(*command)
        print(f"| {label} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def time_histories(build, frames):
    print("\n| Pixel history | Draws | Events | Replay, ms | Median, ms | Slowest, ms |\n|---|---|---|---|---|---|")
    for trace, frame in frames:
        draws, events, *times = output_of(build / "tests/time_history", trace, str(frame)).split()
        cells = " | ".join(f"{float(each) * 1e3:.0f}" for each in times)
        print(f"| {trace.stem} | {draws} | {events} | {cells} |", flush=True)


def time_diagnosis(build, game, folder):
    glreel, gallery = build / "bin/glreel", build / "samples/gallery/gallery"
    times = []
    for name, _, role in (line.split() for line in output_of(gallery, "--list").splitlines()):
        if role == "bug":
            measure(glreel, "record", "-o", folder / "sample.reel", "--", gallery, name, "120")
            times.append(measure(glreel, "diagnose", folder / "sample.reel", statuses=(1,))[0])
    print("\n| diagnose | Seconds |\n|---|---|")
    print(f"| The gallery's {len(times)} bugs, median | {statistics.median(times):.2f} |")
    print(f"| The slowest of those | {max(times):.2f} |")
    print(f"| OpenArena | {measure(glreel, 'diagnose', game, statuses=(0, 1))[0]:.2f} |")


def main(build, folder):
    glreel = build / "bin/glreel"
    game = record_openarena(glreel, folder, FRAMES)
    time_seeking(glreel, game, folder)
    workloads = [folder / f"{workload}.reel" for workload in ("assembly", "sprites", "knot")]
    for trace in workloads:
        measure(glreel, "record", "-o", trace, "--", build / "tests/workloads", trace.stem, "5")
    time_histories(build, [(game, SOUGHT_FRAME), *((trace, 3) for trace in workloads)])
    time_diagnosis(build, game, folder)


if __name__ == "__main__":
    run_in_scratch_folder(__doc__, main)
