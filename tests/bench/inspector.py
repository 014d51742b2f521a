"""Times the inspector through its real window, from a key press until the picture is shown. scripts/bench runs it."""

import ctypes
import json
import os
import random
import select
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from games import record_openarena
from timing import run_in_scratch_folder

x11 = ctypes.CDLL("libX11.so.6")
xtest = ctypes.CDLL("libXtst.so.6")
x11.XOpenDisplay.restype = ctypes.c_void_p
x11.XStringToKeysym.restype = ctypes.c_ulong
display = ctypes.c_void_p(x11.XOpenDisplay(None))


def press(key):
    code = x11.XKeysymToKeycode(display, ctypes.c_ulong(x11.XStringToKeysym(key.encode()))) & 0xFF
    for is_down in (1, 0):
        xtest.XTestFakeKeyEvent(display, code, is_down, 0)
    x11.XFlush(display)


class Inspector:
    """A line of its transcript comes once what it describes is on the screen."""

    def __init__(self, glreel, folder, *arguments):
        self.transcript, their_end = os.pipe()
        self.unread = b""
        self.shown = {"title": "", "items": [], "busy": True}
        self.peak_megabytes = 0
        # With no window manager, keys go to the window under the pointer.
        xtest.XTestFakeMotionEvent(display, -1, 900, 790, 0)
        x11.XSync(display, 0)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [glreel, "inspect", *arguments, "--transcript", f"/dev/fd/{their_end}"],
            pass_fds=[their_end],
            env={**os.environ, "XDG_CONFIG_HOME": tempfile.mkdtemp(dir=folder)},
        )
        os.close(their_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.transcript)

    def note_memory(self):
        """Of the window and all its workers together, with each page counted once."""
        own = self.process.pid
        kilobytes = 0
        for process in [own, *Path(f"/proc/{own}/task/{own}/children").read_text().split()]:
            try:
                lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
            except OSError:
                continue
            kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
        self.peak_megabytes = max(self.peak_megabytes, kilobytes / 1e3)

    def has(self, text):
        return any(item[1].startswith(text) for item in self.shown["items"])

    def read(self, seconds):
        if not select.select([self.transcript], [], [], seconds)[0]:
            return self.note_memory()
        more = os.read(self.transcript, 1 << 20)
        if not more:
            raise SystemExit("the inspector has ended")
        *lines, self.unread = (self.unread + more).split(b"\n")
        if lines:
            self.shown = json.loads(lines[-1])

    def wait_until(self, is_met):
        while not is_met():
            self.read(0.25)
        return time.perf_counter()

    def wait_for_picture(self):
        return self.wait_until(lambda: self.has("Colour picture")) - self.started

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(min(left, 0.25))

    def time_step(self, key):
        title = self.shown["title"]
        start = time.perf_counter()
        press(key)
        return self.wait_until(lambda: self.shown["title"] != title) - start


def time_opening(build, folder):
    print("| Sample | Opens in, s |\n|---|---|")
    for sample in ("z_fighting", "robot_arm", "textured_cubes"):
        trace = folder / f"{sample}.reel"
        record = [build / "bin/glreel", "record", "-o", trace, "--", build / "samples" / sample, "90"]
        subprocess.run(record, check=True, stderr=subprocess.DEVNULL)
        times = []
        for _ in range(5):
            with Inspector(build / "bin/glreel", folder, trace) as inspector:
                times.append(inspector.wait_for_picture())
        print(f"| {sample} | {statistics.median(times):.2f} |", flush=True)


def time_steps(glreel, folder, label, trace, frame, draw):
    """A seeded walk in runs, with the pauses of a person who taps a key. The diagnosis goes on beside it."""
    chance = random.Random(1)
    times = {key: [] for key in ("Right", "Left", "Down", "Up")}
    with Inspector(glreel, folder, trace, "--frame", str(frame), "--draw", str(draw), "--show", "state") as inspector:
        opening = inspector.wait_for_picture()
        inspector.rest(1)
        for key in [key for _ in range(8) for key in chance.sample(list(times), 4)]:
            for _ in range(6):
                times[key].append(inspector.time_step(key))
                inspector.rest(chance.uniform(0.03, 0.2))
        inspector.note_memory()
    cells = (
        f"{statistics.median(t) * 1e3:.0f} / {statistics.quantiles(t, n=20)[-1] * 1e3:.0f}" for t in times.values()
    )
    print(f"| {label} | {opening:.1f} | {' | '.join(cells)} | {inspector.peak_megabytes:.0f} |", flush=True)


def measure_long_trace(build, folder):
    glreel, trace = build / "bin/glreel", folder / "long.reel"
    record = [glreel, "record", "-o", trace, "--", build / "tests/workloads", "knot", "4200"]
    subprocess.run(record, check=True, stderr=subprocess.DEVNULL, env={**os.environ, "GALLIUM_NOOP": "1"})
    info = json.loads(subprocess.run([glreel, "info", trace, "--json"], check=True, capture_output=True).stdout)
    with Inspector(glreel, folder, trace, "--frame", str(info["frames"] - 1), "--draw", "500") as inspector:
        opening = inspector.wait_for_picture()
        for key in ("Up", "Left", "Down"):
            inspector.time_step(key)
        inspector.wait_until(lambda: not inspector.has("Looking for faults"))
        inspector.note_memory()
    print("\n| Calls | GB of calls | Last frame opens in, s | Peak MB, until the diagnosis ends |\n|---|---|---|---|")
    print(
        f"| {info['calls']:,} | {info['sizes']['calls'] / 1e9:.1f} | {opening:.0f} | {inspector.peak_megabytes:.0f} |"
    )


def main(build, folder):
    glreel = build / "bin/glreel"
    time_opening(build, folder)
    game = record_openarena(glreel, folder, frames=300)
    print("\n| Frame | Opens in, s | Primitive on, ms | Primitive back | Draw on | Draw back | MB |")
    print("|---|---|---|---|---|---|---|")
    time_steps(glreel, folder, "OpenArena's demo, 298", game, 298, 150)
    measure_long_trace(build, folder)


if __name__ == "__main__":
    run_in_scratch_folder(__doc__, main)
