"""How much sooner two workers finish an arena than one: the whole command, by the wall clock."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from benchmarks.measure import report, timed
from topogames.core.machine import cores

GAMES = 40
TARGET = 1.7
ARENA = "arena aether --bots master,master --size 6 --nodes 20000 --seed 1 --json"


def play(games: int, workers: int) -> bytes:
    options = [*ARENA.split(), "--games", str(games), "--workers", str(workers)]
    command = [sys.executable, "-m", "topogames", *options]
    return subprocess.run(command, capture_output=True, check=True).stdout


def main() -> None:
    if cores() < 2:
        report("two workers", "not measured on one core")
        return
    play(2, 1)  # compiles the kernel, if it is not cached
    alone, expected = timed(lambda: play(GAMES, 1))
    report(f"{GAMES} games, one worker", f"{alone:.1f} s")
    together, results = timed(lambda: play(GAMES, 2))
    report(f"{GAMES} games, two workers", f"{together:.1f} s")
    speedup = alone / together
    report("speed-up", f"{speedup:.2f} times", f"{TARGET} times", speedup >= TARGET)
    with ThreadPoolExecutor(2) as pool:
        apart, _ = timed(lambda: list(pool.map(play, [GAMES // 2] * 2, [1, 1])))
    report("control: two commands of half the games, at once", f"{alone / apart:.2f} times")
    is_same = results == expected
    report("standings", "the same" if is_same else "different", "the same", is_same)


if __name__ == "__main__":
    main()
