# shellcheck shell=bash
# Shared by the scripts. It moves to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
package_list=$PWD/scripts/packages.txt

# packages_of GROUP...
packages_of() {
  for group in "$@"; do sed -n "s/^$group  *//p" "$package_list"; done | xargs
}

# install_missing GROUP...
install_missing() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the next step fails, install your system's equivalents of: $(packages_of "$@")" >&2
    return
  fi
  for package in $(packages_of "$@"); do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 2; }
    as_root=(sudo)
  fi
  # One broken source of the user's should not stop packages that come from another.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# conda_environment FOLDER PACKAGE...: makes it from conda-forge, unless it is there
conda_environment() {
  [[ ! -s $1/conda-meta/history ]] || return 0
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches ${*:2}." >&2; exit 2; }
  micromamba create -q -y -p "$PWD/$1" -c conda-forge "${@:2}"
}

# on_private_display COMMAND...
on_private_display() {
  install_missing display
  env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1600x1200x24 -noreset' "$@"
}
