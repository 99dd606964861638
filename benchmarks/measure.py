"""Timing and reporting, alike for every benchmark."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def best_of(runs: int, work: Callable[[], object]) -> float:
    return min(timed(work)[0] for _ in range(runs))


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"  [{'meets' if met else 'MISSES'} {target}]" if target else ""
    print(f"  {name:<34}{figure}{verdict}", flush=True)
