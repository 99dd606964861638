"""All that the engine asks of a space."""

from typing import Protocol

import numpy as np

from topogames.topogo.units import Spot


class Space(Protocol):
    """A true metric, in millionths: without the triangle inequality, rule 16 is no matching.

    Results must round alike on every machine, so use only + − × ÷ and √.
    """

    def contains(self, at: Spot) -> bool: ...

    def distance(self, a: Spot, b: Spot) -> int:
        """Rounded up, which keeps the triangle inequality."""

    def distances(self, spots: np.ndarray) -> np.ndarray:
        """`distance` between every two rows of an int64 array, as a square int64 array."""

    def along(self, a: Spot, b: Spot, share: float) -> Spot:
        """The place ``share`` of the way along the shortest path, to within a millionth."""
