"""``tools/get_chromium.sh``, with stand-ins for every program that it may run."""

import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "tools" / "get_chromium.sh"
APT = ["apt-get update", "apt-get install --yes --no-install-recommends chromium"]
PLAYWRIGHT = "python -m playwright install chromium"
PLAYWRIGHT_AS_ROOT = "python -m playwright install --with-deps chromium"
DEBIAN_ROOT = {"id": "echo 0", "grep": "true", "apt-get": "true"}


@pytest.mark.parametrize(
    ("programs", "installs", "status"),
    [
        (DEBIAN_ROOT | {"chromium": "true"}, [], 0),
        (DEBIAN_ROOT | {"google-chrome": "true"}, [], 0),
        (DEBIAN_ROOT, APT, 0),
        (DEBIAN_ROOT | {"apt-get": "false"}, [APT[0], PLAYWRIGHT_AS_ROOT], 0),
        (DEBIAN_ROOT | {"grep": "false"}, [PLAYWRIGHT_AS_ROOT], 0),
        (DEBIAN_ROOT | {"id": "echo 1000"}, [PLAYWRIGHT], 0),
        ({"id": "echo 0"}, [PLAYWRIGHT], 0),
        ({"id": "echo 1000", "python": "false"}, [PLAYWRIGHT], 1),
    ],
)
def test_chromium_comes_from_the_first_source_that_has_it(tmp_path, programs, installs, status):
    folder, log = tmp_path / ".venv" / "bin", tmp_path / "log"
    folder.mkdir(parents=True)
    for name, body in ({"python": "true"} | programs).items():
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >>log\n{body}\n')
        (folder / name).chmod(0o755)
    log.touch()
    done = subprocess.run([shutil.which("sh"), SCRIPT], cwd=tmp_path, env={"PATH": str(folder)})
    calls = [line for line in log.read_text().splitlines() if line.startswith(("apt", "python"))]
    assert (calls, done.returncode) == (installs, status)
