"""Each hook's time as a multiple of `python -I -S -c pass`, and its seconds on 20 MB of input.

python benchmarks/hook_speed.py [PAGES]
"""

import sys

from scratch import Scratch


def shell(command: str, **fields: object) -> dict[str, object]:
    return {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "a", **fields}


# Each case: the event, its payload, and a word that its reply must hold, so that no shortcut is timed.
CASES: dict[str, tuple[str, dict[str, object], str]] = {
    "SessionStart": ("SessionStart", {"source": "startup"}, "pnpm"),
    "Stop": ("Stop", {"last_assistant_message": "Done."}, ""),
    "PreToolUse, recall": ("PreToolUse", shell("cd web && npm install left-pad"), "pnpm"),
    "PreToolUse, guard": ("PreToolUse", shell("old7 --all"), "deny"),
    "PreToolUse, nothing": ("PreToolUse", shell("git status"), ""),
    "PostToolUse": ("PostToolUse", shell("pnpm build", tool_response={"stdout": "compiled module\n" * 60}), ""),
    "PostToolUseFailure": ("PostToolUseFailure", shell("pnpm build", error="Exit code 1\nerror: no such module"), ""),
    "UserPromptSubmit": ("UserPromptSubmit", {"prompt": "add a retry to the upload client and test it"}, "pnpm"),
}


def hook_ratios(scratch: Scratch) -> dict[str, float]:
    ratios = {}
    for name, (event, payload, word) in CASES.items():
        if word not in scratch.fire(event, **payload)[1]:
            sys.exit(f"{name} did not do its job")
        ratios[name] = scratch.times_a_bare_start(event, **payload)
    return ratios


def main(pages: int) -> None:
    scratch = Scratch()
    scratch.write_pages(pages)
    scratch.run("index")
    for name, ratio in hook_ratios(scratch).items():
        print(f"{name:22}{ratio:.2f}x")
    huge = "the token sk-1 failed: error\n" * 700_000
    print(f"{'20 MB prompt':22}{scratch.fire('UserPromptSubmit', prompt=huge)[0]:.2f} s")
    print(f"{'20 MB tool result':22}{scratch.fire('PostToolUseFailure', **shell('make', error=huge))[0]:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
