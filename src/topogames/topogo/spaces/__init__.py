"""The geometry of the board."""

from topogames.topogo.spaces.flat import FlatBox
from topogames.topogo.spaces.protocol import Space

__all__ = ["FlatBox", "Space"]
