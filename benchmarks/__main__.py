"""Run the benchmarks named on the command line, or else all that measure speed."""

import platform
import re
import sys
from importlib import import_module

from topogames.core.machine import cores

SPEED = ["aether_speed", "aether_solver", "topogo_speed", "topogo_view"]
SPEED += ["batched_speed", "pettingzoo_speed", "openspiel_strength", "arena_scale"]
STRENGTH = ["aether_strength", "topogo_strength", "topogo_levels", "topogo_standard"]
STRENGTH += ["topogo_coach", "aether_defence", "arena_sprt"]


def main(names: list[str]) -> None:
    if unknown := set(names) - {*SPEED, *STRENGTH}:
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(SPEED + STRENGTH)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores")
    for name in names or SPEED:
        print(f"\n{name}")
        module = re.sub(r"^(aether|arena|topogo)_", r"\1.", name)
        import_module(f"benchmarks.{module}").main()


if __name__ == "__main__":
    main(sys.argv[1:])
