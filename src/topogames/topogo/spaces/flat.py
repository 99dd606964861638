"""The Euclidean box."""

from dataclasses import dataclass
from math import isqrt, sqrt

import numba
import numpy as np

from topogames.topogo.units import Point, Spot, exact


@dataclass(frozen=True)
class FlatBox:
    """From the origin to ``size``, its faces included."""

    size: Point

    def contains(self, at: Spot) -> bool:
        return len(at) == len(self.size) and all(
            0 <= coordinate <= exact(edge) for coordinate, edge in zip(at, self.size, strict=True)
        )

    def distance(self, a: Spot, b: Spot) -> int:
        square = (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2
        return isqrt(square - 1) + 1 if square else 0

    def distances(self, spots: np.ndarray) -> np.ndarray:
        return _distances(spots)

    def along(self, a: Spot, b: Spot, share: float) -> Spot:
        # Rounding the offset, not the sum, makes mirrored routes mirror each other exactly.
        return (
            a[0] + round((b[0] - a[0]) * share),
            a[1] + round((b[1] - a[1]) * share),
            a[2] + round((b[2] - a[2]) * share),
        )


@numba.njit(cache=True, nogil=True)
def _distances(spots: np.ndarray) -> np.ndarray:
    count = len(spots)
    table = np.zeros((count, count), np.int64)
    for a in range(count):
        for b in range(a):
            x, y, z = (
                spots[a, 0] - spots[b, 0],
                spots[a, 1] - spots[b, 1],
                spots[a, 2] - spots[b, 2],
            )
            root = int(sqrt(float(x) * x + float(y) * y + float(z) * z))
            # That is the answer or just below it. On a big board the squares overflow, but their
            # difference is small, so unsigned arithmetic that wraps still gets it right.
            u, v, w, r = np.uint64(x), np.uint64(y), np.uint64(z), np.uint64(root)
            short = np.int64(u * u + v * v + w * w - r * r)
            table[a, b] = table[b, a] = root + (short > 0) + (short > 2 * root + 1)
    return table
