import sys

sys.path.append(f"{__file__.rpartition('hooks')[0]}.")
from superlearn.live.hooks.plugin_setup import main

main(*sys.argv[1:])
