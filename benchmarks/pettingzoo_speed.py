"""The PettingZoo environments' steps a second, with connect_four_v3 as a baseline."""

import inspect
from typing import Any

from benchmarks import peers
from benchmarks.measure import report

TARGET = 3
ROUNDS = 3
STEPS = 10_000
TOPOGO_STEPS = 160


def rate(env: Any, steps: int) -> float:
    """Random legal moves a second of CPU time, with every observation, mask and reset."""
    import random
    import time

    chance, moves, started = random.Random(1), 0, time.process_time()
    while moves < steps:
        env.reset(seed=moves)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = seen["action_mask"].nonzero()[0]
                env.step(int(legal[chance.randrange(len(legal))]))
                moves += 1
    return moves / (time.process_time() - started)


BASELINE = f"""
from typing import Any
from pettingzoo.classic import connect_four_v3
{inspect.getsource(rate)}
print(max(rate(connect_four_v3.env(), {STEPS}) for _ in range({ROUNDS})))
"""


def main() -> None:
    try:
        from topogames.envs import aether_v0, topogo_v0
    except ModuleNotFoundError as error:
        print(f"  Skipped: {error}")
        return
    ours = max(rate(aether_v0.env(), STEPS) for _ in range(ROUNDS))
    report("aether_v0, 7×7", f"{ours:,.0f} steps/s")
    if baseline := peers.run(BASELINE):
        report("connect_four_v3, the baseline", f"{baseline:,.0f} steps/s")
        ratio = ours / baseline
        report("aether_v0 over the baseline", f"{ratio:.1f}×", f"{TARGET}×", ratio >= TARGET)
    for ruleset in ("level1", "level2", "level4"):
        both = rate(topogo_v0.env(ruleset), TOPOGO_STEPS) / 2
        report(f"topogo_v0, {ruleset}, two sides", f"{both:,.0f} steps/s")


if __name__ == "__main__":
    main()
