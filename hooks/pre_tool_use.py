import sys

# The package lies beside this folder in a checkout, and around it in a wheel.
sys.path += [f"{__file__.rpartition('hooks')[0]}{up}" for up in (".", "..")]
from superlearn.live.entry import run

run("before_call")
