"""A copy of the project as a plugin, and a way to set it up with no network."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib import metadata
from pathlib import Path
from tomllib import loads

CHECKOUT = Path(__file__).parents[2]
SHIPPED = (".claude-plugin", "hooks", "skills", "superlearn", "pyproject.toml", "README.md", "install.sh")
DEPENDENCIES = loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]


def copy_checkout(target):
    target.mkdir(parents=True)
    for name in SHIPPED:
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy2
        copy(CHECKOUT / name, target / name)
    return target


def offline_pip(folder):
    """Variables under which pip installs stand-in wheels that lead to this environment's own packages."""
    folder.mkdir()
    for name in (requirement.partition(">")[0].replace("-", "_").replace(".", "_") for requirement in DEPENDENCIES):
        version = metadata.version(name)
        info = f"{name}-{version}.dist-info"
        with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}.pth", sysconfig.get_path("purelib"))
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")
    return {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": folder.as_uri()}


def put_python(folder):
    """Makes this interpreter the first `python3` for anyone who has `folder` first on PATH."""
    folder.mkdir(exist_ok=True)
    (folder / "python3").symlink_to(os.path.realpath(sys.executable))
    return folder


def put_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def run(*command, **options):
    return subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
