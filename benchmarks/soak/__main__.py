"""Soak the server. The exit status is 1 after a lost move or a server error, never a slow one."""

import argparse
import asyncio
import gc
import platform
import resource
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.soak import clocks, cluster, crowds, fuzz, kills, load
from benchmarks.soak.servers import Server
from topogames.core.machine import cores

SCENES = {scene.__name__: scene for scene in (*crowds.SCENES, *clocks.SCENES)}
PARTS = ["echo", "load", "churn", "heavy", *load.WORKERS, *SCENES, "kills", "cluster", "fuzz"]


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("make soak ARGS=", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default, all")
    for flag, default, meaning in (
        ("--games", 500, "games at once in the first six parts"),
        ("--seconds", 30, "the length of each of those"),
        ("--kills", 100, "how many kills `kills` and `cluster` each make"),
        ("--fuzz-seconds", 60, "the time for schemathesis"),
        ("--seed", 1, "for the moves, the moments and the generated requests"),
    ):
        parser.add_argument(flag, type=_positive, default=default, help=f"{meaning} ({default})")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(PARTS)}")
    return arguments


async def _run(part: str, folder: Path, arguments: argparse.Namespace) -> list[str]:
    if part == "kills":
        return await kills.run(folder, arguments.kills, arguments.seed)
    if part == "cluster":
        return await cluster.run(folder, arguments.kills, arguments.seed)
    if scene := SCENES.get(part):
        print(f"{part}: {scene.__doc__}")
        module = clocks.__name__ if scene is clocks.time_change else "topogames"
        async with Server(folder, part, module) as server:
            await server.engines()
            await scene(server)
        return server.complaints()
    if part == "fuzz":
        return await fuzz.run(folder, arguments.fuzz_seconds, arguments.seed)
    return await load.run(folder, part, arguments.games, arguments.seconds, arguments.seed)


def main() -> None:
    arguments, faults = _arguments(), []
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    gc.disable()  # The client's own pauses would count as the server's.
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores", flush=True)
    for part in arguments.parts or PARTS:
        print()
        try:
            with (
                TemporaryDirectory(prefix="soak-") as folder,
                asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner,
            ):
                faults += runner.run(_run(part, Path(folder), arguments))
        except Exception:
            faults.append(f"{part}: {traceback.format_exc()}")
        gc.collect()
    if faults:
        sys.exit("\n".join(["\nFAILED", *faults]))


if __name__ == "__main__":
    main()
