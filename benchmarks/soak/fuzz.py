"""Schemathesis over the OpenAPI description, looking for server errors."""

import asyncio
import os
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import report
from benchmarks.soak.servers import PATIENCE, ROOT, Server


async def run(folder: Path, seconds: int, seed: int) -> list[str]:
    if not find_spec("schemathesis"):
        return ["schemathesis is not installed; `make soak` installs it"]
    replies = folder / "replies.tsv"
    replies.touch()
    async with Server(folder, "fuzz") as server:
        await server.engines()
        options = (
            f"run {server.url}/openapi.json --checks not_a_server_error --seed {seed} "
            f"--phases coverage,fuzzing --max-time {seconds} --request-timeout {PATIENCE} "
            "--max-redirects 0 --no-shrink --continue-on-failure --suppress-health-check all "
            "--generation-database none --warnings off --no-color"
        )
        settings = {
            "SCHEMATHESIS_HOOKS": "benchmarks.soak.fuzz_hooks",
            "PYTHONPATH": str(ROOT),
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "SOAK_URL": server.url,
            "SOAK_SEED": str(seed),
            "SOAK_REPLIES": str(replies),
        }
        child = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("schemathesis"),
            *options.split(),
            cwd=folder,
            env=os.environ | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await child.communicate()
    rows = [line.split("\t") for line in replies.read_text().splitlines()]
    routes = {route for route, _ in rows}
    unreached = routes - {route for route, status in rows if status.startswith("2")}
    statuses = Counter(status for _, status in rows)
    errors = sum(count for status, count in statuses.items() if status.startswith("5"))
    print(f"fuzz: {len(rows):,} requests to {len(routes)} routes")
    report("statuses", ", ".join(f"{status}: {n:,}" for status, n in sorted(statuses.items())))
    report("routes that never said yes", ", ".join(sorted(unreached)) or "none")
    report("server errors", str(errors), "none", not errors)
    failed = child.returncode or errors or not rows
    return ([f"schemathesis:\n{output.decode()}"] if failed else []) + server.complaints()
