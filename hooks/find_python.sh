# shellcheck shell=sh
# Sourced by install.sh and by the plugin's scripts.

# Prints the real path of a Python 3.11 or later, preferring one that can make a virtual environment.
# A name on PATH may be a shim that fails, an old version or a project's own environment, so each is asked.
find_python() (
    probe='
import importlib.util, os, sys
if sys.version_info >= (3, 11):
    print("full" if importlib.util.find_spec("ensurepip") else "bare", os.path.realpath(sys._base_executable))'
    bare=
    set -f
    IFS=:
    for folder in $PATH /opt/homebrew/bin /usr/local/bin /usr/bin; do
        case $folder in /*) ;; *) continue ;; esac
        for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
            [ -x "$folder/$name" ] || continue
            answer=$("$folder/$name" -I -c "$probe" </dev/null 2>/dev/null | tr -d '\r')
            case $answer in
            "full "*) printf '%s\n' "${answer#full }" && exit 0 ;;
            "bare "*) bare=${bare:-${answer#bare }} ;;
            esac
        done
    done
    [ -n "$bare" ] && printf '%s\n' "$bare"
)

# Sets $python for the plugin whose data folder is $1. The answer is kept, so later hooks don't search.
pin_python() {
    python=
    [ -f "$1/python" ] && IFS= read -r python <"$1/python"
    [ -x "$python" ] && return 0
    python=$(find_python) || return 1
    mkdir -p "$1" && printf '%s\n' "$python" >"$1/python.$$" && mv -f "$1/python.$$" "$1/python"
    return 0
}
