# shellcheck shell=bash
# Shared by the scripts that scripts/pack-tests carries to other hosts. They need only bash, coreutils, grep and sed.
set -euo pipefail

# start_display LOG: exports the DISPLAY of a server that ends with this shell
start_display() {
  local number
  # The server keeps the system's driver, whichever its clients get.
  exec 3< <(exec env -u LD_LIBRARY_PATH -u GALLIUM_DRIVER -u GALLIUM_NOOP -u MESA_LOADER_DRIVER_OVERRIDE \
    -u MESA_GL_VERSION_OVERRIDE -u __GLX_VENDOR_LIBRARY_NAME \
    "${XVFB:-Xvfb}" -displayfd 1 -screen 0 1600x1200x24 -noreset -nolisten tcp 2>"$1")
  server=$!
  trap 'kill "$server"' EXIT
  read -r number <&3 || { cat "$1" >&2; exit 2; }
  export DISPLAY=:$number
  unset WAYLAND_DISPLAY
}

# driver_tests [--quick]: prints GoogleTest's filter for the tests that hold on every driver
driver_tests() {
  local parts='quick\|rest'
  if [[ ${1:-} == --quick ]]; then parts=quick; fi
  sed -n "s/^\($parts\)  *//p" "$(dirname "${BASH_SOURCE[0]}")/driver-tests.txt" | tr -s ' \n' :
}
