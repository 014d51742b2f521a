"""Records the demo that OpenArena ships, with its network and sound off."""

import os
import subprocess

# With less memory the game cannot load its demo, and shows its menu.
OPENARENA = (
    "/usr/games/openarena +set net_enabled 0 +set r_fullscreen 0 +set r_mode 3 +set s_initsound 0 "
    "+set com_introplayed 1 +set timedemo 1 +set com_hunkMegs 512"
).split()


def record_openarena(glreel, folder, frames):
    trace = folder / "openarena.reel"
    command = [glreel, "record", "--frames", f"0-{frames - 1}", "-o", trace, "--", *OPENARENA]
    # The game writes its settings under HOME.
    environment = {**os.environ, "HOME": str(folder)}
    subprocess.run([*command, "+demo", "demo088-test1"], check=True, capture_output=True, env=environment)
    return trace
