"""Solving the formats, on every core, with the kernel compiled already."""

from functools import partial

from benchmarks.measure import report, timed
from topogames import aether

TARGETS = {4: 2, 5: 20, 6: None, 7: None}


def main() -> None:
    aether.solve(aether.Board(3))
    for size, target in TARGETS.items():
        seconds, analysis = timed(partial(aether.solve, aether.Board(size)))
        figure = f"{analysis.value}, {analysis.nodes:,} nodes, {seconds:.2f} s"
        report(f"{size}×{size}", figure, f"{target} s" if target else "", seconds <= (target or 0))
