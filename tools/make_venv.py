"""Create ``.venv`` if need be, and install the project into it with every extra."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.util import find_spec
from pathlib import Path

VENV = Path(".venv")
PYTHON = str(VENV / "bin" / "python")


def succeeds(*command: str) -> bool:
    return bool(shutil.which(command[0])) and subprocess.run(command).returncode == 0


def create() -> None:
    # Debian and Ubuntu ship ensurepip apart from Python.
    if find_spec("ensurepip"):
        venv.create(VENV, clear=True, symlinks=True, with_pip=True)
        return
    venv.create(VENV, clear=True, symlinks=True)
    if find_spec("pip") and succeeds(
        sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip"
    ):
        return
    package = f"python3.{sys.version_info.minor}-venv"
    if not (
        os.geteuid() == 0
        and succeeds("apt-get", "update")
        and succeeds("apt-get", "install", "--yes", package)
        and succeeds(sys.executable, "-m", "venv", "--clear", str(VENV))
    ):
        sys.exit(f"error: this Python has no pip. Run `sudo apt install {package}` and try again.")


def main() -> None:
    has_pip = "import sys, importlib.util; sys.exit(not importlib.util.find_spec('pip'))"
    if not succeeds(PYTHON, "-c", has_pip):
        create()
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = ",".join(project["optional-dependencies"])
    print("Installing into .venv; the first time, this takes a minute or two.", flush=True)
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extras}]"]
    sys.exit(not succeeds(PYTHON, "-m", "pip", *install))


if __name__ == "__main__":
    main()
