"""Makes docs/report.png from scripted sessions. The prompts are made up; every figure is what superlearn made of them.

PYTHONPATH=tests python tests/report/screenshot.py CHROMIUM docs/report.png
"""

import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from support.browser import chromium
from support.past import PastSession
from support.workspace import Workspace

FILES = ("package.json", "pnpm-lock.yaml", "pyproject.toml", "src/generated/client.ts", "tests/test_orders.py")
NO_MODULE = "ModuleNotFoundError: No module named 'shop'"
# By days ago. A step is a prompt, `$ command`, `$ command ! error` or `> edited file`.
SESSIONS = {
    20: [
        "Add a date picker.",
        "$ npm install react-day-picker",
        "No, always use pnpm in this repo, never npm.",
        "Never edit files in src/generated, because the build overwrites them.",
        "From now on, store money as integer cents.",
    ],
    19: ["Run the tests.", f"$ pytest tests ! {NO_MODULE}", "$ uv run pytest tests", "Never run git push --force."],
    18: [
        "Add zod.",
        "$ npm install zod",
        "Don't use default exports.",
        "Always write commit subjects in the imperative.",
    ],
    17: ["Fix the client.", "> src/generated/client.ts", "I told you, always use pnpm, not npm."],
    14: ["Add charts.", "$ npm i recharts", "Use date-fns instead of moment.", "Don't mock the database in tests."],
    13: ["Tidy the branch.", "$ git push --force", "Always run the linter before committing."],
    12: ["Check orders.", f"$ pytest tests/test_orders.py ! {NO_MODULE}", "$ uv run pytest tests/test_orders.py"],
    11: ["Rename the field.", "> src/generated/client.ts", "$ npm install", "No, don't use default exports."],
    10: ["Add refunds.", "Don't mock the database in tests."],
    7: ["Upgrade vite.", "$ npm install vite@latest", "Never log email addresses."],
    6: ["Add a coupon type.", "> src/generated/client.ts", "$ npm add nanoid", "$ git push --force origin coupons"],
    5: ["Speed up the cart.", "I prefer small pull requests."],
    4: ["Add a linter rule.", "$ npm install -D eslint", "No, use dayjs instead of date-fns."],
    3: ["Regenerate the types.", "> src/generated/client.ts"],
    0: ["Add a toast.", "$ npm install sonner", "You forgot to update the changelog."],
}


def example(home):
    workspace = Workspace.create(home / "shop")
    for name in FILES:
        workspace.write(name, "")
    workspace.write("CLAUDE.md", "# Shop\n\n- Always run the linter before committing.\n")
    workspace.cli("install")
    for days_ago, steps in SESSIONS.items():
        session = PastSession(workspace, days_ago)
        for step in steps:
            if step.startswith("$ "):
                session.run(*step[2:].split(" ! "))
            elif step.startswith("> "):
                session.edit(step[2:])
            else:
                session.say(step)
        session.end()
    return workspace


def main(program, picture):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        os.environ.clear()
        os.environ.update(HOME=str(home), PATH=os.defpath, SUPERLEARN_EXTRACTOR="offline")
        report = Path(example(home).json("report")["path"])
        with chromium(program, home, "--disable-lcd-text") as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 1108}, device_scale_factor=1.25)
            page.goto(report.as_uri())
            page.locator(".page > summary").first.click()
            page.wait_for_selector(".inside")
            page.mouse.move(0, 0)
            Image.open(io.BytesIO(page.screenshot())).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
                picture, optimize=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
