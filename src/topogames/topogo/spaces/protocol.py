"""All that the engine asks of a space."""

from abc import ABC, abstractmethod
from itertools import combinations
from typing import ClassVar, Protocol

import numpy as np

from topogames.topogo.units import Spot

PATH_TOLERANCE = 20
"""In millionths: how far `Space.along` may stray from the true path."""


class Space(Protocol):
    """A true metric, in millionths: without the triangle inequality, rule 16 is no matching.

    Results must round alike on every machine, so use only + − × ÷ and √. A space may also have
    `BaseSpace.is_tied`.
    """

    def contains(self, at: Spot) -> bool: ...

    def distance(self, a: Spot, b: Spot) -> int:
        """Rounded up, which keeps the triangle inequality."""

    def distances(self, spots: np.ndarray) -> np.ndarray:
        """`distance` between every two rows of an int64 array, as a square int64 array."""

    def along(self, a: Spot, b: Spot, share: float) -> Spot:
        """The place ``share`` of the way along the shortest path, to within `PATH_TOLERANCE`."""


class BaseSpace(ABC):
    """A `Space` from `contains`, `distance` and `along` alone."""

    dimensions: ClassVar[int] = 3
    """How many numbers make a point."""

    @abstractmethod
    def contains(self, at: Spot) -> bool: ...

    @abstractmethod
    def distance(self, a: Spot, b: Spot) -> int: ...

    @abstractmethod
    def along(self, a: Spot, b: Spot, share: float) -> Spot: ...

    def distances(self, spots: np.ndarray) -> np.ndarray:
        table = np.zeros((len(spots), len(spots)), np.int64)
        for (i, a), (j, b) in combinations(enumerate(map(tuple, spots.tolist())), 2):
            table[i, j] = table[j, i] = self.distance(a, b)
        return table

    def is_tied(self, a: Spot, b: Spot) -> bool:
        """Whether there are several shortest paths. Such a leg is refused."""
        return False

    @property
    def outline(self) -> str:
        """Where the board lies, in words that follow "the board", for a point that is off it."""
        return ""
