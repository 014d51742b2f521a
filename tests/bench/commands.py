"""Every command on three lengths of one program, beside apitrace's counterpart where it has one."""

import json
import subprocess

from inspector import Inspector
from timing import NO_DRAWING, cell, print_heading, print_row, screen_saver

# Tiny, usual, and ten times that.
LENGTHS = (3, 100, 1000)
# From the usual trace to the large one, with room for noise. All others may grow as the trace does.
MOST_GROWTH = {"info": 1.5}
MOST_LINEAR_GROWTH = 1.25


def answer(*command):
    return json.loads(subprocess.run([*command, "--json"], check=True, capture_output=True).stdout)


def last_call(trace, frame):
    """The number that apitrace gives the frame's last drawing call."""
    dump = ["apitrace", "dump", "--color=never", "--multiline=no", "--calls=*/draw,*/frame", trace]
    calls = [
        line for line in subprocess.run(dump, check=True, capture_output=True, text=True).stdout.splitlines() if line
    ]
    swaps = [index for index, line in enumerate(calls) if "SwapBuffers" in line]
    return calls[swaps[frame] - 1].split()[0]


def time_commands(bench, program):
    """Returns glreel's count of calls, and for each command its seconds and those of apitrace's counterpart."""
    _, ((reel, ours_s), (trace, theirs_s)) = bench.record(program)
    # Late, so that reaching it costs what it can.
    frame = program.frames - 2
    at_frame = ["--frame", str(frame)]
    draw = len(answer(bench.glreel, "draws", reel, *at_frame)["draws"]) - 1
    at_draw = [*at_frame, "--draw", str(draw)]
    (bench.folder / "pictures").mkdir(exist_ok=True)
    pairs = {
        "replay": (["replay", reel], [program.retrace, "-b", trace]),
        "replay --snapshots": (
            ["replay", reel, "--snapshots", "pictures"],
            [program.retrace, "-b", "-s", "pictures/", trace],
        ),
        "info": (["info", reel], ["apitrace", "info", trace]),
        "dump": (["dump", reel], ["apitrace", "dump", trace]),
        "draws": (["draws", reel, *at_frame], None),
        "state": (["state", reel, *at_draw], [program.retrace, "-b", "-D", last_call(trace, frame), trace]),
        "vertices": (["vertices", reel, *at_draw], None),
        "pixel": (["pixel", reel, *at_frame, "160", "120"], None),
        "diagnose": (["diagnose", reel], None),
        "trim": (
            ["trim", reel, "--frames", str(frame), "-o", "trimmed.reel"],
            ["apitrace", "gltrim", "-f", str(frame), "-o", "trimmed.trace", trace],
        ),
        "diff": (["diff", reel, reel], ["apitrace", "diff", "--tool=diff", "--calls=*", trace, trace]),
        "inspect --screenshot": (["inspect", reel, *at_frame, "--screenshot", "inspector.png"], None),
    }
    times = {"record (adds)": (ours_s, theirs_s)}
    for name, (ours, theirs) in pairs.items():
        environment = NO_DRAWING if name == "replay" else None
        # diagnose ends with 1 if it finds a bug.
        seconds = bench.seconds([bench.glreel, *ours], environment, (0, 1) if name == "diagnose" else (0,))
        times[name] = seconds, theirs and bench.seconds(theirs, environment)
    with Inspector(bench.glreel, bench.folder, reel, *at_frame) as inspector:
        times["inspect (first picture)"] = inspector.wait_for_picture(), None
    return answer(bench.glreel, "info", reel)["calls"], times


def print_commands(bench, name):
    """Returns the commands that grow faster than they may."""
    calls, times = zip(*(time_commands(bench, screen_saver(name, frames)) for frames in LENGTHS))
    lengths = (f"{frames:,} frames, {count:,} calls" for frames, count in zip(LENGTHS, calls))
    print_heading(f"{name}, seconds", *lengths, "Growth")
    too_fast = []
    most_growth = MOST_LINEAR_GROWTH * max(calls[2] / calls[1], LENGTHS[2] / LENGTHS[1])
    for command in times[0]:
        growth = times[2][command][0] / times[1][command][0]
        print_row(f"`{command}`", *(cell(*each[command]) for each in times), f"{growth:.1f}x")
        if growth > MOST_GROWTH.get(command, most_growth):
            too_fast.append(command)
    return too_fast
