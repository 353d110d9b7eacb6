#!/bin/sh
# The command line of the Claude Code plugin: cli.sh DATA_FOLDER ARGUMENT...
# shellcheck source=hooks/find_python.sh
. "${0%/*}/find_python.sh"

export SUPERLEARN_PLUGIN_DATA="${1:?the data folder of the plugin}"
shift
if ! pin_python "$SUPERLEARN_PLUGIN_DATA"; then
    echo "superlearn needs Python 3.11 or later on PATH." >&2
    exit 1
fi
exec "$python" -I -S "${0%/*}/plugin_library.py" cli "$@"
