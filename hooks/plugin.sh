#!/bin/sh
# Runs the entry script named by $1 as a hook of the Claude Code plugin.
[ -n "${CLAUDE_PLUGIN_DATA:-}" ] || exit 0
# shellcheck source=hooks/find_python.sh
. "${0%/*}/find_python.sh"

if pin_python "$CLAUDE_PLUGIN_DATA"; then
    SUPERLEARN_PLUGIN_DATA=$CLAUDE_PLUGIN_DATA exec "$python" -I -S "${0%/*}/$1" claude
elif [ "$1" = session_start.py ] && [ "${SUPERLEARN_DISABLE:-0}" = 0 ]; then
    echo '{"systemMessage": "superlearn: nothing is learned until Python 3.11 or later is on PATH"}'
fi
