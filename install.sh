#!/bin/sh
set -eu

usage() {
    cat <<'END'
Usage: ./install.sh --demo   watch it work in a scratch project; installs nothing
       ./install.sh [DIR]    install, and wire the project in DIR (default: the current directory)
       ./install.sh --user   install, and wire every project
END
}

fail() {
    printf 'install.sh: %s\n' "$1" >&2
    exit 1
}

# Installs a copy of this checkout into the virtual environment $1. Further arguments go to pip.
build() {
    environment=$1
    shift
    if ! "$environment/bin/python" -I -c 'import pip' 2>/dev/null; then
        python=$(find_python) || fail "needs Python 3.11 or later, and found none on PATH"
        if ! "$python" -I -c 'import ensurepip' 2>/dev/null; then
            package=$("$python" -I -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')
            fail "$python can't make a virtual environment. On Debian or Ubuntu, run: sudo apt install $package"
        fi
        "$python" -I -m venv --clear "$environment" || fail "could not create $environment"
    fi
    "$environment/bin/python" -I -m pip install --quiet --no-input --disable-pip-version-check "$@" "$checkout" ||
        fail "pip could not install superlearn; its message is above"
}

demo() {
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/superlearn-demo.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' HUP INT TERM
    echo "Building a temporary environment..." >&2
    build "$scratch/environment" --no-cache-dir
    "$scratch/environment/bin/python" -I -m superlearn demo
    echo "To use it: ./install.sh DIR for one project, or ./install.sh --user for all."
}

link_program() {
    bin=${XDG_BIN_HOME:-$HOME/.local/bin}
    mkdir -p "$bin"
    if [ -e "$bin/superlearn" ] && [ "$(readlink "$bin/superlearn")" != "$1" ]; then
        printf '%s is another install, and was left alone. This one is %s\n' "$bin/superlearn" "$1"
        return
    fi
    ln -sf "$1" "$bin/superlearn"
    case :$PATH: in
    *:"$bin":* | *:"$bin"/:*) printf 'Installed %s\n' "$bin/superlearn" ;;
    *) printf 'Installed %s. To put it on PATH, add this to your shell profile:\n  export PATH="%s:%s"\n' \
        "$bin/superlearn" "$bin" "\$PATH" ;;
    esac
}

install_for() {
    [ "$1" = --user ] || [ -d "$1" ] || fail "$1: no such directory"
    home=${XDG_DATA_HOME:-$HOME/.local/share}/superlearn/environment
    printf 'Installing into %s...\n' "$home" >&2
    build "$home"
    link_program "$home/bin/superlearn"
    if [ "$1" = --user ]; then
        "$home/bin/superlearn" install --user
    elif [ "$1" = "$checkout" ]; then
        echo "No project is wired yet. Run 'superlearn install' in one, or 'superlearn install --user' for all."
    else
        "$home/bin/superlearn" -C "$1" install
    fi
}

checkout=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
# shellcheck source=hooks/find_python.sh
. "$checkout/hooks/find_python.sh"

case $#:${1:-} in
0:) install_for "$(pwd -P)" ;;
1:--demo) demo ;;
1:--user) install_for --user ;;
1:-h | 1:--help) usage ;;
1:[!-]*) install_for "$1" ;;
*) usage >&2 && exit 2 ;;
esac
