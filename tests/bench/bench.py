"""Times glreel beside apitrace, as whole processes, and prints tables. scripts/bench runs it."""

import argparse
import tempfile
from pathlib import Path

from commands import print_commands
from timing import NO_DRAWING, Bench, Program, cell, figure, print_heading, print_row, screen_saver

# Names and frames. The screen savers use no network and start no other program.
WORKLOADS = {"knot": 60, "assembly": 150, "sprites": 100, "video": 200, "ring": 50}
SCREEN_SAVERS = {"atlantis": 400, "cityflow": 200, "deepstars": 100, "raverhoop": 80, "squirtorus": 30}
COMMANDS_PROGRAM = "endgame"


def all_programs(build):
    # One frame more than are wanted, so that they are ended in the same way as the others.
    workloads = [
        Program(name, count, [build / "tests/workloads", name, str(count + 1)]) for name, count in WORKLOADS.items()
    ]
    real = [screen_saver(name, frames) for name, frames in SCREEN_SAVERS.items()]
    return {"workloads": workloads, "programs": [Program("glxgears", 1000, ["glxgears"]), *real]}


def compare(bench, programs):
    print_heading("Program", "Frames", "Alone, s", "Recording adds, s", "Trace, MB", "Replay, s", "--batch", "Dump, s")
    for program in programs:
        alone_s, ((reel, ours_s), (trace, theirs_s)) = bench.record(program)
        replays = [bench.glreel, "replay", reel], [bench.glreel, "replay", "--batch", reel]
        retrace_s = bench.seconds([program.retrace, "-b", trace], NO_DRAWING)
        dumps = [bench.glreel, "dump", reel], ["apitrace", "dump", trace]
        print_row(
            program.name,
            str(program.frames),
            figure(alone_s),
            cell(ours_s, theirs_s),
            cell(reel.stat().st_size / 1e6, trace.stat().st_size / 1e6),
            *(cell(bench.seconds(command, NO_DRAWING), retrace_s) for command in replays),
            cell(*(bench.seconds(command, NO_DRAWING) for command in dumps)),
        )
        reel.unlink()
        trace.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument(
        "parts",
        nargs="*",
        default=["workloads", "programs", "commands"],
        help="one of the three tables, or the name of a workload or of any GL screen saver",
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--commands-on", default=COMMANDS_PROGRAM, metavar="SCREEN_SAVER")
    options = parser.parse_intermixed_args()
    build = options.build.resolve()
    tables = all_programs(build)
    known = {program.name: program for table in tables.values() for program in table}
    named = [known.get(name, screen_saver(name, 100)) for name in options.parts if name not in (*tables, "commands")]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(build, Path(folder), options.runs)
        for programs in filter(None, [*(tables.get(part) for part in options.parts), named]):
            compare(bench, programs)
        if "commands" in options.parts and (too_fast := print_commands(bench, options.commands_on)):
            raise SystemExit(f"These grow faster than they should: {', '.join(too_fast)}")


main()
