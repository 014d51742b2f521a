"""Records the demo that OpenArena ships, with its network and sound off."""

import os
import subprocess

OPENARENA = (
    "/usr/games/openarena +set net_enabled 0 +set r_fullscreen 0 +set r_mode 3 +set s_initsound 0 "
    "+set com_introplayed 1 +set timedemo 1"
).split()


def record_openarena(glreel, folder, frames, plays):
    """With Debian 12's settings the game lacks the memory for its demo, and shows its menu, unless it `plays`."""
    trace = folder / ("demo.reel" if plays else "openarena.reel")
    memory = ["+set", "com_hunkMegs", "512"] if plays else []
    command = [glreel, "record", "--frames", f"0-{frames - 1}", "-o", trace, "--", *OPENARENA, *memory]
    # The game writes its settings under HOME.
    environment = {**os.environ, "HOME": str(folder)}
    subprocess.run([*command, "+demo", "demo088-test1"], check=True, capture_output=True, env=environment)
    return trace
