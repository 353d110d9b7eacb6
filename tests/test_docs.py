"""Every command and example in the docs is run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from superlearn.cli.main import SUMMARIES
from superlearn.pages.config import Config
from superlearn.pages.page_reader import parse_page
from superlearn.pages.page_writer import render

TOP = Path(__file__).parent.parent
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]
PIP_SETTINGS = {name: value for name, value in os.environ.items() if re.match(r"(?i)PIP_|SSL_|\w+_proxy", name)}
RUN_FROM_THE_CHECKOUT = ("./install.sh", "tests/run")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_shell_examples_run(workspace, home, page):
    lines = [line for line in "".join(blocks(page, "sh")).split("\n") if not line.startswith(RUN_FROM_THE_CHECKOUT)]
    workspace.write(home / "bin/gh", "#!/bin/sh\necho '[]'\n").chmod(0o755)
    workspace.write("src/cart.py", "total = 0\n")
    workspace.cli("install")
    path = os.pathsep.join([str(home / "bin"), os.path.dirname(sys.executable), os.defpath])
    script = ["sh", "-exc", "\n".join(lines)]
    run = subprocess.run(
        script, cwd=workspace.path, env=os.environ | {"PATH": path}, input="", capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


def test_the_demo_runs_from_a_checkout_and_leaves_nothing(home):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.defpath])
    environment = os.environ | PIP_SETTINGS | {"PATH": path}
    run = subprocess.run([TOP / "install.sh", "--demo"], env=environment, capture_output=True, text=True)
    assert "This call was not run" in run.stdout, run.stderr
    assert list(home.iterdir()) == []


def test_the_python_example_runs(workspace, monkeypatch, capsys):
    monkeypatch.chdir(workspace.path)
    exec("".join(blocks(TOP / "docs/python-api.md", "python")))
    assert capsys.readouterr().out.startswith("[learnings] dev-server-port: ")


def test_the_example_page_is_what_we_would_write():
    (text,) = blocks(TOP / "docs/file-formats.md", "markdown")
    assert render(parse_page(text, Path("schema.md"), "project")) == text


def test_every_command_and_setting_is_documented():
    manual = (TOP / "docs/commands.md").read_text()
    assert [name for name in (*SUMMARIES, *Config.model_fields) if f"`{name}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower(), anchor


def test_the_status_line_setting_runs(workspace):
    (text,) = blocks(TOP / "docs/commands.md", "json")
    program, *words = json.loads(text)["statusLine"]["command"].split()
    assert workspace.cli(*words).stdout.startswith(f"{program}: ")


def test_the_map_of_the_code_names_real_files():
    named = re.findall(r"`(\w+/[\w/]+\.(?:py|md|sql))`", (TOP / "docs/how-it-works.md").read_text())
    assert named and [name for name in named if not (TOP / "superlearn" / name).exists()] == []
