"""Runs when a session's first hook can't. After a rebuild on a newer Python, its script lies in another folder."""

import json
import os

from superlearn.clients.client import shipped

if __name__ == "__main__" and shipped("hooks").is_dir() and os.environ.get("SUPERLEARN_DISABLE", "") in ("", "0"):
    text = "superlearn: the hooks can't start, so no rule is checked or learned. Run `superlearn doctor --fix`"
    print(json.dumps({"systemMessage": text}))
